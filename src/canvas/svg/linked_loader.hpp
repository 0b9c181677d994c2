#pragma once

#include <gesso/canvas/svg/svg.hpp>

namespace gesso::svg {

/// `loadSvg` in a program that has it, and otherwise null. Saves find it here, so that a game with no SVG links none.
inline Result<Svg> (*linkedLoader)(std::string_view path) = nullptr;

}  // namespace gesso::svg
