#pragma once

#include <gesso/physics/body.hpp>

#include "math/checks.hpp"

#include <algorithm>

namespace gesso {

/// The parts of a body's step, for code that moves bodies in its own way.
struct BodyAccess {
  static Vec2& previous(Body& body) { return body.previous_; }
  /// Starts a step. False, with a report, if the body's fields do not allow one.
  static bool begin(Body& body);
  /// Moves it through open space, with `pull` in place of its own gravity.
  static void fly(Body& body, Vec2 pull, double dt);
  /// Undoes a step whose numbers overflowed.
  static void keepFinite(Body& body, Vec2 velocityBefore);
  /// Applies the policies that act once it has left `area`.
  static Sides applyLeaving(Body& body, const Rect& area);

 private:
  static void flyResisted(Body& body, Vec2 pull, double dt);
};

// A world calls these for every body in every step, so they are inlined.

[[gnu::always_inline]] inline bool BodyAccess::begin(Body& body) {
  // One sum shows any NaN or infinity, and one minimum any negative amount.
  const Vec2 vectors = (body.position + body.velocity) + (body.size + body.gravity);
  const double amounts = (body.radius + body.drag) + (body.friction + body.restitution);
  const double least = std::min(std::min(std::min(body.radius, body.drag), std::min(body.friction, body.restitution)),
                                std::min(body.size.x, body.size.y));
  if (!expect(isFinite(vectors.x + vectors.y + amounts) && least >= 0 && body.mass > 0,
              "Body: its numbers must be finite, its mass above 0, and its radius, size, drag, friction and "
              "restitution not negative; it was not moved")) {
    return false;
  }
  body.previous_ = body.position;
  return true;
}

[[gnu::always_inline]] inline void BodyAccess::keepFinite(Body& body, Vec2 velocityBefore) {
  const Vec2 sum = body.position + body.velocity;
  if (expect(isFinite(sum.x + sum.y), "Body: too fast to follow; it was not moved")) return;
  body.position = body.previous_;
  body.velocity = velocityBefore;
}

[[gnu::always_inline]] inline void BodyAccess::fly(Body& body, Vec2 pull, double dt) {
  const Vec2 velocityBefore = body.velocity;
  if (body.drag + body.friction == 0) {
    body.position += (body.velocity + pull * (dt / 2)) * dt;
    body.velocity += pull * dt;
  } else {
    flyResisted(body, pull, dt);
  }
  keepFinite(body, velocityBefore);
}

/// The part of a push between two bodies that `a` takes. They must not both be immovable.
constexpr double shareOf(const Body& a, const Body& b) {
  if (a.mass == immovable) return 0;
  return b.mass == immovable ? 1 : 1 / (1 + a.mass / b.mass);
}

/// Whether a closing speed is only what gravity gives in a step or two. Bouncing that back would keep piles trembling.
inline bool isWeight(double closing, const Body& body, Vec2 pull, double dt) {
  return pull != Vec2{} && (closing < body.restSpeed || closing * closing < 4 * dot(pull, pull) * dt * dt);
}

/// Whether the policy keeps a body from leaving.
constexpr bool confines(EdgePolicy policy) { return policy == EdgePolicy::Bounce || policy == EdgePolicy::Clamp; }

}  // namespace gesso
