#include <gesso/sim/physics/body.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "sim/math/checks.hpp"
#include "sim/math/flight.hpp"
#include "sim/physics/body_access.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace gesso {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr int maxEventsPerStep = 1024;
constexpr double Vec2::* axes[] = {&Vec2::x, &Vec2::y};

/// Where a body's centre may be.
struct Limits {
  Vec2 low{-infinity, -infinity};
  Vec2 high{infinity, infinity};
};

struct Impact {
  double time;
  bool atHighEnd;
};

/// The first moment within `horizon` at which motion along one axis leaves [low, high].
std::optional<Impact> firstImpact(double position, double velocity, double acceleration, double drag, double low,
                                  double high, double horizon) {
  const auto at = [&](double time) { return position + Flight(drag, time).travel(velocity, acceleration); };
  // The motion is monotonic on each side of its turning point, so the ends of those stretches tell all.
  const double turn = velocity * acceleration < 0 ? std::min(timeToStop(velocity, acceleration, drag), horizon) : 0;
  double inside = 0;
  for (double outside : {turn, horizon}) {
    const double end = at(outside);
    if (!(end < low || end > high)) {
      inside = outside;
      continue;
    }
    const bool atHighEnd = end > high;
    if (acceleration == 0 && drag == 0) return Impact{((atHighEnd ? high : low) - position) / velocity, atHighEnd};
    for (int halving = 0; halving < 48; ++halving) {
      const double middle = (inside + outside) / 2;
      const bool beyond = atHighEnd ? at(middle) > high : at(middle) < low;
      (beyond ? outside : inside) = middle;
    }
    return Impact{inside, atHighEnd};
  }
  return std::nullopt;
}

/// One step of one body, from event to event: a bounce, or friction bringing it to a halt.
class Journey {
 public:
  Journey(Body& body, Vec2 pull, const Limits& limits, double restitution)
      : body_(body), pull_(pull), limits_(limits), restitution_(restitution) {}

  Sides travel(double remaining) {
    for (int event = 0; remaining > 0 && event < maxEventsPerStep; ++event) remaining -= toNextEvent(remaining);
    return touched_;
  }

 private:
  /// Takes out of `acceleration` whatever an edge holds back.
  Vec2 unsupported(Vec2 acceleration) const {
    for (const auto axis : axes) {
      const double edge = acceleration.*axis > 0 ? limits_.high.*axis : limits_.low.*axis;
      if (body_.velocity.*axis == 0 && body_.position.*axis == edge) acceleration.*axis = 0;
    }
    return acceleration;
  }

  double toNextEvent(double horizon) {
    Vec2 acceleration = unsupported(pull_);
    const bool coasting = acceleration == Vec2{};
    std::optional<Vec2> haltingAlong;
    if (const double speed = length(body_.velocity); body_.friction > 0 && speed > 0) {
      const Vec2 heading = body_.velocity / speed;
      acceleration -= heading * body_.friction;
      const double along = dot(acceleration, heading);
      if (const double halt = along < 0 ? timeToStop(speed, along, body_.drag) : infinity; halt <= horizon) {
        horizon = halt;
        haltingAlong = heading;
      }
    } else if (body_.friction > 0 && !coasting) {
      acceleration *= std::max(0.0, 1 - body_.friction / length(acceleration));
    }

    double Vec2::* struckAxis = nullptr;
    bool atHighEnd = false;
    for (const auto axis : axes) {
      if (const auto impact = firstImpact(body_.position.*axis, body_.velocity.*axis, acceleration.*axis, body_.drag,
                                          limits_.low.*axis, limits_.high.*axis, horizon)) {
        horizon = std::min(horizon, impact->time);
        struckAxis = axis;
        atHighEnd = impact->atHighEnd;
      }
    }

    const Flight flight(body_.drag, horizon);
    const Vec2 end = body_.position + flight.travel(body_.velocity, acceleration);
    for (const auto axis : axes) body_.position.*axis = std::clamp(end.*axis, limits_.low.*axis, limits_.high.*axis);
    body_.velocity = flight.velocityAfter(body_.velocity, acceleration);

    if (struckAxis) {
      rebound(struckAxis, atHighEnd);
    } else if (haltingAlong) {
      const Vec2 sideways = perpendicular(*haltingAlong);
      const bool held = length(unsupported(pull_)) <= body_.friction;
      body_.velocity = held ? Vec2{} : sideways * dot(body_.velocity, sideways);
    } else if (coasting && body_.drag > 0 && length(body_.velocity) < body_.stopSpeed) {
      body_.velocity = {};
    }
    return horizon;
  }

  void rebound(double Vec2::* axis, bool atHighEnd) {
    const double outward = atHighEnd ? 1 : -1;
    const double speed = std::abs(body_.velocity.*axis) * restitution_;
    // Without some floor, the bounces of a settling ball would never end.
    const bool rests = speed == 0 || (pull_.*axis * outward > 0 && speed < std::max(body_.restSpeed, 1e-3));
    body_.position.*axis = atHighEnd ? limits_.high.*axis : limits_.low.*axis;
    body_.velocity.*axis = rests ? 0 : -outward * speed;
    if (axis == &Vec2::x) {
      (atHighEnd ? touched_.right : touched_.left) = true;
    } else {
      (atHighEnd ? touched_.bottom : touched_.top) = true;
    }
  }

  Body& body_;
  Vec2 pull_;
  Limits limits_;
  double restitution_;
  Sides touched_;
};

Sides moveInside(Body& body, const Rect& area, double dt, double restitution) {
  BodyAccess::turn(body, dt);
  const Vec2 velocityBefore = body.velocity;
  const Vec2 half = body.halfSize();
  const Vec2 offset = offsetOfBounds(body);
  Limits limits{Vec2{area.x, area.y} + half - offset, Vec2{area.right(), area.bottom()} - half - offset};
  for (const auto axis : axes) {
    if (limits.low.*axis >= limits.high.*axis) {
      limits.low.*axis = limits.high.*axis = area.center().*axis - offset.*axis;
      body.velocity.*axis = 0;
    }
    body.position.*axis = clamp(body.position.*axis, limits.low.*axis, limits.high.*axis);
  }
  const Sides touched = Journey(body, BodyAccess::pull(body), limits, restitution).travel(dt);
  BodyAccess::keepFinite(body, velocityBefore);
  BodyAccess::forgetForces(body);
  return touched;
}

void flyAlone(Body& body, double dt) {
  BodyAccess::fly(body, BodyAccess::pull(body), dt);
  BodyAccess::turn(body, dt);
  BodyAccess::forgetForces(body);
}

bool checkArea(const Rect& area) {
  return expect(isArea(area), "Body: the area must be finite, with no negative size; the update was skipped");
}

}  // namespace

void BodyAccess::flyResisted(Body& body, Vec2 pull, double dt) { Journey(body, pull, Limits{}, 1).travel(dt); }

Sides BodyAccess::applyLeaving(Body& body, const Rect& area) {
  if (confines(body.edges) || body.edges == EdgePolicy::Ignore) return {};
  const bool byCenter = body.leavesByCenter && body.edges != EdgePolicy::Wrap;
  const Sides left = byCenter ? centerOutside(body.bounds(), area) : whollyOutside(body.bounds(), area);
  if (!left) return left;

  if (body.edges == EdgePolicy::Wrap) {
    const Vec2 half = body.halfSize();
    const Vec2 offset = offsetOfBounds(body);
    Vec2 wrapped = body.position + offset;
    if (left.left || left.right) wrapped.x = wrap(wrapped.x, area.x - half.x, area.right() + half.x);
    if (left.top || left.bottom) wrapped.y = wrap(wrapped.y, area.y - half.y, area.bottom() + half.y);
    wrapped -= offset;
    body.previous_ += wrapped - body.position;
    body.position = wrapped;
  } else if (body.edges == EdgePolicy::Remove) {
    body.alive = false;
  } else {
    body.teleport(body.startPosition_);
    if (body.edges == EdgePolicy::Restart) body.velocity = body.startVelocity_;
  }
  return left;
}

void Body::update(double dt) {
  checkNeedsNoArea(edges, dt);
  if (checkStep(dt, "Body") && BodyAccess::begin(*this) && dt > 0) flyAlone(*this, dt);
}

Sides Body::update(double dt, const Rect& area) {
  if (!checkStep(dt, "Body") || !checkArea(area) || !BodyAccess::begin(*this) || dt == 0) return {};
  if (confines(edges)) return moveInside(*this, area, dt, edges == EdgePolicy::Bounce ? restitution : 0);
  flyAlone(*this, dt);
  return BodyAccess::applyLeaving(*this, area);
}

Sides Body::bounceInside(const Rect& area, double dt) {
  if (!checkStep(dt, "Body") || !checkArea(area) || !BodyAccess::begin(*this) || dt == 0) return {};
  return moveInside(*this, area, dt, restitution);
}

}  // namespace gesso
