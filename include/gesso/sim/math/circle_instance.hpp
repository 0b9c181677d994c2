#pragma once

#include <gesso/sim/math/color.hpp>

namespace gesso {

/// A coloured circle in bulk form: what `Particles::shapes` gives, and `Canvas::fillCircles` takes.
struct CircleInstance {
  float x = 0;
  float y = 0;
  float radius = 0;
  Color color{};
};

}  // namespace gesso
