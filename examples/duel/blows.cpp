// What happens when things meet.

#include "fight.hpp"

namespace duel {
namespace {

using Kind = Happening::Kind;

constexpr double blastRadius = 170;

/// Of the fighter whose hull or ball that is.
int seatOf(const Fight& fight, Handle<Body> body) {
  const auto owns = [&](const Fighter& fighter) { return fighter.hull == body || fighter.ball == body; };
  return static_cast<int>(std::ranges::find_if(fight.fighters, owns) - fight.fighters.begin());
}

void reelIn(Fighter& fighter) {
  fighter.swing = Swing::Reeling;
  fighter.swingTime = 0;
}

}  // namespace

void Fight::hurt(int seat, Vec2 push) {
  Fighter& fighter = fighters[seat];
  Body& hull = *world.bodies.find(fighter.hull);
  if (!fighter.flying()) return;
  hull.velocity = fighter.shield > 0 ? push * 0.6 : push;
  if (fighter.shield > 0) return;
  hull.spin = push.x < 0 ? -32 : 32;
  fighter.dazed = 0.3;
  fighter.shield = 1.2;
  if (fighter.swing == Swing::Whirling) reelIn(fighter);
  if (!harmless) --fighter.hearts;
  happenings.push_back({fighter.flying() ? Kind::Hurt : Kind::Wreck, hull.position, seat});
  if (fighter.flying()) return;

  hull.gravity = 0;
  hull.drag = 0.3;
  hull.spinDrag = 1.5;
  hull.grip = 0.6;
  fighter = {.hull = fighter.hull, .ball = fighter.ball, .chain = fighter.chain};
  world.bodies.find(fighter.ball)->gravity = 0;
}

void Fight::light(Handle<Body> keg, double seconds) {
  if (std::ranges::count(fuses, keg, &Fuse::keg) == 0) fuses.push_back({keg, seconds});
}

void Fight::blast(Vec2 at, int spared) {
  happenings.push_back({Kind::Blast, at});
  for (const BodyHit& near :
       world.overlapping(Circle{at, blastRadius - hullRadius}, {.mask = LooseLayer | FighterLayer})) {
    Body& body = *world.bodies.find(near.body);
    const Vec2 push = normalized(body.position - at + Vec2{0, -12}) * 900;
    if (body.tag == Hull && fighters[seatOf(*this, near.body)].flying()) {
      if (seatOf(*this, near.body) != spared) hurt(seatOf(*this, near.body), push);
      continue;
    }
    body.velocity += push * std::min(1.0, 3 / body.mass);
    body.spin += push.x / 120;
    if (body.tag == Keg) light(near.body, 0.25);
  }
}

/// That seat's ball has met `target`. `away` points from the target to the ball.
void Fight::strike(int seat, Handle<Body> target, const Collision& hit, Vec2 away) {
  Fighter& fighter = fighters[seat];
  const int thing = world.bodies.find(target)->tag;
  const bool thrown = fighter.swing == Swing::Thrown;
  if (thing == Flail && fighter.deadly) happenings.push_back({Kind::Clash, hit.point, seat});
  if (thing != Flail && hit.speed > 160)
    happenings.push_back({Kind::Knock, hit.point, seat, clamp(hit.speed / 1000, 0, 1)});
  // A whirling ball rebounds, and goes on the other way round.
  if (thing <= Bumper || thing == Flail)
    fighter.turn = cross(ballOf(seat).position - hullOf(seat).position, away) < 0 ? -1 : 1;
  if (!fighter.deadly) return;

  if (thing == Hull) hurt(seatOf(*this, target), -away * (thrown ? 950 : 750));
  if (thing == Keg) light(target, 0.7);
  if (thing == Crate && thrown && std::exchange(world.bodies.find(target)->alive, false))
    happenings.push_back({Kind::Smash, world.bodies.find(target)->position});
  if (thrown && fighter.gift == Gift::Bomb) {
    fighter.gift = Gift::None;
    blast(hit.point, seat);
  }
  if (thrown && (hit.speed > 300 || thing >= Hull)) reelIn(fighter);
}

/// What `one` does to `other`, or suffers from it. `away` points from the other to the one.
void Fight::meet(Handle<Body> one, Handle<Body> other, const Collision& hit, Vec2 away) {
  Body* const body = world.bodies.find(one);
  if (!body || !world.bodies.find(other)) return;
  const int thing = world.bodies.find(other)->tag;
  if (thing == Bumper) {
    body->velocity += away * std::max(0.0, 850 - dot(body->velocity, away));
    happenings.push_back({Kind::Bounce, hit.point});
  }
  if (body->tag == Flail) strike(seatOf(*this, one), other, hit, away);
  if (body->tag == Hull && hit.speed > 220 && thing <= Sail)
    happenings.push_back({Kind::Knock, hit.point, seatOf(*this, one), 0.2});
  if (thing != Saw) return;
  if (body->tag == Hull) hurt(seatOf(*this, one), away * 800);
  if (body->tag == Keg) light(one, 0.1);
  if (body->tag == Crate && std::exchange(body->alive, false)) happenings.push_back({Kind::Smash, body->position});
}

/// Fuses, and lava.
void Fight::burn(double dt) {
  for (int seat = 0; seat < seatCount; ++seat) {
    if (fighters[seat].flying() && hullOf(seat).position.y + hullRadius / 2 > lava) hurt(seat, {0, -1100});
  }
  if (lava < room.bottom()) {
    const Rect molten{room.x, lava + 15, room.width, room.height};
    for (const BodyHit& sunk : world.overlapping(molten, {.mask = LooseLayer})) {
      if (sunk.tag == Keg) light(sunk.body, 0.5);
    }
  }

  std::vector<Vec2> blasts;
  for (Fuse& fuse : fuses) {
    fuse.left -= dt;
    if (fuse.left > 0) continue;
    blasts.push_back(world.bodies.find(fuse.keg)->position);
    world.bodies.remove(fuse.keg);
  }
  std::erase_if(fuses, [](const Fuse& fuse) { return fuse.left <= 0; });
  for (const Vec2 at : blasts) blast(at);
}

}  // namespace duel
