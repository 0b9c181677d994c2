// Weapons aim and strike by themselves.

#include "night.hpp"

namespace survivors {
namespace {

double mightOf(const Hero& hero) { return (1 + 0.15 * hero.rank(Gift::Might)) * tweak("damage", 1.0, 0.1, 5); }

Vec2 awayFrom(Vec2 center, const Enemy& enemy) { return normalized(enemy.body.position - center); }

}  // namespace

const Enemy* Night::nearestEnemy(Vec2 point, double range, std::span<const Enemy* const> but) {
  const Enemy* nearest = nullptr;
  double least = 0;
  // In a crowd, a small search finds one.
  for (const double radius : {range / 4, range}) {
    forEnemiesIn(point, radius, [&](const Enemy& enemy) {
      const Vec2 apart = enemy.body.position - point;
      if ((nearest && dot(apart, apart) >= least) || std::ranges::count(but, &enemy) > 0) return;
      nearest = &enemy;
      least = dot(apart, apart);
    });
    if (nearest) break;
  }
  return nearest;
}

void Night::useWeapons(Hero& hero, double dt) {
  const double haste = 1 + 0.11 * hero.rank(Gift::Hourglass);
  for (int weapon = 0; weapon < weaponCount; ++weapon) {
    if (hero.ranks[weapon] == 0) continue;
    hero.waits[weapon] -= haste * dt;
    if (hero.waits[weapon] <= 0) hero.waits[weapon] = use(static_cast<Gift>(weapon), hero);
  }
  hero.wispAngle = wrapAngle(hero.wispAngle + 2.8 * haste * dt);
  for (int wisp = 0; wisp < hero.wispCount(); ++wisp) {
    forEnemiesIn(hero.body.position + hero.wispOffset(wisp), 6, [&](Enemy& enemy) {
      if (enemy.grazed > 0) return;
      enemy.grazed = 0.35;
      const double damage = (6 + 4 * hero.rank(Gift::Wisps)) * mightOf(hero);
      strike(enemy, hero.seat, damage, awayFrom(hero.body.position, enemy) * 110);
    });
  }
}

/// Returns the seconds until it may be used again.
double Night::use(Gift weapon, Hero& hero) {
  const int rank = hero.rank(weapon);
  const Vec2 from = hero.body.position;
  const double sweep = (40 + 5 * rank) * hero.reach();
  const Enemy* target = nearestEnemy(from, weapon == Gift::Scythe ? sweep : 150);
  if (!target) return 0.1;
  const Enemy* king = lich();
  if (king && weapon != Gift::Scythe && within(king->body.position, from, 150)) target = king;
  const Vec2 aim = target->body.position == from ? hero.facing : awayFrom(from, *target);
  const auto attack = [&](AttackKind kind, double radius, double damage, double duration) {
    return Attack{kind, hero.seat, from, {}, aim, radius, damage * mightOf(hero), duration};
  };

  switch (weapon) {
    case Gift::Ember:
      for (int index = 0; index < rank; ++index) {
        Attack ember = attack(AttackKind::Ember, 4, 11 + 3 * rank, 0.9 * hero.reach());
        ember.velocity = rotated(aim, 0.15 * (index - (rank - 1) / 2.0)) * 230;
        ember.hitsLeft = 1 + rank;
        launch(ember);
      }
      return 0.75;
    case Gift::Scythe:
      for (int side = 0; side < (rank < 3 ? 1 : 2); ++side) {
        Attack slash = attack(AttackKind::Slash, sweep, 9 + 7 * rank, 0.22);
        if (side == 1) slash.aim = -aim;
        launch(slash);
      }
      return 1.15;
    case Gift::Storm: callStorm(hero, target->body.position, (7 + 8 * rank) * mightOf(hero)); return 1.4;
    case Gift::Flask:
      for (int index = 0; index < 1 + rank / 3; ++index) {
        Attack flask = attack(AttackKind::Flask, (18 + 3 * rank) * hero.reach(), 4 + 2 * rank, 0.5);
        const double range = std::max(45.0, distance(from, target->body.position));
        flask.velocity = rotated(aim, 2.1 * index) * (range / flask.duration);
        launch(flask);
      }
      return 2.3;
    case Gift::Bell:
      launch(attack(AttackKind::Toll, (56 + 9 * rank) * hero.reach(), 5 + 5 * rank, 0.5));
      return 3.4 - 0.15 * rank;
    default: return 60;  // Wisps never stop.
  }
}

void Night::callStorm(const Hero& hero, Vec2 first, double damage) {
  std::vector<const Enemy*> struck;
  Vec2 from = first + Vec2{18, -190};
  for (int leap = 0; leap < 4 * hero.rank(Gift::Storm); ++leap) {
    // It passes over those at its feet, so that it travels.
    const Vec2 onward = leap == 0 ? first : from + random.direction() * 24;
    const Enemy* next = nearestEnemy(onward, 60 * hero.reach(), struck);
    if (!next) return;
    struck.push_back(next);
    strike(enemies[next - enemies.data()], hero.seat, damage, {});
    launch({.kind = AttackKind::Bolt, .position = next->body.position, .aim = from, .duration = 0.22});
    from = next->body.position;
  }
}

void Night::launch(Attack attack) {
  attack.id = ++attacksMade;
  attacks.push_back(attack);
  // Several of a kind at once make one sound.
  const int kind = static_cast<int>(attack.kind);
  const auto isAlike = [&](const Happening& other) { return other.event == Event::Attack && other.what == kind; };
  if (std::ranges::none_of(happenings, isAlike))
    happenings.push_back({Event::Attack, attack.position, kind, attack.seat});
}

void Night::moveAttacks(double dt) {
  // An attack may launch more, which begin on the next step.
  const int count = static_cast<int>(attacks.size());
  for (int index = 0; index < count; ++index) {
    Attack attack = attacks[index];
    attack.position += attack.velocity * dt;
    land(attack, dt);
    attack.age += dt;
    attacks[index] = attack;
  }
  std::erase_if(attacks, [](const Attack& attack) { return attack.age >= attack.duration; });
}

void Night::land(Attack& attack, double dt) {
  const Vec2 at = attack.position;
  switch (attack.kind) {
    case AttackKind::Ember:
      return forEnemiesIn(at, attack.radius, [&](Enemy& enemy) {
        if (attack.hitsLeft <= 0 || enemy.lastEmber >= attack.id) return;
        enemy.lastEmber = attack.id;
        strike(enemy, attack.seat, attack.damage, attack.velocity * 0.4);
        if (--attack.hitsLeft == 0) attack.age = attack.duration;
      });
    case AttackKind::Slash:
    case AttackKind::Blast:
      if (attack.age > 0) return;
      return forEnemiesIn(at, attack.radius, [&](Enemy& enemy) {
        const Vec2 away = awayFrom(at, enemy);
        if (dot(away, attack.aim) > -0.1) strike(enemy, attack.seat, attack.damage, away * 150);
      });
    case AttackKind::Flask:
      if (attack.age + dt < attack.duration) return;
      return launch({AttackKind::Fire, attack.seat, at, {}, {}, attack.radius, attack.damage, 2.8});
    case AttackKind::Fire:
      if (wrap(attack.age, 0, 0.4) >= dt) return;
      return forEnemiesIn(at, attack.radius, [&](Enemy& enemy) { strike(enemy, attack.seat, attack.damage, {}); });
    case AttackKind::Toll:
      return forEnemiesIn(at, attack.spread(), [&](Enemy& enemy) {
        if (enemy.lastToll >= attack.id) return;
        enemy.lastToll = attack.id;
        strike(enemy, attack.seat, attack.damage, awayFrom(at, enemy) * 300);
      });
    case AttackKind::Curse:
      if (Hero* hero = nearestHero(at); hero && within(hero->body.position, at, attack.radius + hero->body.radius))
        hurt(*hero, attack.damage);
      return;
    case AttackKind::Bolt: return;
  }
}

void Night::strike(Enemy& enemy, int seat, double damage, Vec2 knock) {
  const bool critical = random.chance(0.06);
  const double dealt = std::round(damage * random.between(0.9, 1.1) * (critical ? 2.5 : 1));
  enemy.health -= dealt;
  enemy.flash = 0.14;
  enemy.knock += knock / std::max(1.0, std::sqrt(enemy.body.mass));
  happenings.push_back({critical ? Event::Crit : Event::Hit, enemy.body.position, static_cast<int>(dealt), seat});
  if (enemy.health > 0) return;
  if (Hero* hero = heroAt(seat)) ++hero->kills;
  if (enemy.breed == Breed::Pumpkin)
    launch({AttackKind::Blast, seat, enemy.body.position, {}, {}, 20, 12 + time / 20, 0.3});
}

}  // namespace survivors
