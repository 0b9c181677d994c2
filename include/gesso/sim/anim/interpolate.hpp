#pragma once

// Tweens, keyframes and cross-fades work on any type that has a `lerp(from, to, t)`, found in its own namespace.

#include <gesso/sim/math/color.hpp>
#include <gesso/sim/math/rect.hpp>
#include <gesso/sim/math/scalar.hpp>

namespace gesso {

/// A direction, which turns the short way round. To spin further, animate a plain `double`.
struct Angle {
  double radians = 0;
  GESSO_FIELDS(radians)

  /// From radians, so that a plain number will do.
  constexpr Angle(double inRadians = 0) : radians(inRadians) {}
  friend constexpr bool operator==(Angle, Angle) = default;
};

/// Turns the short way round.
inline Angle lerp(Angle from, Angle to, double t) { return from.radians + wrapAngle(to.radians - from.radians) * t; }

/// Moves the corner and changes the size.
constexpr Rect lerp(const Rect& from, const Rect& to, double t) {
  return {lerp(from.x, to.x, t), lerp(from.y, to.y, t), lerp(from.width, to.width, t), lerp(from.height, to.height, t)};
}

/// In sRGB with premultiplied alpha, as CSS transitions do, so a fade from "transparent" never looks grey.
Color lerp(Color from, Color to, double t);

namespace detail {
/// `lerp`, with both ends exact whatever the type.
template <typename T>
T interpolate(const T& from, const T& to, double t) {
  if (t == 0) return from;
  if (t == 1) return to;
  return static_cast<T>(lerp(from, to, t));
}
}  // namespace detail

}  // namespace gesso
