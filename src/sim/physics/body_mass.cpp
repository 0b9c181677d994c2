// A body's shape and weight, and what pushes do to it.

#include <gesso/sim/physics/body.hpp>

#include "sim/math/flight.hpp"
#include "sim/physics/body_access.hpp"

namespace gesso {
namespace {

bool checkPush(Vec2 push, Vec2 point) {
  const auto modest = [](Vec2 v) { return std::abs(v.x) <= 1e18 && std::abs(v.y) <= 1e18; };
  return expect(modest(push) && modest(point), "Body: a push and its point must be within 1e18 of 0; it was ignored");
}

}  // namespace

Bulk bulkOf(const Body& body) {
  if (const PartsAccess::Data* parts = PartsAccess::data(body.shape)) {
    Bulk bulk = parts->bulk;
    if (body.mass == immovable) bulk.reach += quickLength(std::exchange(bulk.center, {}));
    return bulk;
  }
  const double r = body.radius;
  if (r > 0) return {pi * r * r, {}, r * r / 2, r, 0};
  const double diagonal = dot(body.size, body.size);
  return {
      body.size.x * body.size.y, {}, diagonal / 12, std::min(body.size.x, body.size.y) / 2, std::sqrt(diagonal) / 2};
}

void BodyAccess::weigh(Body& body) { body.mass = body.density * bulkOf(body).area; }

void BodyAccess::turn(Body& body, double dt) {
  if (body.spin == 0 && body.torque_ == 0) return;
  const Vec2 center = body.centerOfMass();
  const Flight flight(body.spinDrag, dt);
  const double gain = body.torque_ / body.inertia();
  const double rotation = body.rotation + flight.travel(body.spin, gain);
  if (!expect(isFinite(rotation), "Body: too fast to follow; it was not moved")) return;
  body.rotation = rotation;
  body.spin = flight.velocityAfter(body.spin, gain);
  body.position += center - body.centerOfMass();
}

Body::Body(const BodyOptions& options)
    : BodyOptions(options),
      previous_(position),
      previousRotation_(rotation),
      startPosition_(position),
      startVelocity_(velocity) {
  if (density > 0 && mass != immovable) BodyAccess::weigh(*this);
}

Vec2 Body::centerOfMass() const { return shape ? Pose::of(position, rotation).map(bulkOf(*this).center) : position; }

double Body::inertia() const {
  const double gyration = bulkOf(*this).gyration;
  return turns && gyration > 0 ? mass * gyration : immovable;
}

void Body::applyImpulse(Vec2 impulse, std::optional<Vec2> point) {
  if (!checkPush(impulse, point.value_or(Vec2{})) || !(mass > 0)) return;
  velocity += impulse / mass;
  if (point) spin += cross(*point - centerOfMass(), impulse) / inertia();
}

void Body::applyForce(Vec2 force, std::optional<Vec2> point) {
  if (!checkPush(force, point.value_or(Vec2{}))) return;
  pushed_ = true;
  forceX_ += static_cast<float>(force.x);
  forceY_ += static_cast<float>(force.y);
  if (point) applyTorque(cross(*point - centerOfMass(), force));
}

void Body::applyTorque(double torque) {
  if (!checkPush({torque, 0}, {})) return;
  pushed_ = true;
  torque_ += static_cast<float>(torque);
}

Body::operator Shape() const {
  Shape placed(position);
  placed.rotation = rotation;
  placed.parts = shape;
  if (!shape) placed.radius = radius;
  if (!shape && radius <= 0) placed.halfSize = size / 2;
  return placed;
}

Rect Body::bounds() const {
  return !shape && (rotation == 0 || radius > 0) ? Rect::fromCenter(position, plainHalfSize(*this) * 2)
                                                 : Shape(*this).bounds();
}

Vec2 Body::halfSize() const {
  return !shape && (rotation == 0 || radius > 0) ? plainHalfSize(*this) : bounds().size() / 2;
}

Vec2 BodyAccess::move(const Body& body) {
  if (!body.shape || body.rotation == body.previousRotation_) return body.position - body.previous_;
  return body.centerOfMass() - Pose::of(body.previous_, body.previousRotation_).map(bulkOf(body).center);
}

/// It is the centre of mass that goes straight.
Vec2 Body::turnedAt(const Frame& frame) const {
  if (frame.alpha == 1) return position;
  return centerOfMass() - BodyAccess::move(*this) * (1 - frame.alpha) -
         rotated(bulkOf(*this).center, rotationAt(frame));
}

}  // namespace gesso
