#pragma once

#include "canvas/path/path.hpp"

namespace gesso {

/// Adds SVG path data to an empty path. Gives the text from the first bad command on, which is empty if all was read.
std::string_view readSvgPath(std::string_view text, Path& path);

}  // namespace gesso
