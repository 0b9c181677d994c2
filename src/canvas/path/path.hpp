#pragma once

#include <gesso/canvas/path/path2d.hpp>
#include <gesso/sim/core/compiler.hpp>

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
  bool empty() const { return verbCount_ == 0; }
  PathView view() const { return {{verbs_.data(), verbCount_}, {points_.data(), pointCount_}}; }
  /// Where the next segment starts. The path must not be empty.
  Vec2 currentPoint() const { return lastVerb() == Verb::Close ? subpathStart_ : points_[pointCount_ - 1]; }

  void clear() { verbCount_ = pointCount_ = 0; }
  void moveTo(Vec2 to) {
    subpathStart_ = to;
    if (!empty() && lastVerb() == Verb::Move) {
      points_[pointCount_ - 1] = to;
      return;
    }
    push(Verb::Move, to);
  }

  // Segments need a current point.
  void lineTo(Vec2 to) { add(Verb::Line, to); }
  void quadTo(Vec2 control, Vec2 to) { add(Verb::Quad, control, to); }
  void cubicTo(Vec2 control1, Vec2 control2, Vec2 to) { add(Verb::Cubic, control1, control2, to); }
  /// `arc` must start at the current point and end at `to`.
  void arcTo(const Arc& arc, Vec2 to) { add(Verb::Arc, arc.center, arc.u, arc.v, Vec2{arc.start, arc.sweep}, to); }
  /// A whole turn from angle 0, as the first thing in an empty path.
  GESSO_ALWAYS_INLINE void startWithEllipse(Vec2 center, Vec2 u, Vec2 v) {
    if (points_.empty()) [[unlikely]]
      grow();
    const Vec2 from = subpathStart_ = center + u;
    write(points_.data(), from, center, u, v, Vec2{0, tau}, from);
    verbs_[0] = Verb::Move;
    verbs_[1] = Verb::Arc;
    verbCount_ = 2;
    pointCount_ = 6;
  }
  void close() {
    if (!empty() && lastVerb() != Verb::Close) push(Verb::Close);
  }

  /// Adds the subpaths of `other`, which must not view this path.
  void append(PathView other, const Transform& transform);
  /// The same with every bit of its points kept, the sign of a zero too.
  void append(PathView other);

 private:
  Verb lastVerb() const { return verbs_[verbCount_ - 1]; }

  template <typename... Points>
  void add(Verb verb, Points... points) {
    if (lastVerb() == Verb::Close) push(Verb::Move, subpathStart_);
    push(verb, points...);
  }

  /// `push_back` would pass each point through memory, and reading back as one what was stored as two stalls.
  template <typename... Points>
  GESSO_ALWAYS_INLINE void push(Verb verb, Points... points) {
    if (verbCount_ == verbs_.size() || pointCount_ + sizeof...(points) > points_.size()) [[unlikely]]
      grow();
    write(points_.data() + pointCount_, points...);
    pointCount_ += sizeof...(points);
    verbs_[verbCount_++] = verb;
  }
  template <typename... Points>
  GESSO_ALWAYS_INLINE static void write([[maybe_unused]] Vec2* next, Points... points) {
    ((*next++ = {points.x, points.y}), ...);
  }
  /// Makes room for at least two more verbs and six more points.
  void grow();

  std::vector<Verb> verbs_;
  std::vector<Vec2> points_;
  std::size_t verbCount_ = 0;
  std::size_t pointCount_ = 0;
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
