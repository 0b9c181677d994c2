// A player for tests, recordings and benchmarks.

#include "night.hpp"

namespace survivors {
namespace {

/// How much it would rather not be at `place`.
double dangerAt(const Night& night, Vec2 place) {
  double danger = 0;
  const auto fear = [&](Vec2 threat, double weight) {
    const Vec2 apart = threat - place;
    danger += weight * std::max(0.0, 400 / (dot(apart, apart) + 100) - 0.2);
  };
  for (const Enemy& enemy : night.enemies) fear(enemy.body.position, enemy.breed >= Breed::Ogre ? 5 : 1);
  for (const Attack& attack : night.attacks) {
    if (attack.kind == AttackKind::Curse) fear(attack.position + attack.velocity * 0.25, 4);
  }
  return danger;
}

Vec2 goalOf(const Night& night, const Hero& hero, const Graveyard& yard) {
  Vec2 goal = yard.start;
  double best = 0;
  const auto want = [&](Vec2 place, double worth) {
    const double appeal = worth / (30 + distance(place, hero.body.position));
    if (appeal <= best || yard.walls.raycast(hero.body.position, place)) return;
    best = appeal;
    goal = place;
  };
  const double hunger = 1 - hero.health / hero.fullHealth();
  for (const Pickup& pickup : night.pickups) {
    const double gemWorth = std::sqrt(pickup.worth);
    want(pickup.position, pickup.loot == Loot::Gem ? gemWorth : pickup.loot == Loot::Bread ? 30 * hunger : 12);
  }
  for (const Brazier& brazier : night.braziers) want(brazier.position, 14 * hunger);
  for (const Hero& other : night.heroes) {
    if (other.present && !other.standing()) want(other.body.position, 60);
  }
  if (const Enemy* lich = night.lich()) want(lich->body.position, 8);
  return goal;
}

}  // namespace

Orders autopilot(const Night& night, const Hero& hero, const Graveyard& yard) {
  const Vec2 at = hero.body.position;
  const Vec2 wanted = normalized(goalOf(night, hero, yard) - at);
  const double dangerHere = dangerAt(night, at);
  Orders orders{.dash = dangerHere > 7};
  double least = dangerHere;
  for (int index = 0; index < 8; ++index) {
    const Vec2 way = fromPolar(tau * index / 8);
    if (yard.walls.overlaps(yard.walls.cellBounds(yard.walls.cellAt(at + way * 12)))) continue;
    const double cost = dangerAt(night, at + way * 18) - 0.7 * dot(way, wanted) - 0.1 * dot(way, hero.facing);
    if (cost >= least) continue;
    least = cost;
    orders.move = way;
  }
  return orders;
}

int favouriteCard(const Hero& hero) {
  // Weapons come first, as they do among the gifts.
  return static_cast<int>(std::ranges::min_element(hero.offer) - hero.offer.begin());
}

}  // namespace survivors
