#pragma once

#include "engine/runner/game_run.hpp"

namespace gesso {

/// Plays `run` to its end, and writes what `--export` names.
Result<void> exportRun(GameRun& run);

}  // namespace gesso
