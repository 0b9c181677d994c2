#pragma once

#include <gesso/physics/edges.hpp>
#include <gesso/physics/shapes.hpp>
#include <gesso/time/frame.hpp>

#include <limits>

namespace gesso {

/// The mass of a body that collisions cannot move.
inline constexpr double immovable = std::numeric_limits<double>::infinity();

/// A `Body`'s shape, motion and material.
struct BodyOptions {
  Vec2 position{};         ///< The centre.
  Vec2 velocity{};         ///< Pixels per second.
  double radius = 0;       ///< Above 0 makes it a circle.
  Vec2 size{};             ///< Its width and height as an axis-aligned box, when `radius` is 0.
  Vec2 gravity{};          ///< Pixels per second squared.
  double drag = 0;         ///< Per second: velocity is multiplied by exp(-drag t).
  double friction = 0;     ///< Speed lost per second, along the direction of travel.
  double restitution = 1;  ///< The part of its speed into an edge that it rebounds with.
  double mass = 1;         ///< Above 0, or `immovable`.
  EdgePolicy edges = EdgePolicy::Bounce;
  bool leavesByCenter = false;  ///< Whether Remove, Reset and Restart act as soon as the centre is outside.
  double restSpeed = 10;        ///< A slower rebound against gravity leaves it at rest.
  double stopSpeed = 0.01;      ///< Coasting under drag, it stops below this speed.
  GESSO_FIELDS(position, velocity, radius, size, gravity, drag, friction, restitution, mass, edges, leavesByCenter,
               restSpeed, stopSpeed)
};

/// A ball that falls, loses some speed to the air and to each bounce, and comes to rest.
constexpr BodyOptions gravityBall(Vec2 position, double radius, Vec2 velocity = {}) {
  return {.position = position,
          .velocity = velocity,
          .radius = radius,
          .gravity = {0, 980},
          .drag = 0.60302,
          .restitution = 0.7};
}

/// A moving circle or box. Flight and bounces are solved exactly, so the path does not depend on the length of a step.
/// Its options are its fields, and may be changed at any time. While one is negative or NaN, the body is reported and
/// stays where it is.
class Body : public BodyOptions {
 public:
  Body() = default;
  /// Starts at `options.position`.
  Body(const BodyOptions& options)
      : BodyOptions(options), previous_(position), startPosition_(position), startVelocity_(velocity) {}

  bool alive = true;

  /// Moves it through open space.
  void update(double dt);
  /// Moves it and applies `edges`. Returns the sides that it bounced off, was stopped by or left through.
  Sides update(double dt, const Rect& area);
  /// Moves it and bounces, whatever `edges` says.
  Sides bounceInside(const Rect& area, double dt);

  /// Where to draw the centre: between its last two positions.
  Vec2 at(const Frame& frame) const { return position - (position - previous_) * (1 - frame.alpha); }
  /// Moves it without drawing the way there.
  void teleport(Vec2 to) { position = previous_ = to; }

  /// A body with no radius is a box.
  bool isCircle() const { return radius > 0; }
  /// From its centre to the corner of its bounds.
  Vec2 halfSize() const { return isCircle() ? Vec2{radius, radius} : size / 2; }
  /// Encloses it.
  Rect bounds() const { return Rect::fromCenter(position, halfSize() * 2); }
  /// So that `overlaps`, `findContact`, `sweep` and `raycast` take a body.
  operator Shape() const {
    Shape shape(position);
    shape.radius = radius;
    if (!isCircle()) shape.halfSize = size / 2;
    return shape;
  }

 private:
  friend struct BodyAccess;

  Vec2 previous_;
  Vec2 startPosition_;
  Vec2 startVelocity_;
  GESSO_FIELDS(position, velocity, radius, size, gravity, drag, friction, restitution, mass, edges, leavesByCenter,
               restSpeed, stopSpeed, alive, previous_, startPosition_, startVelocity_)
};

/// Moves overlapping bodies apart the shortest way, sharing the move by inverse mass. Returns how they overlapped.
std::optional<Contact> separate(Body& a, Body& b);

/// Separates them and, if they were closing, makes them rebound with `restitution` of their closing speed.
/// Momentum is conserved, and with `restitution` at most 1 energy never rises.
std::optional<Contact> collide(Body& a, Body& b, double restitution = 0.8);

}  // namespace gesso
