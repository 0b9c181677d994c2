#pragma once

#include "sim/physics/convex.hpp"

#include <cstdint>

namespace gesso {

/// How a shape's area lies.
struct Bulk {
  double area = 0;
  Vec2 center{};
  double gyration = 0;  ///< The mean square of the distance from `center`: inertia over mass.
  double inner = 0;     ///< The radius of a large circle inside it.
  double reach = 0;     ///< No corner is further from `center`. Turning does not move a circle's rim.
};

/// A point, a line or a polygon of up to 8 corners, clockwise, grown by a radius. Saves hold these.
struct ConvexPart {
  std::vector<Vec2> points{};
  double radius = 0;
};

struct ShapeParts::Data {
  std::vector<ConvexPart> list;
  std::vector<Convex> convexes;
  std::vector<Rect> bounds;
  Bulk bulk;
  std::uint64_t digest = 0;
};

struct PartsAccess {
  using Data = ShapeParts::Data;
  static const Data* data(const ShapeParts& parts) { return parts.data_.get(); }
  /// None unless there are from 1 to `maxCount`, all finite and convex.
  static ShapeParts make(std::vector<ConvexPart> list);
};

/// Calls `visit(convex, index)` for each of the parts that may meet `area`, in its place.
template <typename Visit>
void forEachPart(const PartsAccess::Data& parts, const Pose& pose, const Rect& area, Visit&& visit) {
  Convex placed;
  placed.setBox({pose.mapBack(area.center()), pose.turnBack({1, 0})}, area.size() / 2, 0);
  const Rect local = placed.bounds();
  for (int index = 0; index < std::ssize(parts.convexes); ++index) {
    if (!meet(local, parts.bounds[index])) continue;
    placed.setPlaced(parts.convexes[index], pose);
    visit(placed, index);
  }
}

inline constexpr Rect everywhere{-1e30, -1e30, 2e30, 2e30};

template <typename Visit>
void forEachConvex(const Shape& shape, const Rect& area, Visit&& visit) {
  const Pose pose = Pose::of(shape.center, shape.rotation);
  if (const PartsAccess::Data* parts = PartsAccess::data(shape.parts)) return forEachPart(*parts, pose, area, visit);
  Convex box;
  box.setBox(pose, shape.halfSize, shape.radius);
  visit(box, 0);
}

/// Convex polygons that fill the outlines, or nothing if those are flat or cross.
std::vector<ConvexPart> splitOutlines(const std::vector<std::vector<Vec2>>& outlines);

}  // namespace gesso
