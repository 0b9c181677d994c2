#pragma once

#include <gesso/sim/math/vec2.hpp>

namespace gesso {

/// An acceleration, in pixels per second squared. It is a `Vec2`, which a number also makes:
///
///     body.gravity = 980;       // down
///     body.gravity = {50, 980};
struct Gravity : Vec2 {
  constexpr Gravity() = default;
  /// Straight down, or up if it is negative.
  constexpr Gravity(double down) : Vec2{0, down} {}
  /// In any direction.
  constexpr Gravity(double right, double down) : Vec2{right, down} {}
  /// In any direction.
  constexpr Gravity(Vec2 pull) : Vec2(pull) {}
};

}  // namespace gesso
