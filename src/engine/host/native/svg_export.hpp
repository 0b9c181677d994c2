#pragma once

#include "engine/runner/game_run.hpp"

namespace gesso {

/// Plays `run` to its end, and writes its last picture as vectors.
Result<void> exportSvg(GameRun& run);

}  // namespace gesso
