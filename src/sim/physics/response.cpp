#include <gesso/sim/physics/body.hpp>

#include "sim/math/checks.hpp"
#include "sim/physics/body_access.hpp"

namespace gesso {

std::optional<Contact> separate(Body& a, Body& b) {
  if (&a == &b || !expect(a.mass > 0 && b.mass > 0, "Body: mass must be above 0; the collision was ignored")) {
    return std::nullopt;
  }
  const std::optional<Contact> contact = findContact(a, b);
  if (contact && (a.mass != immovable || b.mass != immovable)) {
    a.position += contact->normal * (contact->depth * shareOf(a, b));
    b.position -= contact->normal * (contact->depth * shareOf(b, a));
  }
  return contact;
}

std::optional<Contact> collide(Body& a, Body& b, double restitution) {
  if (!expect(isAmount(restitution), "collide: restitution must be finite and not negative")) return std::nullopt;
  const std::optional<Contact> contact = separate(a, b);
  if (!contact || (a.mass == immovable && b.mass == immovable)) return contact;
  if (const double closing = dot(b.velocity - a.velocity, contact->normal); closing > 0) {
    const Vec2 change = contact->normal * ((1 + restitution) * closing);
    a.velocity += change * shareOf(a, b);
    b.velocity -= change * shareOf(b, a);
  }
  return contact;
}

}  // namespace gesso
