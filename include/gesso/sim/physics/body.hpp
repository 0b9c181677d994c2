#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/core/hooks.hpp>
#include <gesso/sim/math/gravity.hpp>
#include <gesso/sim/physics/edges.hpp>
#include <gesso/sim/physics/shapes.hpp>

#include <cstdint>
#include <limits>

namespace gesso {

/// The mass of a body that collisions cannot move.
inline constexpr double immovable = std::numeric_limits<double>::infinity();

/// A `Body`'s shape, motion and material.
struct BodyOptions {
  Vec2 position{};    ///< The centre, or the (0, 0) of `shape`.
  Vec2 velocity{};    ///< Of its centre of mass, in pixels per second.
  double radius = 0;  ///< Above 0 makes it a circle.
  Vec2 size{};        ///< Its width and height as a box, when `radius` is 0.
  Gravity gravity{};
  double drag = 0;         ///< Per second: velocity is multiplied by exp(-drag t).
  double friction = 0;     ///< Speed lost per second, along the direction of travel.
  double restitution = 1;  ///< The part of its speed into an edge that it rebounds with.
  double mass = 1;         ///< Above 0, or `immovable`.
  EdgePolicy edges = EdgePolicy::Bounce;
  bool leavesByCenter = false;  ///< Whether Remove, Reset and Restart act as soon as the centre is outside.
  double restSpeed = 10;        ///< A slower rebound against gravity leaves it at rest.
  double stopSpeed = 0.01;      ///< Coasting under drag, it stops below this speed.
  ShapeParts shape{};           ///< Any `Shape`, or several in braces. It replaces `radius` and `size`.
  double rotation = 0;          ///< Clockwise.
  double spin = 0;              ///< Radians per second.
  double spinDrag = 0;          ///< As `drag`, for `spin`.
  double density = 0;           ///< Above 0, it keeps `mass` at this much for each square pixel.
  /// Friction at a contact, which is the root of the product of the two. Unset, it is 0.6 for a body that turns, has a
  /// `shape` or is immovable, and 0 for others.
  std::optional<double> grip{};
  bool turns = false;        ///< Whether contacts, joints and forces change its `spin`.
  bool sensor = false;       ///< It stops nothing. `World::began` and `ended` tell what enters and leaves it.
  bool oneWay = false;       ///< Solid only from above.
  std::uint32_t layers = 1;  ///< Two things meet if each has a layer that is in the other's `mask`.
  std::uint32_t mask = ~0U;
  int tag = 0;  ///< Yours to choose.
  GESSO_FIELDS(position, velocity, radius, size, gravity, drag, friction, restitution, mass, edges, leavesByCenter,
               restSpeed, stopSpeed, shape, rotation, spin, spinDrag, density, grip, turns, sensor, oneWay, layers,
               mask, tag)
};

/// A ball that falls, loses some speed to the air and to each bounce, and comes to rest.
inline BodyOptions gravityBall(Vec2 position, double radius, Vec2 velocity = {}) {
  return {.position = position,
          .velocity = velocity,
          .radius = radius,
          .gravity = {0, 980},
          .drag = 0.60302,
          .restitution = 0.7};
}

/// A moving shape. Alone, its flight and bounces are solved exactly, so the path does not depend on the length of a
/// step. Its options are its fields, and may be changed at any time. While one is negative or NaN, the body is reported
/// and stays where it is.
class Body : public BodyOptions {
 public:
  Body() = default;
  /// Starts at `options.position`.
  Body(const BodyOptions& options);

  bool alive = true;

  /// Moves it through open space, where there are no `edges`.
  void update(double dt);
  /// Moves it and applies `edges`. Returns the sides that it bounced off, was stopped by or left through.
  Sides update(double dt, const Rect& area);
  /// For the length of the step, with the game's bounds as its area.
  Sides update(const detail::StepLike auto& step) { return update(step.dt(), step.bounds()); }
  /// Moves it and bounces, whatever `edges` says.
  Sides bounceInside(const Rect& area, double dt);

  /// Where to draw its `position`: between the last two steps.
  Vec2 at(const Frame& frame) const {
    return shape ? turnedAt(frame) : position - (position - previous_) * (1 - frame.alpha);
  }
  /// Its `rotation` for drawing: between the last two steps.
  double rotationAt(const Frame& frame) const { return rotation - (rotation - previousRotation_) * (1 - frame.alpha); }
  /// Moves it, and perhaps turns it, without drawing the way there.
  void teleport(Vec2 to) { teleport(to, rotation); }
  void teleport(Vec2 to, double toRotation) {
    position = previous_ = to;
    rotation = previousRotation_ = toRotation;
    restTime_ = 0;
    asleep_ = false;
  }

  // Points are in the world. With none, a push acts at the centre of mass. Only a body that `turns` is spun.

  /// Changes its motion at once: its velocity by `impulse` over its mass.
  void applyImpulse(Vec2 impulse, std::optional<Vec2> point = {});
  /// Pushes it throughout the next update.
  void applyForce(Vec2 force, std::optional<Vec2> point = {});
  /// Turns it clockwise throughout the next update.
  void applyTorque(double torque);

  /// What it turns about. For an immovable body, that is its `position`.
  Vec2 centerOfMass() const;
  /// About its centre of mass. It is infinite unless it `turns`.
  double inertia() const;
  /// Of the point of it that is now at `point`.
  Vec2 velocityAt(Vec2 point) const { return velocity + perpendicular(point - centerOfMass()) * spin; }
  /// Whether its world has stopped solving it, until anything about it or near it changes.
  bool asleep() const { return asleep_; }

  /// A body with no radius and no `shape` is a box.
  bool isCircle() const { return radius > 0 && !shape; }
  /// From the middle of its bounds to their corner.
  Vec2 halfSize() const;
  /// Encloses it.
  Rect bounds() const;
  /// So that `overlaps`, `findContact`, `sweep` and `raycast` take a body.
  operator Shape() const;

 private:
  using GessoIndexed = Body;
  using GessoWhole = Body;
  friend struct BodyAccess;

  Vec2 turnedAt(const Frame& frame) const;

  bool asleep_ = false;
  bool piled_ = false;   // Whether it rests in a pile that needs the firmer solver.
  bool pushed_ = false;  // Whether the next three are in use.
  float forceX_ = 0;
  float forceY_ = 0;
  float torque_ = 0;
  float restTime_ = 0;
  std::uint32_t surroundings_ = 0;  // A digest of all that it rests by.
  Vec2 previous_;
  double previousRotation_ = 0;
  Vec2 startPosition_;
  Vec2 startVelocity_;
  GESSO_FIELDS(position, velocity, radius, size, gravity, drag, friction, restitution, mass, edges, leavesByCenter,
               restSpeed, stopSpeed, shape, rotation, spin, spinDrag, density, grip, turns, sensor, oneWay, layers,
               mask, tag, alive, asleep_, piled_, pushed_, forceX_, forceY_, torque_, restTime_, surroundings_,
               previous_, previousRotation_, startPosition_, startVelocity_)
};

/// Moves overlapping bodies apart the shortest way, sharing the move by inverse mass. Returns how they overlapped.
std::optional<Contact> separate(Body& a, Body& b);

/// Separates them and, if they were closing, makes them rebound with `restitution` of their closing speed.
/// Momentum is conserved, and with `restitution` at most 1 energy never rises.
std::optional<Contact> collide(Body& a, Body& b, double restitution);
/// With 0.8 times the restitution of each, as in a `World`.
inline std::optional<Contact> collide(Body& a, Body& b) { return collide(a, b, 0.8 * a.restitution * b.restitution); }

}  // namespace gesso
