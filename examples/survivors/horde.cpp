// When the dead rise, and how they move.

#include "night.hpp"

namespace survivors {
namespace {

/// One minute of the night.
struct Wave {
  double size;  ///< The horde is made up to this many,
  double rate;  ///< by this many a second.
  double toughness;
  std::array<Breed, 5> mix;
  Breed ring;  ///< What closes in from all sides as the minute begins.
};

using enum Breed;
constexpr Wave waves[] = {
    {30, 1.6, 1, {Skeleton, Skeleton, Skeleton, Bat, Bat}, Bat},
    {90, 4, 1.2, {Skeleton, Skeleton, Ghoul, Bat, Bat}, Bat},
    {200, 8, 1.6, {Skeleton, Skeleton, Ghoul, Ghost, Bat}, Skeleton},
    {360, 13, 2.2, {Skeleton, Pumpkin, Ghoul, Ghost, Skeleton}, Ghost},
    {560, 20, 3.2, {Hound, Skeleton, Ghoul, Bat, Skeleton}, Pumpkin},
    {850, 29, 4.5, {Ghost, Ghost, Ghoul, Pumpkin, Skeleton}, Hound},
    {1200, 40, 6, {Skeleton, Skeleton, Ghoul, Ghoul, Bat}, Ghoul},
    {1700, 62, 8, {Skeleton, Hound, Ghoul, Ghost, Pumpkin}, Bat},
    {mostEnemies, 100, 10, {Skeleton, Skeleton, Ghoul, Ghost, Bat}, Pumpkin},
    {mostEnemies, 90, 10, {Skeleton, Skeleton, Skeleton, Ghoul, Ghost}, Ghost},
};

const Wave& waveAt(double time) { return waves[static_cast<int>(std::min(time, lichTime) / 60)]; }

double curve(double Wave::* number, double time) {
  return lerp(waveAt(time).*number, waveAt(time + 60).*number, wrap(time, 0, 60) / 60);
}

/// A little more than the screen.
constexpr Vec2 sight{680, 410};

}  // namespace

Night Night::vigil(const Graveyard& yard) {
  Night night = atDusk(yard, Random(3));
  const Vec2 fire = night.braziers.empty() ? yard.start : night.braziers.front().position;
  constexpr Vec2 seats[] = {{-22, 14}, {-36, -4}, {22, 14}, {36, -4}};
  for (int seat = 0; seat < seatCount; ++seat) {
    night.join(seat, seat, yard);
    night.heroes[seat].body.position = fire + seats[seat];
    night.heroes[seat].facing = normalized(-seats[seat]);
  }
  for (int count = 0; count < 240; ++count) {
    const Vec2 way = night.random.direction();
    const Vec2 place = fire + way * night.random.between(170, 360);
    if (!yard.walls.overlaps(Rect::fromCenter(place, {16, 16}))) night.spawn(static_cast<Breed>(count % 6), place);
    if (!night.enemies.empty()) night.enemies.back().age = 1 + night.random.unit();
  }
  return night;
}

void Night::keepVigil(const Graveyard& yard, double dt) {
  for (Enemy& enemy : enemies) {
    const Vec2 inward = heroes[0].body.position - enemy.body.position;
    const double approach = clamp((length(inward) - 235) / 200, -1, 1);
    const Vec2 way = normalized(inward);
    enemy.body.velocity = (perpendicular(way) * (enemy.pace - 1) * 4 + way * approach) * 12;
    enemy.facesLeft = inward.x < 0;
    enemy.age += dt;
  }
  moveCrowd(enemies, &Enemy::body, yard.walls, dt);
}

int Night::hordeSize() const {
  return static_cast<int>(std::min<double>(mostEnemies, curve(&Wave::size, time) * (partySize() + 1) / 2));
}

void Night::spawn(Breed breed, Vec2 at) {
  const BreedInfo& info = infoOf(breed);
  const double toughness = breed == Lich ? 1 : curve(&Wave::toughness, time);
  const double party = breed >= Ogre ? partySize() : (partySize() + 5) / 6.0;
  enemies.push_back({.breed = breed,
                     .body = {.position = at, .radius = info.radius, .mass = info.mass, .passesWalls = info.flies},
                     .health = info.health * toughness * party,
                     .pace = random.between(0.85, 1.15)});
}

std::optional<Vec2> Night::placeOutOfSight(const Graveyard& yard) {
  if (heroes.empty()) return std::nullopt;
  for (int attempt = 0; attempt < 12; ++attempt) {
    const Hero& near = random.pick(heroes);
    const Vec2 way = random.direction();
    const double edge = 0.5 / std::max(std::abs(way.x) / sight.x, std::abs(way.y) / sight.y);
    const Vec2 place = near.body.position + way * (edge + random.between(1, 50));
    const GridCell cell = yard.walls.cellAt(place);
    const auto sees = [&](const Hero& hero) {
      return hero.present && Rect::fromCenter(hero.body.position, sight).contains(place);
    };
    if (near.present && yard.walls.kindAt(cell) == 0 && toHeroes.next(cell) && std::ranges::none_of(heroes, sees))
      return place;
  }
  return std::nullopt;
}

void Night::raiseOne(const Graveyard& yard) {
  if (const std::optional<Vec2> place = placeOutOfSight(yard)) spawn(random.pick(waveAt(time).mix), *place);
}

void Night::raiseHorde(const Graveyard& yard, double dt) {
  spawnsDue += curve(&Wave::rate, time) * (partySize() + 1) / 2 * tweak("spawn rate", 1.0, 0, 10) * dt;
  for (; spawnsDue >= 1; --spawnsDue) {
    if (std::ssize(enemies) < hordeSize()) raiseOne(yard);
  }
  const auto passes = [&](double offset) {
    return std::floor((time + offset) / 60) < std::floor((time + dt + offset) / 60);
  };
  if (passes(0) && time < lichTime - 30) surge(static_cast<int>((time + dt) / 60), yard);
  if (passes(30) && time > 60 && time < lichTime) {
    if (const std::optional<Vec2> place = placeOutOfSight(yard)) {
      spawn(Ogre, *place);
      happenings.push_back({Event::Ogre, *place});
    }
  }
  const Hero* hero = nearestHero(yard.start);
  if (time < lichTime || lichHealth > 0 || !hero) return;
  spawn(Lich, hero->body.position + Vec2{0, -110});
  lichHealth = enemies.back().health;
  happenings.push_back({Event::Lich, enemies.back().body.position});
}

void Night::surge(int minute, const Graveyard& yard) {
  const int count = 16 + 12 * minute;
  for (const Hero& hero : heroes) {
    for (int index = 0; index < count && hero.standing() && std::ssize(enemies) < mostEnemies; ++index) {
      const Vec2 place = hero.body.position + fromPolar(tau * index / count, 165);
      const GridCell cell = yard.walls.cellAt(place);
      if (yard.walls.kindAt(cell) == 0 && toHeroes.next(cell)) spawn(waves[minute].ring, place);
    }
  }
  happenings.push_back({Event::Surge, {}, minute});
}

void Night::findWays(const Graveyard& yard) {
  std::vector<GridCell> goals;
  for (const Hero& hero : heroes) {
    if (hero.standing()) goals.push_back(yard.walls.cellAt(hero.body.position));
  }
  toHeroes = FlowField(yard.walls, goals, {.maxCost = 42});
}

void Night::moveHorde(const Graveyard& yard, double dt) {
  const double knockLeft = perFrame(0.86, dt);
  for (Enemy& enemy : enemies) {
    const BreedInfo& info = infoOf(enemy.breed);
    CrowdBody& body = enemy.body;
    enemy.age += dt;
    enemy.flash = std::max(0.0, enemy.flash - dt);
    enemy.grazed = std::max(0.0, enemy.grazed - dt);
    enemy.knock = dot(enemy.knock, enemy.knock) > 1 ? enemy.knock * knockLeft : Vec2{};
    body.velocity = enemy.knock;
    Hero* hero = nearestHero(body.position);
    if (!hero || enemy.age < 0.5) continue;

    const Vec2 toHero = hero->body.position - body.position;
    const double gap = std::sqrt(dot(toHero, toHero));
    if (std::abs(toHero.x) > 4) enemy.facesLeft = toHero.x < 0;
    if (enemy.breed == Lich) castCurses(enemy, toHero, dt);
    if (gap < body.radius + hero->body.radius) {
      hurt(*hero, info.damage * (1 + time / 600));
      continue;
    }
    if (gap > 520) {
      // Those who are left behind rise again ahead.
      body.position = placeOutOfSight(yard).value_or(body.position);
      continue;
    }
    Vec2 way = info.flies || gap < 28 ? Vec2{} : toHeroes.direction(body.position);
    // A grid has only eight ways. Leaning toward the hero keeps the horde from walking in columns.
    way = way == Vec2{} ? toHero / gap : way * 0.65 + toHero * (0.4 / gap);
    const double beat = wrap(enemy.age * enemy.pace, 0, 2.4);
    if (enemy.breed == Bat) way += perpendicular(way) * (std::abs(beat - 1.2) - 0.6);
    if (enemy.breed == Hound) way *= beat < 0.5 ? 2.6 : 0.75;
    if (enemy.breed == Lich && gap > 150) way *= 2.5;
    body.velocity += way * (info.speed * enemy.pace);
  }
  moveCrowd(enemies, &Enemy::body, yard.walls, dt);
}

/// Rings with gaps to slip through, and once it is wounded, aimed fans between them.
void Night::castCurses(Enemy& caster, Vec2 toHero, double dt) {
  constexpr double beatTime = 1.3;
  const int beat = static_cast<int>(caster.age / beatTime);
  if (beat == static_cast<int>((caster.age - dt) / beatTime)) return;
  const auto curse = [&](double angle, double speed) {
    launch({.kind = AttackKind::Curse,
            .position = caster.body.position,
            .velocity = fromPolar(angle, speed),
            .radius = 3,
            .damage = 18,
            .duration = 4.5});
  };
  if (beat % 2 == 0) {
    for (int index = 0; index < 18; ++index) curse(tau * index / 18 + beat, 70);
  } else if (caster.health < lichHealth / 2) {
    for (int index = -2; index <= 2; ++index) curse(angleOf(toHero) + 0.22 * index, 115);
  }
}

void Night::buryDead() {
  for (Enemy& enemy : enemies) {
    if (outcome == Outcome::Won && random.chance(sinceEnd / 90)) enemy.health = 0;
    if (enemy.health > 0) continue;
    happenings.push_back({Event::Kill, enemy.body.position, static_cast<int>(enemy.breed)});
    if (outcome != Outcome::Open) continue;
    if (enemy.breed == Lich) {
      outcome = Outcome::Won;
      attacks.clear();
    } else {
      drop(enemy);
    }
  }
  std::erase_if(enemies, [](const Enemy& enemy) { return enemy.health <= 0; });
}

}  // namespace survivors
