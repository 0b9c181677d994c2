#include "engine/export/film.hpp"

namespace gesso {

Result<std::unique_ptr<Film>> startFilm(const VideoSettings& settings) {
  return Error{settings.path + ": a browser cannot export films; download a recording and export that natively"};
}

}  // namespace gesso
