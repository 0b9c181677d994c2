#pragma once

// Questions about a path that need no flattening.

#include <optional>

#include "canvas/path/bounds.hpp"
#include "canvas/path/path.hpp"

namespace gesso {

/// Paths with a coordinate beyond this are not drawn. It is about where a browser's floats end.
inline constexpr double maxCoordinate = 1e39;

/// Encloses the path, perhaps loosely. Nothing if it is empty or has a coordinate past `maxCoordinate`.
std::optional<Bounds> looseBounds(PathView path);

/// Writes the points of `path`, transformed, to `out`.
void mapPoints(PathView path, const Transform& transform, Vec2* out);

struct WholeCircle {
  Vec2 center;
  double radius = 0;
};

/// The circle, if the path is one whole circle and nothing else.
inline std::optional<WholeCircle> asCircle(PathView path) {
  const std::size_t count = path.verbs.size();
  if (count < 2 || count > 3 || path.verbs[1] != Verb::Arc || path.points.size() != 6) return std::nullopt;
  // In place: a copy would read in pairs the numbers that were just stored singly, which stalls.
  const Vec2* arc = &path.points[1];
  if (std::abs(arc[3].y) != tau) return std::nullopt;
  const std::optional<double> radius = commonScale({arc[1].x, arc[1].y}, {arc[2].x, arc[2].y});
  if (!radius) return std::nullopt;
  return WholeCircle{{arc[0].x, arc[0].y}, *radius};
}

/// The rectangle, if filling the path fills one that is parallel to the axes.
std::optional<Bounds> asRectangle(PathView path);

}  // namespace gesso
