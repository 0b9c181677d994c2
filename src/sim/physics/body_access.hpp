#pragma once

#include <gesso/sim/core/compiler.hpp>
#include <gesso/sim/physics/body.hpp>

#include "sim/math/checks.hpp"
#include "sim/physics/shape_parts.hpp"

#include <algorithm>
#include <utility>

namespace gesso {

/// The parts of a body's step, for code that moves bodies in its own way.
struct BodyAccess {
  static Vec2& previous(Body& body) { return body.previous_; }
  static Vec2 previous(const Body& body) { return body.previous_; }
  /// How far its centre of mass came in the latest step.
  static Vec2 move(const Body& body);
  static double previousRotation(const Body& body) { return body.previousRotation_; }
  static bool& asleep(Body& body) { return body.asleep_; }
  static bool& piled(Body& body) { return body.piled_; }
  static float& restTime(Body& body) { return body.restTime_; }
  static std::uint32_t& surroundings(Body& body) { return body.surroundings_; }
  static double torque(const Body& body) { return body.torque_; }
  /// Its own gravity, and what forces add to that.
  static Vec2 pull(const Body& body) {
    return body.pushed_ ? body.gravity + Vec2{body.forceX_, body.forceY_} / body.mass : Vec2(body.gravity);
  }
  static void forgetForces(Body& body) {
    if (std::exchange(body.pushed_, false)) body.forceX_ = body.forceY_ = body.torque_ = 0;
  }
  static bool isPushed(const Body& body) { return body.pushed_; }

  static void remember(Body& body) {
    body.previous_ = body.position;
    body.previousRotation_ = body.rotation;
  }
  /// Whether its fields allow a step. If not, reports that.
  static bool check(Body& body);
  /// Starts a step. False, with a report, if the body's fields do not allow one.
  static bool begin(Body& body);
  /// Moves it through open space, with `pull` in place of its own gravity.
  static void fly(Body& body, Vec2 pull, double dt);
  /// Turns it freely about its centre of mass.
  static void turn(Body& body, double dt);
  /// Undoes a step whose numbers overflowed.
  static void keepFinite(Body& body, Vec2 velocityBefore);
  /// Applies the policies that act once it has left `area`.
  static Sides applyLeaving(Body& body, const Rect& area);

  /// Sets its mass from its density.
  static void weigh(Body& body);

 private:
  static void flyResisted(Body& body, Vec2 pull, double dt);
};

Bulk bulkOf(const Body& body);

/// Whether it is an upright circle or box with no friction at its contacts, which can be swept exactly.
inline bool isPlain(const Body& body) {
  return !(body.turns | body.sensor | body.oneWay) && !body.shape && body.spin == 0 &&
         (body.rotation == 0 || body.radius > 0) && (body.grip.value_or(0) == 0 || body.mass == immovable);
}

/// From its position to the middle of its bounds.
inline Vec2 offsetOfBounds(const Body& body) { return body.shape ? body.bounds().center() - body.position : Vec2{}; }

/// `Body::halfSize`, for one that is plain.
inline Vec2 plainHalfSize(const Body& body) { return body.radius > 0 ? Vec2{body.radius, body.radius} : body.size / 2; }

inline bool layersMeet(const auto& a, const auto& b) { return (a.layers & b.mask) != 0 && (b.layers & a.mask) != 0; }

/// Reports a policy that was chosen, in an update that has no edges to apply it at.
inline void checkNeedsNoArea(EdgePolicy edges, double dt) {
  if (edges == EdgePolicy::Bounce || edges == EdgePolicy::Ignore || dt == 0) return;
  warnOnce("`edges` needs an area, which update(dt) lacks; call update(step) or update(dt, area)");
}

// A world calls these for every body in every step, so they are inlined.

GESSO_ALWAYS_INLINE inline bool BodyAccess::check(Body& body) {
  // One sum shows any NaN or infinity, and one minimum any negative amount.
  const double grip = body.grip.value_or(0);
  const Vec2 vectors = (body.position + body.velocity) + (body.size + body.gravity);
  const double amounts = ((body.radius + body.drag) + (body.friction + body.restitution)) +
                         ((body.rotation + body.spin) + (body.spinDrag + body.density + grip));
  const double least =
      std::min(std::min(std::min(body.radius, body.drag), std::min(body.friction, body.restitution)),
               std::min(std::min(body.size.x, body.size.y), std::min(std::min(body.spinDrag, body.density), grip)));
  if (body.density > 0 && body.mass != immovable) [[unlikely]]
    weigh(body);
  return expect(isFinite(vectors.x + vectors.y + amounts) && least >= 0 && body.mass > 0,
                "Body: its numbers must be finite, its mass above 0, and its sizes, drags, friction, restitution, "
                "density and grip not negative; it was not moved");
}

GESSO_ALWAYS_INLINE inline bool BodyAccess::begin(Body& body) {
  if (!check(body)) return false;
  remember(body);
  return true;
}

GESSO_ALWAYS_INLINE inline void BodyAccess::keepFinite(Body& body, Vec2 velocityBefore) {
  const Vec2 sum = body.position + body.velocity;
  if (expect(isFinite(sum.x + sum.y), "Body: too fast to follow; it was not moved")) return;
  body.position = body.previous_;
  body.velocity = velocityBefore;
}

GESSO_ALWAYS_INLINE inline void BodyAccess::fly(Body& body, Vec2 pull, double dt) {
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
