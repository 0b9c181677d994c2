#pragma once

#include <gesso/canvas/path/path2d.hpp>

namespace gesso {

/// A place on a path.
struct PathPoint {
  Vec2 position{};
  Vec2 direction{1, 0};  ///< Of travel; of length 1.

  /// From the space of a traveller, who stands at (0, 0) and faces along x, to the path's.
  constexpr Transform transform() const {
    return {direction.x, direction.y, -direction.y, direction.x, position.x, position.y};
  }
};

/// A path by distance along it: for moving at an even speed, and for drawing a part. Gaps between subpaths have no
/// length. It never changes and is cheap to copy, and it gives the same bits on every machine, so `update` may use it.
class PathMeasure {
 public:
  /// Of an empty path: its length is 0 and its only point is (0, 0).
  PathMeasure() = default;
  /// Measures a copy of `path`.
  explicit PathMeasure(const Path2D& path);

  /// Of all its subpaths, in pixels.
  double length() const;
  /// `distance` is in pixels from the start, and is clamped to the path.
  PathPoint at(double distance) const;
  /// The stretch between two distances, with its curves still curves. Empty unless `from` is before `to`.
  Path2D part(double from, double to) const;

 private:
  friend struct PathMeasureResource;
  friend const detail::StateType& describeResource(detail::TypeTag<PathMeasure>);
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace gesso
