#pragma once

// What SVG's gradients have and a canvas's lack: a transform, and repeats.

#include "canvas/context/paint_data.hpp"
#include "canvas/path/bounds.hpp"

namespace gesso::svg {

/// Whether `moved` is exact. It is not for circles that become ellipses.
bool canMove(const GradientData& gradient, const Transform& by);
/// `by` must have an inverse.
GradientData moved(GradientData gradient, const Transform& by);

/// Lengthens a gradient, with its stops over and over, until it covers `area`. Returns false if the limit on repeats
/// stopped it short.
bool repeatOver(GradientData& gradient, const Bounds& area, bool reflects);

}  // namespace gesso::svg
