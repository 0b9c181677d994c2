#include "sim/physics/flipper_swing.hpp"

#include "sim/math/checks.hpp"

#include <algorithm>

namespace gesso {

bool checkFlipper(const Flipper& flipper) {
  const double least = std::min({flipper.pivotRadius, flipper.tipRadius, flipper.speed, flipper.returnSpeed,
                                 flipper.acceleration, flipper.restitution});
  const double all = flipper.pivot.x + flipper.pivot.y + flipper.length + flipper.pivotRadius + flipper.tipRadius +
                     flipper.restAngle + flipper.raisedAngle + flipper.speed + flipper.returnSpeed +
                     flipper.acceleration + flipper.restitution + flipper.angle();
  return expect(isFinite(all * all) && least >= 0 && flipper.length > std::abs(flipper.pivotRadius - flipper.tipRadius),
                "Flipper: its numbers must be finite, its sizes, speeds and restitution not negative, and its length "
                "more than its radii differ by; it was left out");
}

FlipperSwing::FlipperSwing(Flipper& flipper, double dt)
    : shape_(static_cast<const FlipperOptions&>(flipper)),
      start_(flipper.angle_),
      target_(flipper.raised ? flipper.raisedAngle : flipper.restAngle),
      topSpeed_(flipper.raised ? flipper.speed : flipper.returnSpeed),
      startSpeed_(clamp(flipper.spin_ * sign(target_ - start_), 0, topSpeed_)) {
  const Pose end = poseAt(dt);
  endAngle_ = end.angle;
  endAxis_ = fromPolar(end.angle);
  flipper.previous_ = start_;
  flipper.angle_ = end.angle;
  flipper.spin_ = end.spin;
}

FlipperSwing::Pose FlipperSwing::poseAt(double time) const {
  const double speed = std::min(topSpeed_, startSpeed_ + shape_.acceleration * time);
  const double gathering = speed > startSpeed_ ? (speed - startSpeed_) / shape_.acceleration : 0;
  const double turned = speed * time - (speed - startSpeed_) * gathering / 2;
  if (turned >= std::abs(target_ - start_)) return {target_, 0};
  const double direction = sign(target_ - start_);
  return {start_ + direction * turned, direction * speed};
}

Clearance FlipperSwing::clearance(Vec2 point, double time) const {
  const double angle = poseAt(time).angle;
  const Vec2 axis = angle == endAngle_ ? endAxis_ : fromPolar(angle);
  const Vec2 offset = point - shape_.pivot;

  // Its outline is two circles and their common tangents, which lean toward the smaller one.
  const Vec2 side = cross(axis, offset) > 0 ? perpendicular(axis) : -perpendicular(axis);
  const double lean = (shape_.pivotRadius - shape_.tipRadius) / shape_.length;
  const double upright = std::sqrt(1 - lean * lean);
  const Vec2 normal = side * upright + axis * lean;
  const double along = dot(offset, axis * upright - side * lean);
  if (along >= 0 && along <= shape_.length * upright) return {dot(offset, normal) - shape_.pivotRadius, normal};

  const Vec2 away = along < 0 ? offset : offset - axis * shape_.length;
  const double distance = quickLength(away);
  return {distance - (along < 0 ? shape_.pivotRadius : shape_.tipRadius), distance > 0 ? away / distance : normal};
}

}  // namespace gesso
