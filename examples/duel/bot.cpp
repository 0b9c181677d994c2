#include "fight.hpp"

namespace duel {
namespace {

/// Where it would go if nothing were in the way.
Vec2 wishOf(const Fight& fight, int seat, int rival, double circling) {
  const Fighter& fighter = fight.fighters[seat];
  const Vec2 at = fight.hullOf(seat).position;
  if (rival < 0) return normalized(room.center() - at) * 0.3 + perpendicular(normalized(room.center() - at));
  const Vec2 toRival = fight.hullOf(rival).position - at;
  if (fight.bubble.gift != Gift::None && distance(at, fight.bubble.at) < length(toRival))
    return normalized(fight.bubble.at - at);
  const double wantedGap = fighter.swing == Swing::Reeling ? 380 : 220;
  return normalized(toRival) * clamp((length(toRival) - wantedGap) / 90, -1, 1) +
         perpendicular(normalized(toRival)) * (0.6 * circling);
}

/// The one of a keyboard's eight directions that is nearest to `wish`, and safe.
Vec2 steer(const Fight& fight, int seat, Vec2 wish) {
  constexpr double lookAhead = 130;
  const Vec2 at = fight.hullOf(seat).position;
  Vec2 best;
  double bestMerit = -100;
  for (int eighth = 0; eighth < 8; ++eighth) {
    const Vec2 way = fromPolar(eighth * tau / 8);
    const Vec2 ahead = at + way * lookAhead;
    double merit = dot(way, normalized(wish)) - std::max(0.0, ahead.y + 50 - fight.lava) / 30;
    const auto blocked = fight.world.sweep(Circle{at, 18}, way * lookAhead, {.mask = WallLayer | SceneryLayer});
    if (blocked) merit -= 2.2 * (1 - blocked->hit.time);
    const auto shun = [&](Handle<Body> danger) {
      merit -= std::max(0.0, 170 - distance(ahead, fight.world.bodies.find(danger)->position)) / 50;
    };
    for (const Patrol& patrol : fight.patrols) shun(patrol.body);
    for (const Fuse& fuse : fight.fuses) shun(fuse.keg);
    if (merit <= bestMerit) continue;
    bestMerit = merit;
    best = way;
  }
  return best;
}

}  // namespace

Orders Bot::update(const Fight& fight, int seat, double dt, Random& random) {
  untilThought -= dt;
  if (untilThought > 0 || !fight.fighters[seat].flying()) return orders;
  untilThought = random.between(0.14, 0.3);
  if (random.chance(0.12)) circling = -circling;
  const int rival = fight.rivalOf(seat);
  orders.move = steer(fight, seat, wishOf(fight, seat, rival, circling)) * 0.85;
  if (rival < 0) return orders;

  const Fighter& fighter = fight.fighters[seat];
  const Vec2 at = fight.hullOf(seat).position;
  const Vec2 toRival = fight.hullOf(rival).position - at;
  if (fighter.swing != Swing::Whirling) {
    orders.whirl = length(toRival) < 520 && random.chance(0.5);
  } else if (length(toRival) < fighter.reach() && !fight.world.sweep(at, toRival, {.mask = SceneryLayer})) {
    orders.whirl = random.chance(0.55);
  }
  return orders;
}

}  // namespace duel
