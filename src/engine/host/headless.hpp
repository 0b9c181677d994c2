#pragma once

#include "engine/runner/game_run.hpp"

namespace gesso {

/// Plays `run` to its end as fast as it goes, drawing and exporting at the rate of `--fps`.
Result<void> playHeadless(GameRun& run);

}  // namespace gesso
