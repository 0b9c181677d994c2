#pragma once

#include <gesso/math/rect.hpp>

#include <optional>

namespace gesso {

/// A disc, for the tests below.
struct Circle {
  Vec2 center{};
  double radius = 0;
  GESSO_FIELDS(center, radius)

  /// Encloses it.
  constexpr Rect bounds() const { return Rect::fromCenter(center, {2 * radius, 2 * radius}); }
  friend constexpr bool operator==(const Circle&, const Circle&) = default;
};

/// A circle, an axis-aligned box or a point, as the tests below take them: a box grown by a radius.
struct Shape {
  Vec2 center{};
  Vec2 halfSize{};
  double radius = 0;
  GESSO_FIELDS(center, halfSize, radius)

  constexpr Shape() = default;
  /// Any of the three converts to a shape by itself.
  constexpr Shape(const Circle& circle) : center(circle.center), radius(circle.radius) {}
  constexpr Shape(const Rect& box) : center(box.center()), halfSize(box.size() / 2) {}
  constexpr Shape(Vec2 point) : center(point) {}
};

/// How two shapes overlap: moving the first by `normal * depth` parts them.
struct Contact {
  Vec2 normal{};  ///< Of length 1, from the second shape to the first.
  double depth = 0;
};

/// Where a moving shape first meets another.
struct SweepHit {
  double time = 0;  ///< The part of the move made before they touch, from 0 to 1.
  Vec2 normal{};    ///< Of length 1, from the second shape to the first.
  Vec2 point{};     ///< Where they touch.
};

/// Containment counts; merely touching does not.
bool overlaps(const Shape& a, const Shape& b);
constexpr bool overlaps(const Rect& a, const Rect& b) {
  return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

/// The shortest way out, if they overlap. A tie between the axes goes to the vertical, and `a` goes up.
std::optional<Contact> findContact(const Shape& a, const Shape& b);

/// The first touch as `a` moves by `moveA` and `b` by `moveB`. Shapes that start overlapped give time 0.
std::optional<SweepHit> sweep(const Shape& a, Vec2 moveA, const Shape& b, Vec2 moveB = {});

/// The first point of the segment that is in `shape`. A segment that starts inside gives time 0.
inline std::optional<SweepHit> raycast(Vec2 from, Vec2 to, const Shape& shape) { return sweep(from, to - from, shape); }

}  // namespace gesso
