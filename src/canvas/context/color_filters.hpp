#pragma once

#include "canvas/raster/kernels.hpp"
#include "sim/css/filter.hpp"

namespace gesso {

/// The matrix of a filter function that works pixel by pixel, from the W3C's Filter Effects Module Level 1.
raster::ColorMatrix colorMatrixOf(const css::FilterFunction& function);

}  // namespace gesso
