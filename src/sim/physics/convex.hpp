#pragma once

#include <gesso/sim/physics/shapes.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gesso {

/// Quicker than `length`, for numbers that are far from overflowing.
inline double quickLength(Vec2 v) { return std::sqrt(dot(v, v)); }

/// A place and a direction.
struct Pose {
  Vec2 origin;
  Vec2 axis{1, 0};

  static Pose of(Vec2 origin, double angle) { return {origin, angle == 0 ? Vec2{1, 0} : fromPolar(angle)}; }
  Vec2 turn(Vec2 v) const { return axis * v.x + perpendicular(axis) * v.y; }
  Vec2 turnBack(Vec2 v) const { return {dot(axis, v), cross(axis, v)}; }
  Vec2 map(Vec2 point) const { return origin + turn(point); }
  Vec2 mapBack(Vec2 point) const { return turnBack(point - origin); }
};

inline Rect joined(const Rect& a, const Rect& b) {
  const Vec2 low{std::min(a.x, b.x), std::min(a.y, b.y)};
  return {low.x, low.y, std::max(a.right(), b.right()) - low.x, std::max(a.bottom(), b.bottom()) - low.y};
}

/// All that `box` covers on its way.
inline Rect sweptBy(const Rect& box, Vec2 move) {
  return {box.x + std::min(move.x, 0.0), box.y + std::min(move.y, 0.0), box.width + std::abs(move.x),
          box.height + std::abs(move.y)};
}

/// Like `overlaps`, but touching counts.
inline bool meet(const Rect& a, const Rect& b) {
  return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom();
}

/// A point, a line or a clockwise polygon, grown by a radius. A line is a polygon with two sides.
struct Convex {
  static constexpr int maxCorners = 8;
  struct Corner {
    Vec2 point;
    Vec2 normal;  ///< Out of the side that starts here.
  };

  int count = 0;
  bool isBox = false;  ///< If so, tests can be quicker.
  double radius = 0;
  Corner corners[maxCorners];

  /// Points that repeat are left out.
  static Convex of(std::span<const Vec2> points, double radius);
  static Convex of(std::initializer_list<Vec2> points, double radius) { return of(std::span(points), radius); }

  // These write only the corners that are used, which is what makes a large world quick to lay out.
  void setBox(const Pose& pose, Vec2 halfSize, double rounding);
  void setPlaced(const Convex& local, const Pose& pose);

  int after(int corner) const { return corner + 1 < count ? corner + 1 : 0; }
  std::span<const Corner> used() const { return std::span(corners).first(count); }
  Rect bounds() const;
  /// The furthest that it reaches along `direction`, which has a length of 1.
  double reachAlong(Vec2 direction) const;
  /// A large circle inside it.
  Circle core() const;
};

/// The side of one convex shape that another is furthest outside, leaving out their radii.
struct Side {
  int index = 0;
  double distance = -std::numeric_limits<double>::infinity();
};

inline Side bestSide(const Convex& sides, const Convex& other) {
  Side best;
  if (sides.isBox && other.isBox) {
    // Twice the way between their centres, and their whole sides.
    const Vec2 apart =
        (other.corners[0].point + other.corners[2].point) - (sides.corners[0].point + sides.corners[2].point);
    const Vec2 across = other.corners[1].point - other.corners[0].point;
    const Vec2 down = other.corners[3].point - other.corners[0].point;
    const Vec2 diagonal = sides.corners[1].point - sides.corners[3].point;
    const auto along = [&](int index) {
      const Vec2 normal = sides.corners[index].normal;
      const double ahead = dot(normal, apart);
      const double sizes = dot(normal, diagonal) + std::abs(dot(normal, across)) + std::abs(dot(normal, down));
      return Side{index + 2 * (ahead < 0), (std::abs(ahead) - sizes) / 2};
    };
    const Side upright = along(0);
    const Side sideways = along(1);
    return sideways.distance > upright.distance ? sideways : upright;
  }
  for (int index = 0; sides.count > 1 && index < sides.count; ++index) {
    const auto& [point, normal] = sides.corners[index];
    double least = dot(normal, other.corners[0].point - point);
    for (int k = 1; k < other.count; ++k) least = std::min(least, dot(normal, other.corners[k].point - point));
    if (least > best.distance) best = {index, least};
  }
  return best;
}

struct Gap {
  double distance = 0;  ///< Negative if they overlap.
  Vec2 normal;          ///< From the second shape to the first.
  Vec2 point;           ///< On the second.
};

Gap gapBetween(const Convex& a, const Convex& b);
/// As `sweep`.
std::optional<SweepHit> castConvex(const Convex& a, Vec2 move, const Convex& b);

}  // namespace gesso
