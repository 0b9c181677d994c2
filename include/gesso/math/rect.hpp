#pragma once

#include <gesso/math/vec2.hpp>

namespace gesso {

/// An axis-aligned rectangle, from its top-left corner.
struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
  GESSO_FIELDS(x, y, width, height)

  constexpr double right() const { return x + width; }
  constexpr double bottom() const { return y + height; }
  constexpr Vec2 center() const { return {x + width / 2, y + height / 2}; }
  constexpr Vec2 size() const { return {width, height}; }

  friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

}  // namespace gesso
