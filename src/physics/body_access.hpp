#pragma once

#include <gesso/physics/body.hpp>

namespace gesso {

/// The parts of a body's step, for code that moves bodies in its own way.
struct BodyAccess {
  static Vec2& previous(Body& body) { return body.previous_; }
  /// Starts a step. False, with a report, if the body's fields do not allow one.
  static bool begin(Body& body);
  /// Moves it through open space, with `pull` in place of its own gravity.
  static void fly(Body& body, Vec2 pull, double dt);
  /// Applies the policies that act once it has left `area`.
  static Sides applyLeaving(Body& body, const Rect& area);
};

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
