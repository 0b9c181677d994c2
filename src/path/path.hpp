#pragma once

#include <gesso/path/path2d.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace gesso {

enum class Verb : std::uint8_t { Move, Line, Quad, Cubic, Arc, Close };

/// How many entries of `points` a verb owns. The last is always where the verb ends.
constexpr int pointCount(Verb verb) {
  constexpr int counts[] = {1, 1, 2, 3, 5, 0};
  return counts[static_cast<int>(verb)];
}

/// The points `center + u cos t + v sin t`, for t from `start` to `start + sweep`. The form survives any affine map,
/// so arcs stay exact until they are flattened, and circles can be recognised.
struct Arc {
  Vec2 center;
  Vec2 u;
  Vec2 v;
  double start = 0;
  double sweep = 0;  ///< At most a full turn, either way.

  /// Reads the entries of a `Verb::Arc`.
  static Arc from(const Vec2* points) { return {points[0], points[1], points[2], points[3].x, points[3].y}; }
  Vec2 at(double angle) const {
    const Vec2 unit = angle == 0 ? Vec2{1, 0} : fromPolar(angle);
    return center + u * unit.x + v * unit.y;
  }
};

/// A path that someone else stores. Every subpath starts with a `Move`.
struct PathView {
  std::span<const Verb> verbs;
  std::span<const Vec2> points;
};

using detail::Path;

/// Verbs and their points, with none of the Canvas rules: those are in `PathBuilder`.
class detail::Path {
 public:
  bool empty() const { return verbs_.empty(); }
  PathView view() const { return {verbs_, points_}; }
  /// Where the next segment starts. The path must not be empty.
  Vec2 currentPoint() const { return verbs_.back() == Verb::Close ? subpathStart_ : points_.back(); }

  void clear() {
    verbs_.clear();
    points_.clear();
  }
  void moveTo(Vec2 to) {
    subpathStart_ = to;
    if (!empty() && verbs_.back() == Verb::Move) {
      points_.back() = to;
      return;
    }
    verbs_.push_back(Verb::Move);
    points_.push_back(to);
  }

  // Segments need a current point.
  void lineTo(Vec2 to) { add(Verb::Line, to); }
  void quadTo(Vec2 control, Vec2 to) { add(Verb::Quad, control, to); }
  void cubicTo(Vec2 control1, Vec2 control2, Vec2 to) { add(Verb::Cubic, control1, control2, to); }
  /// `arc` must start at the current point and end at `to`.
  void arcTo(const Arc& arc, Vec2 to) { add(Verb::Arc, arc.center, arc.u, arc.v, Vec2{arc.start, arc.sweep}, to); }
  void close() {
    if (!empty() && verbs_.back() != Verb::Close) verbs_.push_back(Verb::Close);
  }

  /// Adds the subpaths of `other`, which must not view this path.
  void append(PathView other, const Transform& transform);

 private:
  template <typename... Points>
  void add(Verb verb, Points... points) {
    if (verbs_.back() == Verb::Close) moveTo(subpathStart_);
    verbs_.push_back(verb);
    (points_.push_back(points), ...);
  }

  std::vector<Verb> verbs_;
  std::vector<Vec2> points_;
  Vec2 subpathStart_;
};

/// The engine's way into a `Path2D`.
struct PathAccess {
  static PathView view(const Path2D& path) { return path.path_ ? path.path_->view() : PathView{}; }
  static Path& edit(Path2D& path) {
    if (!path.path_) path.path_ = std::make_unique<Path>();
    return *path.path_;
  }
};

}  // namespace gesso
