#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/math/vec2.hpp>

namespace gesso {

/// Angles are clockwise from the right, and it never turns through any but those between its two.
struct FlipperOptions {
  Vec2 pivot{};
  double length = 70;  ///< From the pivot to the centre of the tip; more than the two radii differ by.
  double pivotRadius = 10;
  double tipRadius = 6;
  double restAngle = 0.5;
  double raisedAngle = -0.4;
  double speed = 30;          ///< The fastest that it rises, in radians per second.
  double returnSpeed = 15;    ///< The fastest that it falls back.
  double acceleration = 500;  ///< Radians per second squared. Gathering speed is what lets a player aim.
  double restitution = 0.5;   ///< Multiplies the world's and the body's.
  int tag = 0;                ///< Yours to choose; it comes back in each `WallHit`.
  GESSO_FIELDS(pivot, length, pivotRadius, tipRadius, restAngle, raisedAngle, speed, returnSpeed, acceleration,
               restitution, tag)
};

/// A tapered bat that a `World` swings about its pivot. Nothing slows it, and it strikes with the speed of the point
/// that meets the ball. Its options are its fields. While one is out of range, it is reported and left out.
class Flipper : public FlipperOptions {
 public:
  Flipper() : Flipper(FlipperOptions{}) {}
  /// At its resting angle.
  Flipper(const FlipperOptions& options) : FlipperOptions(options), angle_(restAngle), previous_(restAngle) {}

  bool raised = false;  ///< Which of its two angles it swings toward.

  /// With a frame, between the last two steps.
  double angle(const Frame& frame = {}) const { return lerp(previous_, angle_, frame.alpha); }
  /// The centre of its tip.
  Vec2 tip(const Frame& frame = {}) const { return pivot + fromPolar(angle(frame), length); }

 private:
  friend class FlipperSwing;

  double angle_;
  double previous_;
  double spin_ = 0;
  GESSO_FIELDS(pivot, length, pivotRadius, tipRadius, restAngle, raisedAngle, speed, returnSpeed, acceleration,
               restitution, tag, raised, angle_, previous_, spin_)
};

}  // namespace gesso
