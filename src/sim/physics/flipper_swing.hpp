#pragma once

#include <gesso/sim/physics/flipper.hpp>

#include "sim/physics/wall_geometry.hpp"

namespace gesso {

/// Whether the flipper's numbers are in range. If not, reports that.
bool checkFlipper(const Flipper& flipper);

/// A flipper's motion through one step, in closed form.
class FlipperSwing {
 public:
  /// Also moves `flipper` to where the step leaves it.
  FlipperSwing(Flipper& flipper, double dt);

  /// Everything that it can touch.
  Rect bounds() const { return Circle{shape_.pivot, reach()}.bounds(); }
  /// `time` is in seconds since the step began.
  Clearance clearance(Vec2 point, double time) const;
  Vec2 velocityAt(Vec2 point, double time) const { return perpendicular(point - shape_.pivot) * poseAt(time).spin; }
  /// No point of it goes faster than this from `time` on.
  double fastestFrom(double time) const { return poseAt(time).angle == target_ ? 0 : topSpeed_ * reach(); }
  const FlipperOptions& options() const { return shape_; }

 private:
  struct Pose {
    double angle = 0;
    double spin = 0;
  };

  Pose poseAt(double time) const;
  double reach() const { return shape_.length + shape_.pivotRadius + shape_.tipRadius; }

  FlipperOptions shape_;
  double start_;
  double target_;
  double topSpeed_;
  double startSpeed_;  // Toward the target.
  double endAngle_ = 0;
  Vec2 endAxis_;
};

}  // namespace gesso
