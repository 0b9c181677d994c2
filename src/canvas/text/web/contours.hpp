#pragma once

#include <cstdint>
#include <span>

#include "canvas/path/path.hpp"

namespace gesso::text {

/// The outline of a smoothly drawn shape, from rows of its coverage. The outermost pixels count as empty.
/// The path is in pixels, for the non-zero rule.
Path traceContours(std::span<const std::uint8_t> coverage, int width, int height);

}  // namespace gesso::text
