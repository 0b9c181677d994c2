#include "engine/host/svg_export.hpp"

namespace gesso {

Result<std::unique_ptr<Film>> startSvgExport(GameRun& run) { return startFilm({.path = run.line().video}); }

}  // namespace gesso
