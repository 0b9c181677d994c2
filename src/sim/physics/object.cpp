#include <gesso/sim/physics/object.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "sim/math/checks.hpp"
#include "sim/physics/body_access.hpp"

#include <cmath>

namespace gesso {

bool Object::begin(double dt) {
  if (!checkStep(dt, "Object") ||
      !expect(isFinite(position + velocity * dt) && isFinite(size * scale) && isFinite(rotation + spin * dt),
              "Object: its numbers must be finite; it was not moved")) {
    return false;
  }
  previous_ = position;
  previousRotation_ = rotation;
  if (active) rotation += spin * dt;
  return active;
}

void Object::update(double dt) {
  checkNeedsNoArea(edges, dt);
  if (begin(dt)) position += velocity * dt;
}

Sides Object::update(double dt, const Rect& area) {
  if (!begin(dt)) return {};
  const bool goesBack = edges == EdgePolicy::Reset || edges == EdgePolicy::Restart;
  Body body({.position = position, .velocity = velocity, .size = bounds().size(), .edges = edges});
  const Sides sides = body.update(dt, area);
  position = body.position;
  previous_ = BodyAccess::previous(body);
  velocity = body.velocity;
  alive = alive && body.alive;
  if (sides && goesBack) {
    if (edges == EdgePolicy::Restart) *this = Object(start_);
    teleport(start_.position);
  }
  return sides;
}

Transform Object::transform(const Frame& frame) const {
  const double turn = rotation + wrapAngle(previousRotation_ - rotation) * (1 - frame.alpha);
  const Vec2 axis = turn == 0 ? Vec2{scale, 0} : fromPolar(turn, scale);
  const Vec2 center = at(frame);
  return {axis.x, axis.y, -axis.y, axis.x, center.x, center.y};
}

Rect Object::bounds() const {
  const Transform map = transform();
  return Rect::fromCenter(position, {std::abs(map.a * size.x) + std::abs(map.c * size.y),
                                     std::abs(map.b * size.x) + std::abs(map.d * size.y)});
}

bool overlaps(const Object& a, const Object& b) {
  return a.alive && a.active && b.alive && b.active && overlaps(a.bounds(), b.bounds());
}

std::optional<Contact> separate(Object& a, Object& b) {
  if (&a == &b || !overlaps(a, b)) return std::nullopt;
  const std::optional<Contact> contact = findContact(a.bounds(), b.bounds());
  if (!contact) return contact;
  const Vec2 push = contact->normal * (a.immovable || b.immovable ? contact->depth : contact->depth / 2);
  if (!a.immovable) a.position += push;
  if (!b.immovable) b.position -= push;
  return contact;
}

}  // namespace gesso
