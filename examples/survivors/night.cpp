// The heroes, what they pick up, and the cards that they earn.

#include "night.hpp"

namespace survivors {

Night Night::atDusk(const Graveyard& yard, Random random) {
  Night night{.random = random};
  for (const Vec2 place : yard.braziers) night.braziers.push_back({place, within(place, yard.start, 80) ? 30.0 : 0.0});
  return night;
}

void Night::join(int seat, int character, const Graveyard& yard) {
  const Hero* friendly = nearestHero(yard.start);
  const Vec2 place = friendly ? friendly->body.position : yard.start;
  if (!heroAt(seat)) {
    Hero& hero = heroes.emplace_back(Hero{.seat = seat, .character = character, .owed = level - 1});
    hero.body.position = place;
    hero.ranks[static_cast<int>(characters[character].weapon)] = 1;
    deal(hero);
  }
  Hero& hero = *heroAt(seat);
  if (!hero.present) hero.body.position = place;
  hero.present = true;
}

void Night::skipTo(double seconds, const Graveyard& yard) {
  time = seconds;
  const int levels = static_cast<int>(seconds / 12);
  level += levels;
  for (Hero& hero : heroes) {
    hero.owed += levels;
    deal(hero);
    while (!hero.offer.empty()) choose(hero, hero.offer[favouriteCard(hero)]);
  }
  findWays(yard);
  for (int count = 0; count < hordeSize(); ++count) raiseOne(yard);
  happenings.clear();
}

Hero* Night::heroAt(int seat) {
  const auto found = std::ranges::find(heroes, seat, &Hero::seat);
  return found == heroes.end() ? nullptr : &*found;
}

const Hero* Night::heroAt(int seat) const {
  const auto found = std::ranges::find(heroes, seat, &Hero::seat);
  return found == heroes.end() ? nullptr : &*found;
}

Hero* Night::nearestHero(Vec2 point) {
  Hero* nearest = nullptr;
  double least = 0;
  for (Hero& hero : heroes) {
    const Vec2 apart = hero.body.position - point;
    if (!hero.standing() || (nearest && dot(apart, apart) >= least)) continue;
    nearest = &hero;
    least = dot(apart, apart);
  }
  return nearest;
}

const Enemy* Night::lich() const {
  if (lichHealth == 0) return nullptr;
  const auto found = std::ranges::find(enemies, Breed::Lich, &Enemy::breed);
  return found == enemies.end() ? nullptr : &*found;
}

int Night::partySize() const { return std::max(1, static_cast<int>(std::ranges::count(heroes, true, &Hero::present))); }

int Night::experienceNeeded() const { return (20 + 25 * level + 5 * level * level) * (partySize() + 1) / 20 + 1; }

bool Night::choosing() const {
  return outcome == Outcome::Open &&
         std::ranges::any_of(heroes, [](const Hero& hero) { return hero.present && !hero.offer.empty(); });
}

bool Night::makesSense() const {
  const auto upTo = [](auto value, auto last) { return value >= decltype(value){} && value <= last; };
  const auto isHero = [&](const Hero& hero) {
    return upTo(hero.seat, seatCount - 1) && upTo(hero.character, seatCount - 1) && upTo(hero.owed, 9999) &&
           std::ranges::all_of(hero.ranks, [&](int rank) { return upTo(rank, topRank); }) &&
           std::ranges::all_of(hero.offer, [&](Gift gift) { return upTo(gift, Gift::Bread); });
  };
  return upTo(time, 1e6) && upTo(level, 9999) && upTo(spawnsDue, 1.0) && nearby.size() == 0 && happenings.empty() &&
         std::ranges::all_of(heroes, isHero) &&
         std::ranges::all_of(enemies, [&](const Enemy& enemy) { return upTo(enemy.breed, Breed::Lich); });
}

void Night::update(const std::array<Orders, seatCount>& orders, const Graveyard& yard, double dt) {
  if (choosing()) return;
  if (outcome == Outcome::Open) {
    raiseHorde(yard, dt);
    time += dt;
  } else {
    sinceEnd += dt;
  }
  moveHeroes(orders, yard, dt);
  if (ticks++ % 15 == 0) findWays(yard);
  moveHorde(yard, dt);

  for (int index = 0; index < std::ssize(enemies); ++index) {
    const CrowdBody& body = enemies[index].body;
    nearby.insert(index, Rect::fromCenter(body.position, {2 * body.radius, 2 * body.radius}));
  }
  for (Hero& hero : heroes) {
    if (hero.standing()) useWeapons(hero, dt);
  }
  tendBraziers(dt);
  moveAttacks(dt);
  nearby.clear();

  buryDead();
  gather(dt);
  const bool anyFell = std::ranges::any_of(heroes, &Hero::present) && !nearestHero({});
  if (outcome == Outcome::Open && anyFell) outcome = Outcome::Lost;
}

void Night::moveHeroes(const std::array<Orders, seatCount>& orders, const Graveyard& yard, double dt) {
  for (Hero& hero : heroes) {
    hero.body.velocity = {};
    hero.shielded = std::max(0.0, hero.shielded - dt);
    hero.hurt = std::max(0.0, hero.hurt - dt);
    hero.sinceDash += dt;
    if (!hero.present) continue;
    if (!hero.standing()) {
      const Hero* helper = nearestHero(hero.body.position);
      const bool helped = outcome == Outcome::Won || (helper && within(helper->body.position, hero.body.position, 30));
      hero.revival = moveToward(hero.revival, helped ? 1 : 0, dt / 2);
      if (hero.revival < 1) continue;
      hero.health = hero.fullHealth() / 2;
      hero.shielded = 2.5;
      hero.revival = 0;
      happenings.push_back({Event::Rise, hero.body.position, 0, hero.seat});
    }
    const Orders& told = orders[hero.seat];
    if (told.move != Vec2{} && !hero.dashing()) hero.facing = normalized(told.move);
    if (told.dash && hero.sinceDash >= hero.dashWait()) {
      hero.sinceDash = 0;
      hero.shielded = std::max(hero.shielded, 0.4);
      happenings.push_back({Event::Dash, hero.body.position, 0, hero.seat});
    }
    const double speed = tweak("hero speed", 72.0, 20, 200) * (1 + 0.08 * hero.rank(Gift::Boots));
    hero.body.velocity = hero.dashing() ? hero.facing * (4 * speed) : told.move * (hero.hurt > 0 ? 0.6 * speed : speed);
    hero.health = std::min(hero.fullHealth(), hero.health + 0.3 * hero.rank(Gift::Heart) * dt);
  }
  moveCrowd(heroes, &Hero::body, yard.walls, dt);
}

/// Lighting one blasts the dead around it. It then warms those who stay, until it burns out.
void Night::tendBraziers(double dt) {
  for (Brazier& brazier : braziers) {
    brazier.fuel = std::max(0.0, brazier.fuel - dt);
    const Hero* keeper = nearestHero(brazier.position);
    const bool tended = brazier.fuel == 0 && keeper && within(keeper->body.position, brazier.position, 26);
    brazier.kindling = moveToward(brazier.kindling, tended ? 1 : 0, dt);
    if (brazier.kindling == 1) {
      brazier = {brazier.position, 45};
      launch({.kind = AttackKind::Toll,
              .seat = keeper->seat,
              .position = brazier.position,
              .radius = 170,
              .damage = 30 + time / 4,
              .duration = 0.8});
      happenings.push_back({Event::Kindle, brazier.position});
    }
    for (Hero& hero : heroes) {
      if (brazier.fuel > 0 && hero.standing() && ticks % 60 == 0 && within(hero.body.position, brazier.position, 60))
        heal(hero, 2);
    }
  }
}

void Night::hurt(Hero& hero, double damage) {
  if (hero.shielded > 0 || outcome != Outcome::Open) return;
  hero.health = std::max(0.0, hero.health - damage);
  hero.shielded = 0.45;
  hero.hurt = 0.25;
  happenings.push_back(
      {hero.health > 0 ? Event::Hurt : Event::Fall, hero.body.position, static_cast<int>(damage), hero.seat});
}

void Night::heal(Hero& hero, double amount) {
  const double healed = std::min(amount, hero.fullHealth() - hero.health);
  if (!hero.standing() || healed < 1) return;
  hero.health += healed;
  happenings.push_back({Event::Heal, hero.body.position, static_cast<int>(healed), hero.seat});
}

void Night::drop(const Enemy& enemy) {
  constexpr int mostPickups = 300;
  const Vec2 at = enemy.body.position;
  const double luck = random.unit() * (1 + time / 45);
  if (enemy.breed == Breed::Ogre) {
    pickups.push_back({Loot::Chest, at});
  } else if (luck < 0.012 && std::ssize(pickups) < mostPickups + 30) {
    pickups.push_back({luck < 0.004 ? Loot::Magnet : Loot::Bread, at});
  }
  const int worth = infoOf(enemy.breed).worth;
  // Gems that lie together become one, which keeps their number down and loses nothing.
  Pickup* nearest = nullptr;
  double least = std::ssize(pickups) < mostPickups ? 10 * 10 : 1e12;
  for (Pickup& pickup : pickups) {
    const Vec2 apart = pickup.position - at;
    if (pickup.loot != Loot::Gem || dot(apart, apart) >= least) continue;
    nearest = &pickup;
    least = dot(apart, apart);
  }
  if (nearest) {
    nearest->worth += worth;
  } else {
    pickups.push_back({Loot::Gem, at, worth});
  }
}

void Night::gather(double dt) {
  for (Pickup& pickup : pickups) {
    pickup.age += dt;
    Hero* hero = nearestHero(pickup.position);
    if (!hero || pickup.age < 0.25) continue;
    const double pull = pickup.loot == Loot::Gem ? 38 + 20 * hero->rank(Gift::Lodestone) : 18;
    if (pickup.speed == 0 && !within(pickup.position, hero->body.position, pull)) continue;
    pickup.speed += 520 * dt;
    const Vec2 way = hero->body.position - pickup.position;
    pickup.position += normalized(way) * (pickup.speed * dt);
    if (length(way) > 5 + pickup.speed * dt) continue;
    collect(*hero, pickup);
    pickup.age = -1;
  }
  std::erase_if(pickups, [](const Pickup& pickup) { return pickup.age < 0; });

  if (experience < experienceNeeded() || outcome != Outcome::Open) return;
  experience -= experienceNeeded();
  ++level;
  for (Hero& hero : heroes) {
    ++hero.owed;
    deal(hero);
    if (hero.present) happenings.push_back({Event::Level, hero.body.position, level, hero.seat});
  }
}

void Night::collect(Hero& hero, const Pickup& pickup) {
  experience += pickup.worth;
  if (pickup.loot == Loot::Bread) heal(hero, 30);
  if (pickup.loot == Loot::Magnet) {
    for (Pickup& other : pickups) {
      if (other.loot == Loot::Gem) other.speed = std::max(other.speed, 1.0);
    }
  }
  if (pickup.loot == Loot::Chest) {
    for (Hero& each : heroes) {
      ++each.owed;
      deal(each);
    }
  }
  happenings.push_back({pickup.loot == Loot::Gem ? Event::Gem : Event::Chest, pickup.position, 0, hero.seat});
}

void Night::deal(Hero& hero) {
  if (hero.owed == 0 || !hero.offer.empty()) return;
  for (int index = 0; index < giftCount; ++index) {
    const std::span alike = std::span(hero.ranks).subspan(index < weaponCount ? 0 : weaponCount, weaponCount);
    const bool hasRoom = std::ranges::count_if(alike, [](int rank) { return rank > 0; }) < slotsOfEachKind;
    if (hero.ranks[index] < topRank && (hero.ranks[index] > 0 || hasRoom))
      hero.offer.push_back(static_cast<Gift>(index));
  }
  if (hero.offer.empty()) {
    // There is nothing to choose, so the game need not stop.
    heal(hero, 10);
    hero.owed = 0;
    return;
  }
  random.shuffle(hero.offer);
  if (hero.offer.size() < 3) hero.offer.push_back(Gift::Bread);
  if (hero.offer.size() > 3) hero.offer.resize(3);
}

void Night::choose(Hero& hero, Gift gift) {
  if (gift != Gift::Bread) ++hero.ranks[static_cast<int>(gift)];
  if (gift == Gift::Bread || gift == Gift::Heart) heal(hero, gift == Gift::Bread ? 40 : 25);
  hero.shielded = std::max(hero.shielded, 0.6);
  hero.offer.clear();
  hero.owed = std::max(0, hero.owed - 1);
  deal(hero);
}

}  // namespace survivors
