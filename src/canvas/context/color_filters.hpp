#pragma once

#include <array>

#include "sim/css/filter.hpp"

namespace gesso {

/// Four rows of weights for straight (r, g, b, a), from 0 to 1, and then the four rows' offsets.
using ColorMatrix = std::array<double, 20>;

/// The matrix of a filter function that works pixel by pixel, from the W3C's Filter Effects Module Level 1.
ColorMatrix colorMatrixOf(const css::FilterFunction& function);

}  // namespace gesso
