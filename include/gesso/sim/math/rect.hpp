#pragma once

#include <gesso/sim/math/vec2.hpp>

namespace gesso {

/// An axis-aligned rectangle, from its top-left corner.
struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
  GESSO_FIELDS(x, y, width, height)

  /// The rectangle of that size around `center`.
  static constexpr Rect fromCenter(Vec2 center, Vec2 size) {
    return {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
  }

  /// Its top-left corner.
  constexpr Vec2 position() const { return {x, y}; }
  /// The x of its right edge.
  constexpr double right() const { return x + width; }
  /// The y of its bottom edge.
  constexpr double bottom() const { return y + height; }
  /// Its middle.
  constexpr Vec2 center() const { return {x + width / 2, y + height / 2}; }
  /// Its width and height.
  constexpr Vec2 size() const { return {width, height}; }
  /// The left and top edges count as inside; the right and bottom ones do not.
  constexpr bool contains(Vec2 point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
  /// Larger by `margin` on every side, or smaller if it is negative.
  constexpr Rect grown(double margin) const {
    return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
  }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// Containment counts; merely touching does not.
constexpr bool overlaps(const Rect& a, const Rect& b) {
  return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

}  // namespace gesso
