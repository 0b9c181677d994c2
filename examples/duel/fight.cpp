// Who is in a fight, and the order of a step.

#include "fight.hpp"

namespace duel {

Vec2 startOf(int seat) { return {seat % 2 == 0 ? 250.0 : room.right() - 250, seat == 0 || seat == 1 ? 400.0 : 130.0}; }

void Fight::enter(int seat) {
  withdraw(seat);
  const Vec2 at{startOf(seat).x, std::max(hullRadius, std::min(startOf(seat).y, lava - 150))};
  Fighter& fighter = fighters[seat] = {.hearts = fullHearts, .shield = harmless ? 0.0 : 2.0};
  fighter.hull = world.add({.position = at,
                            .radius = hullRadius,
                            .drag = 4.5,
                            .mass = 9,
                            .spinDrag = 7,
                            .grip = 0.1,
                            .turns = true,
                            .layers = FighterLayer,
                            .tag = Hull});
  fighter.ball = world.add({.position = at + Vec2{30, 60},
                            .radius = 15,
                            .restitution = 1.5,
                            .spinDrag = 1,
                            .grip = 0.1,
                            .turns = true,
                            .layers = FighterLayer,
                            .tag = Flail});
  fighter.chain = world.join({.kind = JointKind::Rope, .a = fighter.ball, .b = fighter.hull, .length = chainLength});
  fighter.trail.fill(ballOf(seat).position);
  happenings.push_back({Happening::Kind::Arrival, at, seat});
}

void Fight::withdraw(int seat) {
  Fighter& fighter = fighters[seat];
  if (!fighter.hull) return;
  happenings.push_back({Happening::Kind::Arrival, hullOf(seat).position, seat});
  world.joints.remove(fighter.chain);
  world.bodies.remove(fighter.ball);
  world.bodies.remove(fighter.hull);
  fighter = {};
}

int Fight::rivalOf(int seat) const {
  const auto gapTo = [&](int other) { return distance(hullOf(seat).position, hullOf(other).position); };
  int nearest = -1;
  for (int other = 0; other < seatCount; ++other) {
    if (other == seat || !fighters[other].flying()) continue;
    if (nearest < 0 || gapTo(other) < gapTo(nearest)) nearest = other;
  }
  return nearest;
}

void Fight::offerGifts(double dt, Random& random) {
  bubble.age += dt;
  if (bubble.gift == Gift::None) {
    if (harmless || bubble.age < 5) return;
    const Vec2 at = random.inside({430, 90, 500, 450});
    if (at.y > lava - 80 || !world.overlapping(Circle{at, 50}).empty()) return;
    bubble = {static_cast<Gift>(random.integer(1, 3)), at};
    return;
  }
  for (int seat = 0; seat < seatCount; ++seat) {
    Fighter& fighter = fighters[seat];
    if (!fighter.flying() || distance(hullOf(seat).position, bubble.at) > hullRadius + 28) continue;
    if (bubble.gift == Gift::Heart) {
      fighter.hearts = std::min(fighter.hearts + 1, fullHearts + 1);
    } else {
      fighter.gift = bubble.gift;
      fighter.giftLeft = 9;
    }
    happenings.push_back({Happening::Kind::Pickup, bubble.at, seat});
    bubble = {};
    return;
  }
}

void Fight::update(const std::array<Orders, seatCount>& orders, double dt, Random& random) {
  time += dt;
  if (!harmless) fought += dt;
  if (!harmless && fought > lavaRisesAt) lava = std::max(room.y, lava - 32 * dt);
  for (const Patrol& patrol : patrols) {
    const double rate = tau / patrol.period;
    world.bodies.find(patrol.body)->velocity = patrol.sway * (rate * math::cos(rate * time));
  }
  for (int seat = 0; seat < seatCount; ++seat) {
    if (!fighters[seat].flying()) continue;
    fly(seat, orders[seat], dt);
    swingBall(seat, orders[seat], dt);
    freeSnaggedBall(seat);
  }
  world.update(dt);

  for (const Collision& hit : world.collisions()) {
    meet(hit.a, hit.b, hit, hit.normal);
    meet(hit.b, hit.a, hit, -hit.normal);
  }
  burn(dt);
  offerGifts(dt, random);
}

}  // namespace duel
