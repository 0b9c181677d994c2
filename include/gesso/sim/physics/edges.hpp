#pragma once

#include <gesso/sim/math/rect.hpp>

#include <cstdint>

namespace gesso {

/// Some of the sides of a rectangle. True if there is any.
struct Sides {
  bool left = false;
  bool right = false;
  bool top = false;
  bool bottom = false;
  GESSO_FIELDS(left, right, top, bottom)

  constexpr explicit operator bool() const { return left || right || top || bottom; }
  friend constexpr bool operator==(Sides, Sides) = default;
};

/// The sides of `area` that the centre of `shape` is beyond.
constexpr Sides centerOutside(const Rect& shape, const Rect& area) {
  const Vec2 center = shape.center();
  return {center.x < area.x, area.right() < center.x, center.y < area.y, area.bottom() < center.y};
}

/// The sides of `area` that `shape` touches, crosses or is beyond.
constexpr Sides touchingEdges(const Rect& shape, const Rect& area) {
  return {shape.x <= area.x, area.right() <= shape.right(), shape.y <= area.y, area.bottom() <= shape.bottom()};
}

/// The sides of `area` that all of `shape` is beyond.
constexpr Sides whollyOutside(const Rect& shape, const Rect& area) {
  return {shape.right() < area.x, area.right() < shape.x, shape.bottom() < area.y, area.bottom() < shape.y};
}

/// What happens to a moving thing at the edges of its area.
enum class EdgePolicy : std::uint8_t {
  Bounce,   ///< It rebounds as its rim meets the edge.
  Clamp,    ///< It is held inside, and slides along the edge.
  Wrap,     ///< Once wholly outside, it comes in from the opposite side.
  Remove,   ///< Once outside, it is no longer `alive`.
  Reset,    ///< Once outside, it returns to its starting position and keeps its velocity.
  Restart,  ///< Once outside, it returns to its starting position and velocity.
  Ignore
};

}  // namespace gesso
