#pragma once

#include <gesso/sim/math/vec2.hpp>

#include <optional>

namespace gesso {

/// An affine map with the fields of the web's DOMMatrix: (x, y) becomes (a x + c y + e, b x + d y + f).
struct Transform {
  double a = 1;
  double b = 0;
  double c = 0;
  double d = 1;
  double e = 0;
  double f = 0;
  GESSO_FIELDS(a, b, c, d, e, f)

  /// Moves every point.
  static constexpr Transform translation(Vec2 by) { return {1, 0, 0, 1, by.x, by.y}; }
  /// Stretches from the origin.
  static constexpr Transform scaling(Vec2 by) { return {by.x, 0, 0, by.y, 0, 0}; }
  /// Clockwise on screen.
  static Transform rotation(double radians) {
    const Vec2 axis = fromPolar(radians);
    return {axis.x, axis.y, -axis.y, axis.x, 0, 0};
  }

  /// Where a point goes.
  constexpr Vec2 map(Vec2 point) const { return {a * point.x + c * point.y + e, b * point.x + d * point.y + f}; }
  /// Maps a direction: like `map`, without the translation.
  constexpr Vec2 mapVector(Vec2 v) const { return {a * v.x + c * v.y, b * v.x + d * v.y}; }
  /// How much it multiplies areas; negative if it mirrors.
  constexpr double determinant() const { return a * d - b * c; }

  /// Nothing if this flattens the plane to a line or a point.
  constexpr std::optional<Transform> inverse() const {
    const double scale = determinant();
    const bool finite = scale * 0 == 0;  // std::isfinite is not constexpr.
    if (scale == 0 || !finite) return std::nullopt;
    return Transform{d / scale, -b / scale, -c / scale, a / scale, (c * f - d * e) / scale, (b * e - a * f) / scale};
  }

  /// Applies `inner` first, then `outer`.
  friend constexpr Transform operator*(const Transform& outer, const Transform& inner) {
    const Vec2 xAxis = outer.mapVector({inner.a, inner.b});
    const Vec2 yAxis = outer.mapVector({inner.c, inner.d});
    const Vec2 origin = outer.map({inner.e, inner.f});
    return {xAxis.x, xAxis.y, yAxis.x, yAxis.y, origin.x, origin.y};
  }
  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

}  // namespace gesso
