// How a joint takes hold of its bodies.

#include "sim/math/checks.hpp"
#include "sim/physics/joint_access.hpp"

namespace gesso {

bool JointAccess::check(const Joint& joint) {
  const auto modest = [](double value) { return std::abs(value) <= 1e9; };
  const auto amount = [&](double value) { return value >= 0 && modest(value); };
  const auto place = [&](Vec2 point) { return modest(point.x) && modest(point.y); };
  return expect(
      place(joint.onA_) && place(onB(joint)) && place(joint.axisOnB_) && modest(joint.startAngle_) &&
          amount(joint.length.value_or(0)) && joint.low <= joint.high && joint.low <= 1e9 && joint.high >= -1e9 &&
          modest(joint.motorSpeed) && joint.motorForce >= 0 && amount(joint.frequency.value_or(0)) &&
          amount(joint.dampingRatio) && modest(joint.target) && joint.breakingForce >= 0 && joint.breakingTorque >= 0,
      "Joint: its numbers must be within 1e9 of 0, its length, forces and spring not negative, and `low` at most "
      "`high`; it was left out");
}

bool JointAccess::bind(Joint& joint, const World& world) {
  if (joint.kind == JointKind::Pointer) joint.b = {};
  const Body* const a = world.bodies.find(joint.a);
  const Body* const b = world.bodies.find(joint.b);
  if (!expect(a && (b || !joint.b) && a != b,
              "Joint: it needs a body of its world, and perhaps one other; it was not made") ||
      !expect(b || joint.to || !hasTwoEnds(joint.kind),
              "Joint: a distance or a rope needs `b` or `to`; it was not made") ||
      !expect(length(joint.axis) > 0, "Joint: its axis has no length; it was not made"))
    return false;
  if (joint.kind == JointKind::Hinge || joint.kind == JointKind::Wheel)
    expect(a->turns || (b && b->turns), "Joint: a hinge or a wheel is stiff unless one of its bodies has `turns`");
  expect(!joint.to || hasTwoEnds(joint.kind) || joint.kind == JointKind::Pointer,
         "Joint: only a distance, a rope or a pointer has a `to`; this one holds at `at`");
  expect(joint.motorSpeed == 0 || joint.motorForce > 0, "Joint: its `motorSpeed` does nothing without a `motorForce`");

  const Vec2 at = joint.at.value_or(a->centerOfMass());
  const Vec2 to = hasTwoEnds(joint.kind) ? joint.to.value_or(b ? b->centerOfMass() : at) : at;
  const Pose ofB = b ? Pose::of(b->position, b->rotation) : Pose{};
  joint.onA_ = Pose::of(a->position, a->rotation).mapBack(at);
  joint.onB_ = ofB.mapBack(to);
  joint.axisOnB_ = ofB.turnBack(normalized(joint.axis));
  joint.startAngle_ = a->rotation - (b ? b->rotation : 0);
  joint.travel_ = distance(at, to);
  if (hasTwoEnds(joint.kind) && !joint.length) joint.length = joint.travel_;
  return joint.bound_ = check(joint);
}

Handle<Joint> World::join(const JointOptions& joint) {
  Joint made(joint);
  return JointAccess::bind(made, *this) ? joints.add(made) : Handle<Joint>{};
}

std::optional<JointEnds> World::endsOf(const Joint& joint, const Frame& frame) const {
  const Body* const a = bodies.find(joint.a);
  const Body* const b = bodies.find(joint.b);
  if (!JointAccess::isBound(joint) || !a || (joint.b && !b)) return std::nullopt;
  const auto poseOf = [&](const Body* body) {
    return body ? Pose::of(body->at(frame), body->rotationAt(frame)) : Pose{};
  };
  return JointEnds{poseOf(a).map(JointAccess::onA(joint)), poseOf(b).map(JointAccess::onB(joint))};
}

}  // namespace gesso
