// How a copter flies, and how it whirls and throws its ball.

#include "fight.hpp"

namespace duel {
namespace {

constexpr double thrust = 2000;
constexpr double secondsToCharge = 0.85;

void startSwing(Fighter& fighter, Swing swing) {
  fighter.swing = swing;
  fighter.swingTime = 0;
}

}  // namespace

void Fight::fly(int seat, const Orders& orders, double dt) {
  Fighter& fighter = fighters[seat];
  fighter.shield = moveToward(fighter.shield, 0, dt);
  fighter.dazed = moveToward(fighter.dazed, 0, dt);
  fighter.giftLeft = moveToward(fighter.giftLeft, 0, dt);
  if (fighter.giftLeft == 0) fighter.gift = Gift::None;
  if (fighter.dazed > 0) return;

  Body& hull = *world.bodies.find(fighter.hull);
  // Its rotor bears the ball too, so that it hovers.
  const double load = fighter.swing == Swing::Thrown ? 1 : 1 + ballOf(seat).mass / hull.mass;
  hull.gravity = Vec2(world.gravity) * -load;
  hull.velocity += orders.move * (thrust * (1 - 0.3 * fighter.charge) * dt);
  hull.spin += wrapAngle(orders.move.x * 0.4 - hull.rotation) * (110 * dt);
}

void Fight::whirl(int seat, double dt) {
  Fighter& fighter = fighters[seat];
  Body& ball = *world.bodies.find(fighter.ball);
  const Vec2 arm = ball.position - hullOf(seat).position;
  const Vec2 outward = arm == Vec2{} ? Vec2{0, 1} : normalized(arm);
  const Vec2 onward = perpendicular(outward) * fighter.turn;
  const double speed = dot(ball.velocity - hullOf(seat).velocity, onward);
  fighter.charge = moveToward(fighter.charge, 1, dt / secondsToCharge);
  ball.velocity += onward * clamp(lerp(600, 1050, fighter.charge) - speed, 0, 6000 * dt);
  if (length(arm) < chainLength - 4) ball.velocity += outward * (3000 * dt);

  const bool passesUnder = arm.y > 0 && arm.x * (arm.x + onward.x * speed * dt) < 0;
  if (passesUnder) happenings.push_back({Happening::Kind::Whoosh, ball.position, seat, fighter.charge});
}

void Fight::throwBall(int seat, Vec2 move) {
  Fighter& fighter = fighters[seat];
  Body& ball = *world.bodies.find(fighter.ball);
  const double speed = lerp(850, 1100, fighter.charge);
  Vec2 way = move == Vec2{} ? ball.velocity : move;
  if (const int rival = rivalOf(seat); rival >= 0) {
    // It leads its target only a little, so that one who is flying across its path gets away.
    way = hullOf(rival).position - ball.position;
    way += hullOf(rival).velocity * (0.25 * length(way) / speed);
  }
  ball.velocity = normalized(way) * speed;
  world.joints.find(fighter.chain)->length = fighter.reach();
  happenings.push_back({Happening::Kind::Throw, ball.position, seat, fighter.charge});
  startSwing(fighter, Swing::Thrown);
}

void Fight::swingBall(int seat, const Orders& orders, double dt) {
  Fighter& fighter = fighters[seat];
  Body& ball = *world.bodies.find(fighter.ball);
  double& chain = *world.joints.find(fighter.chain)->length;
  const Vec2 arm = ball.position - hullOf(seat).position;
  fighter.swingTime += dt;
  switch (fighter.swing) {
    case Swing::Hanging:
      if (!orders.whirl || fighter.dazed > 0) break;
      fighter.turn = cross(arm, ball.velocity - hullOf(seat).velocity) < 0 ? -1 : 1;
      startSwing(fighter, Swing::Whirling);
      break;
    case Swing::Whirling:
      if (orders.whirl && fighter.swingTime < longestWhirl) {
        whirl(seat, dt);
      } else {
        throwBall(seat, orders.move);
      }
      break;
    case Swing::Thrown:
      if (length(arm) > chain - 6 || fighter.swingTime > 0.5) startSwing(fighter, Swing::Reeling);
      break;
    case Swing::Reeling:
      fighter.charge = 0;
      chain = std::max(chainLength, std::min(chain, length(arm)) - 650 * dt);
      if (chain == chainLength && fighter.swingTime > 0.35) startSwing(fighter, Swing::Hanging);
      break;
  }
  ball.gravity = fighter.swing == Swing::Thrown ? -Vec2(world.gravity) : Vec2{};
  ball.drag = fighter.swing == Swing::Reeling ? 7 : fighter.swing == Swing::Hanging ? 0.7 : 0;
  ball.radius = moveToward(ball.radius, fighter.gift == Gift::Giant ? 32 : 15, 60 * dt);
  fighter.deadly =
      fighter.swing != Swing::Reeling && length(ball.velocity) > (fighter.swing == Swing::Hanging ? 620 : 350);
  std::shift_right(fighter.trail.begin(), fighter.trail.end(), 1);
  fighter.trail[0] = ball.position;
}

/// A chain passes through things, so a ball can end up behind one. It then passes through as well, until it is clear.
void Fight::freeSnaggedBall(int seat) {
  constexpr std::uint32_t snags = SceneryLayer | LooseLayer;
  const Body& ball = ballOf(seat);
  const bool behind =
      world.sweep(hullOf(seat).position, ball.position - hullOf(seat).position, {.mask = snags}).has_value();
  const bool passing = ball.mask != ~0U;
  const bool passes = passing ? behind || !world.overlapping(ball, {.mask = snags}).empty()
                              : behind && fighters[seat].swing != Swing::Thrown;
  if (passes != passing) world.bodies.find(fighters[seat].ball)->mask = passes ? ~snags : ~0U;
}

}  // namespace duel
