#pragma once

#include <gesso/sim/physics/shapes.hpp>

#include <cstdint>
#include <variant>

namespace gesso {

/// The straight way between two points.
struct LineSegment {
  Vec2 from{};
  Vec2 to{};
  GESSO_FIELDS(from, to)
};

/// Part of a circle's rim, clockwise from `startAngle` to `endAngle`, as `Canvas::arc` draws it.
struct CircleArc {
  Vec2 center{};
  double radius = 0;
  double startAngle = 0;
  double endAngle = tau;
  GESSO_FIELDS(center, radius, startAngle, endAngle)
};

/// A still piece of a `World` for its bodies to meet: a rail, a curve, a post, a bumper, a gate or a sensor.
/// While one of its numbers is not finite, or a size or speed is negative, it is reported and left out.
struct Wall {
  std::variant<LineSegment, CircleArc, Circle> shape{};
  double thickness = 0;    ///< As the width of a stroke with round ends. Even 0 stops a circle at any speed.
  double restitution = 1;  ///< Multiplies the world's and the body's.
  double kick = 0;         ///< The least speed at which it sends a body away, as a bumper does.
  bool oneWay = false;     ///< Solid only from its left: above a segment that runs rightward, outside an arc.
  bool sensor = false;     ///< Stops nothing, and reports each body that enters it.
  bool enabled = true;
  int tag = 0;               ///< Yours to choose; it comes back in each `WallHit`.
  double grip = 0.6;         ///< As a body's.
  std::uint32_t layers = 1;  ///< It meets the bodies whose `mask` has one of these bits.
  GESSO_FIELDS(shape, thickness, restitution, kick, oneWay, sensor, enabled, tag, grip, layers)

 private:
  using GessoIndexed = Wall;
};

/// The shortest way out, if they overlap. Like `sweep`, it looks only at the wall's shape and thickness.
std::optional<Contact> findContact(const Circle& circle, const Wall& wall);
/// The first touch as `circle` moves by `move`; time 0 if it starts overlapped. A radius of 0 casts a ray.
std::optional<SweepHit> sweep(const Circle& circle, Vec2 move, const Wall& wall);

}  // namespace gesso
