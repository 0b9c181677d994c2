#pragma once

#include <gesso/sim/math/rect.hpp>
#include <gesso/sim/math/transform.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

namespace gesso {

/// True unless some value is infinite or NaN. One comparison, however many values.
template <typename... Numbers>
constexpr bool allFinite(Numbers... values) {
  return (... + (values * 0.0)) == 0;
}

constexpr bool isFinite(const Transform& t) { return allFinite(t.a, t.b, t.c, t.d, t.e, t.f); }

/// Whether rectangles stay parallel to the axes.
constexpr bool keepsAxes(const Transform& t) { return (t.b == 0 && t.c == 0) || (t.a == 0 && t.d == 0); }

/// Cheaper than `length`, for coordinates whose squares are known to fit.
inline double norm(Vec2 v) { return std::sqrt(dot(v, v)); }

/// The common length of two axes that are perpendicular and equally long: those that keep a circle a circle.
inline std::optional<double> commonScale(Vec2 u, Vec2 v) {
  if (u.y == 0 && v.x == 0 && u.x == v.y) return std::abs(u.x);
  const double squared = dot(u, u);
  const double error = std::abs(squared - dot(v, v)) + std::abs(dot(u, v));
  return error < 1e-7 * squared ? std::optional(std::sqrt(squared)) : std::nullopt;
}

/// The most that `t` lengthens any vector: its larger singular value.
inline double largestScale(const Transform& t) {
  return (norm({t.a + t.d, t.b - t.c}) + norm({t.a - t.d, t.b + t.c})) / 2;
}

/// A rectangle of whole pixels. `right` and `bottom` lie just outside it.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  constexpr int width() const { return right - left; }
  constexpr int height() const { return bottom - top; }
  constexpr std::int64_t area() const { return std::int64_t{width()} * height(); }
  constexpr bool empty() const { return left >= right || top >= bottom; }
  constexpr bool contains(const Box& b) const {
    return left <= b.left && top <= b.top && right >= b.right && bottom >= b.bottom;
  }
  constexpr Box inflated(int by) const { return {left - by, top - by, right + by, bottom + by}; }
  constexpr Box moved(int x, int y) const { return {left + x, top + y, right + x, bottom + y}; }

  friend constexpr Box intersect(const Box& a, const Box& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
  }
  friend constexpr Box unite(const Box& a, const Box& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
  }
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// A rectangle by its edges. The default one holds nothing, and grows with `add`.
struct Bounds {
  double left = std::numeric_limits<double>::infinity();
  double top = std::numeric_limits<double>::infinity();
  double right = -std::numeric_limits<double>::infinity();
  double bottom = -std::numeric_limits<double>::infinity();

  static constexpr Bounds of(const Box& box) {
    return {1.0 * box.left, 1.0 * box.top, 1.0 * box.right, 1.0 * box.bottom};
  }
  static constexpr Bounds of(const Rect& rect) { return between({rect.x, rect.y}, {rect.right(), rect.bottom()}); }
  static constexpr Bounds between(Vec2 a, Vec2 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
  }

  constexpr double width() const { return right - left; }
  constexpr double height() const { return bottom - top; }
  /// Whether it has no area. NaN edges count as empty.
  constexpr bool empty() const { return !(left < right) || !(top < bottom); }
  constexpr bool touches(const Bounds& b) const {
    return left <= b.right && b.left <= right && top <= b.bottom && b.top <= bottom;
  }
  constexpr bool contains(const Bounds& b) const {
    return left <= b.left && top <= b.top && right >= b.right && bottom >= b.bottom;
  }
  constexpr Bounds inflated(double by) const { return {left - by, top - by, right + by, bottom + by}; }
  constexpr Bounds moved(Vec2 by) const { return {left + by.x, top + by.y, right + by.x, bottom + by.y}; }

  constexpr void add(Vec2 point) {
    left = std::min(left, point.x);
    top = std::min(top, point.y);
    right = std::max(right, point.x);
    bottom = std::max(bottom, point.y);
  }

  constexpr Bounds mapped(const Transform& t) const {
    Bounds result = between(t.map({left, top}), t.map({right, bottom}));
    if (keepsAxes(t)) return result;
    result.add(t.map({right, top}));
    result.add(t.map({left, bottom}));
    return result;
  }

  friend constexpr Bounds intersect(const Bounds& a, const Bounds& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right), std::min(a.bottom, b.bottom)};
  }
  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

// Without SSE4, std::floor is a call. These need `x` to fit an int.
constexpr int floorToInt(double x) { return static_cast<int>(x) - (x < static_cast<int>(x)); }
constexpr int ceilToInt(double x) { return static_cast<int>(x) + (x > static_cast<int>(x)); }

/// The pixels of `within` that `bounds` reaches into. Safe for any values, NaN included.
constexpr Box pixelsTouched(const Bounds& bounds, const Box& within) {
  const Bounds part = intersect(bounds, Bounds::of(within));
  if (part.empty()) return {};
  return {floorToInt(part.left), floorToInt(part.top), ceilToInt(part.right), ceilToInt(part.bottom)};
}

/// The pixels that lie wholly inside `bounds`, whose edges must fit an int.
constexpr Box pixelsCovered(const Bounds& bounds) {
  return {ceilToInt(bounds.left), ceilToInt(bounds.top), floorToInt(bounds.right), floorToInt(bounds.bottom)};
}

}  // namespace gesso
