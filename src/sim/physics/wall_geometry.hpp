#pragma once

#include <gesso/sim/physics/wall.hpp>

#include "sim/physics/convex.hpp"

namespace gesso {

/// How far a point is from a surface, and which way is out.
struct Clearance {
  double gap = 0;  ///< Negative inside.
  Vec2 normal{};
};

/// Whether the wall's numbers are in range. If not, reports that.
bool checkWall(const Wall& wall);

/// A wall's shape in the form that is quick to ask about: a line or an arc, grown by a margin.
class WallGeometry {
 public:
  explicit WallGeometry(const Wall& wall);

  Rect bounds() const;
  Clearance clearance(Vec2 point) const;
  /// Whether `normal`, as found for `point`, leaves from the side on which a one-way wall is solid.
  bool isFront(Vec2 point, Vec2 normal) const;
  /// The part of `move` after which a circle that starts clear first touches it.
  std::optional<double> timeOfImpact(const Circle& circle, Vec2 move) const;
  bool isArc() const { return radius_ > 0; }

 private:
  bool spans(Vec2 offset) const { return dot(offset, axis_) >= leastCosine_ * quickLength(offset); }
  std::optional<double> timeOfImpactOnArc(Vec2 offset, Vec2 move, double reach) const;

  Vec2 center_;
  Vec2 axis_{1, 0};  // Along a line, or toward the middle of an arc.
  double margin_ = 0;
  double halfLength_ = 0;
  double radius_ = 0;
  double leastCosine_ = -2;  // Of the angle from the axis to a point of the arc.
  Vec2 ends_[2];             // Of an arc, from its centre.
};

}  // namespace gesso
