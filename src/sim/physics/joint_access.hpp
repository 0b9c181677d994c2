#pragma once

#include <gesso/sim/physics/world.hpp>

#include "sim/physics/convex.hpp"

namespace gesso {

struct JointAccess {
  /// Fastens a new joint to its bodies where they are now. False, with a report, if it cannot be.
  static bool bind(Joint& joint, const World& world);
  /// Whether its numbers are in range. If not, reports that.
  static bool check(const Joint& joint);
  static bool isBound(const Joint& joint) { return joint.bound_; }
  static Vec2 onA(const Joint& joint) { return joint.onA_; }
  static Vec2 onB(const Joint& joint) {
    return joint.kind == JointKind::Pointer ? joint.to.value_or(joint.onB_) : joint.onB_;
  }
  static Vec2 axis(const Joint& joint) { return joint.axisOnB_; }
  static double startAngle(const Joint& joint) { return joint.startAngle_; }
  static std::array<float, 8>& loads(Joint& joint) { return joint.loads_; }
  static void note(Joint& joint, double travel, Vec2 force, double torque) {
    joint.travel_ = travel;
    joint.force_ = force;
    joint.torque_ = torque;
  }
};

inline bool hasTwoEnds(JointKind kind) { return kind == JointKind::Distance || kind == JointKind::Rope; }

}  // namespace gesso
