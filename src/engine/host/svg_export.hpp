#pragma once

#include "engine/export/film.hpp"
#include "engine/runner/game_run.hpp"

namespace gesso {

/// An export of the last frame of `run` as vectors. It follows the run's canvas, and not the pictures that it is given.
Result<std::unique_ptr<Film>> startSvgExport(GameRun& run);

}  // namespace gesso
