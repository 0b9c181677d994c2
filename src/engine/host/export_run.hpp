#pragma once

#include "engine/runner/game_run.hpp"

namespace gesso {

/// Plays `run` to its end, and writes what `--export` names.
Result<void> exportRun(GameRun& run);
/// Fails if there was an export, and an asset did not load without the game knowing.
Result<void> checkExportHadItsAssets(const CommandLine& line);

}  // namespace gesso
