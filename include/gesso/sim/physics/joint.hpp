#pragma once

#include <gesso/sim/physics/body.hpp>
#include <gesso/sim/pool/handle.hpp>

#include <array>

namespace gesso {

/// What a joint allows. Its travel is what its limits, its motor and its spring act on.
enum class JointKind : std::uint8_t {
  Hinge,     ///< They turn about a shared point. Its travel is the angle.
  Distance,  ///< Two points stay `length` apart, as on a rod, or on a spring. Its travel is their distance.
  Rope,      ///< The same, but they may come closer.
  Weld,      ///< They move as one. With a spring, it bends.
  Slider,    ///< `a` moves along `axis`, and does not turn. Its travel is in pixels.
  Wheel,     ///< `a` turns freely, and rides on a spring along `axis`. Its motor turns the wheel.
  Pointer    ///< A spring drags a point of `a` to `to`, which you move.
};

/// Places and directions are in the world, at the moment when the joint is made.
struct JointOptions {
  JointKind kind = JointKind::Hinge;
  Handle<Body> a{};
  Handle<Body> b{};          ///< What `a` is fastened to. With none, that is the world.
  std::optional<Vec2> at{};  ///< Where it holds `a`: by default, at its centre of mass.
  std::optional<Vec2> to{};  ///< The other end of a `Distance`, a `Rope` or a `Pointer`: by default, the centre of `b`.
  Vec2 axis{0, 1};           ///< Of a `Slider` or a `Wheel`. It turns with `b`.
  std::optional<double> length{};  ///< By default, the distance from `at` to `to`.
  double low = -unlimited;         ///< The least travel.
  double high = unlimited;         ///< The most.
  double motorSpeed = 0;           ///< Of the travel, each second.
  double motorForce = 0;           ///< The most force or torque that the motor has. At a speed of 0 it is friction.
  /// Of its spring, in oscillations a second. Unset, a `Wheel` has 4, a `Pointer` 6, and others have no spring.
  std::optional<double> frequency{};
  double dampingRatio = 0.7;  ///< Below 1 the spring overshoots.
  double target = 0;          ///< The travel that the spring pulls toward, unless that is a `length`.
  double breakingForce = unlimited;
  double breakingTorque = unlimited;
  bool collides = false;  ///< Whether `a` and `b` still meet each other.
  int tag = 0;            ///< Yours to choose.
  GESSO_FIELDS(kind, a, b, at, to, axis, length, low, high, motorSpeed, motorForce, frequency, dampingRatio, target,
               breakingForce, breakingTorque, collides, tag)

  /// For a limit that is never reached.
  static constexpr double unlimited = std::numeric_limits<double>::infinity();
};

/// Holds two bodies of a `World` together. Its options are its fields. Those from `length` on may be changed at any
/// time, and so may a pointer's `to`. While one is out of range, the joint is reported and left out.
class Joint : public JointOptions {
 public:
  Joint() = default;
  /// It takes hold in the world's next update. `World::join` makes one that does so at once.
  Joint(const JointOptions& options) : JointOptions(options) {}

  // What the latest update found.

  /// How far `a` has turned or moved in relation to `b`, or how far apart their points are.
  double travel() const { return travel_; }
  /// On `a`, over the whole step.
  Vec2 force() const { return force_; }
  /// What it takes to hold, limit or drive the angle of `a`.
  double torque() const { return torque_; }

 private:
  friend struct JointAccess;

  bool bound_ = false;
  Vec2 onA_;  // These three are measured in the bodies.
  Vec2 onB_;
  Vec2 axisOnB_;
  double startAngle_ = 0;
  double travel_ = 0;
  Vec2 force_;
  double torque_ = 0;
  std::array<float, 8> loads_{};  // What the next step starts its search from.
  GESSO_FIELDS(kind, a, b, at, to, axis, length, low, high, motorSpeed, motorForce, frequency, dampingRatio, target,
               breakingForce, breakingTorque, collides, tag, bound_, onA_, onB_, axisOnB_, startAngle_, travel_, force_,
               torque_, loads_)
};

/// The two points that a joint holds.
struct JointEnds {
  Vec2 onA{};
  Vec2 onB{};
};

}  // namespace gesso
