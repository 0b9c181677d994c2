#pragma once

// SVG's shapes as paths, and what the rest of the reader asks of a path.

#include "canvas/path/bounds.hpp"
#include "canvas/svg/style.hpp"

namespace gesso::svg {

bool isShape(const Element& element);
/// Empty if the shape is not drawn, as a rectangle with no width is not.
Path2D outlineOf(const Element& shape, const Measure& measure, Document& document);

/// The least that holds the path's curves.
Bounds boxOf(const Path2D& path);
/// Whether it holds any point. A level line's box does, though it has no area.
inline bool holdsPoints(const Bounds& box) { return box.left <= box.right && box.top <= box.bottom; }
inline Rect rectOf(const Bounds& box) { return {box.left, box.top, box.width(), box.height()}; }
/// From the units of `objectBoundingBox`.
inline Transform fromUnitsOf(const Bounds& box) { return {box.width(), 0, 0, box.height(), box.left, box.top}; }

/// Where a marker may stand.
struct Corner {
  Vec2 point;
  double angle = 0;  ///< Halfway between the directions in and out.
};
std::vector<Corner> cornersOf(const Path2D& path);

}  // namespace gesso::svg
