#pragma once

#include <gesso/sim/math/functions.hpp>
#include <gesso/sim/state/fields.hpp>

namespace gesso {

/// A point, a direction or a size, in pixels, with y pointing down.
struct Vec2 {
  double x = 0;
  double y = 0;
  GESSO_FIELDS(x, y)

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
  friend constexpr Vec2 operator*(Vec2 v, double k) { return {v.x * k, v.y * k}; }
  friend constexpr Vec2 operator*(double k, Vec2 v) { return v * k; }
  friend constexpr Vec2 operator/(Vec2 v, double k) { return {v.x / k, v.y / k}; }
  constexpr Vec2& operator+=(Vec2 v) { return *this = *this + v; }
  constexpr Vec2& operator-=(Vec2 v) { return *this = *this - v; }
  constexpr Vec2& operator*=(double k) { return *this = *this * k; }
  constexpr Vec2& operator/=(double k) { return *this = *this / k; }
};

/// Positive when both point the same way, and 0 at a right angle.
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` is clockwise from `a` on screen.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// `v` turned a quarter turn clockwise on screen.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
/// The point `t` of the way from `from` to `to`.
constexpr Vec2 lerp(Vec2 from, Vec2 to, double t) { return from + (to - from) * t; }
/// The distance from (0, 0).
inline double length(Vec2 v) { return math::hypot(v.x, v.y); }
/// How far apart two points are.
inline double distance(Vec2 a, Vec2 b) { return length(b - a); }
/// `v` with a length of 1, or (0, 0) if it has no length.
inline Vec2 normalized(Vec2 v) {
  const double size = length(v);
  return size > 0 ? v / size : Vec2{};
}
/// The angle of `v`, clockwise from the right, from -pi to pi.
inline double angleOf(Vec2 v) { return math::atan2(v.y, v.x); }
/// `v` turned clockwise on screen.
inline Vec2 rotated(Vec2 v, double angle) { return v * math::cos(angle) + perpendicular(v) * math::sin(angle); }
/// `v` after a bounce off a surface with that normal, which must have a length of 1.
constexpr Vec2 reflected(Vec2 v, Vec2 normal) { return v - normal * (2 * dot(v, normal)); }
/// The vector of that length, at an angle clockwise from the right.
inline Vec2 fromPolar(double angle, double radius = 1) {
  return {radius * math::cos(angle), radius * math::sin(angle)};
}

}  // namespace gesso
