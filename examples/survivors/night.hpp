#pragma once

// One run, from dusk to dawn. It knows nothing of screens, sound or input, and is saved whole.

#include "graveyard.hpp"

namespace survivors {

struct Orders {
  Vec2 move{};
  bool dash = false;
};

struct Hero {
  int seat = 0;
  int character = 0;
  bool present = true;  ///< One whose player has left waits outside the game.
  CrowdBody body{.radius = 5};
  Vec2 facing{1, 0};
  double health = 100;
  double shielded = 0;  ///< Seconds for which nothing hurts.
  double hurt = 0;      ///< Seconds for which the latest blow still shows.
  double sinceDash = 9;
  double revival = 0;  ///< From 0 to 1, while a friend stands by the grave.
  double wispAngle = 0;
  std::array<int, giftCount> ranks{};
  std::array<double, weaponCount> waits{};  ///< Seconds until each weapon strikes.
  int owed = 0;                             ///< Cards still to choose.
  std::vector<Gift> offer{};
  int kills = 0;

  int rank(Gift gift) const { return gift == Gift::Bread ? 0 : ranks[static_cast<int>(gift)]; }
  bool standing() const { return present && health > 0; }
  bool dashing() const { return sinceDash < 0.18; }
  double fullHealth() const { return 100 + 25 * rank(Gift::Heart); }
  double dashWait() const { return 2.2 - 0.2 * rank(Gift::Boots); }
  double reach() const { return 1 + 0.08 * rank(Gift::Oil); }
  int wispCount() const { return rank(Gift::Wisps) > 0 ? rank(Gift::Wisps) + 1 : 0; }
  /// From the hero's feet.
  Vec2 wispOffset(int index) const {
    return fromPolar(wispAngle + tau * index / wispCount(), (32 + 3 * rank(Gift::Wisps)) * reach());
  }
};

struct Enemy {
  Breed breed = Breed::Bat;
  CrowdBody body{};
  double health = 1;
  double age = 0;
  double pace = 1;  ///< Each is a little quicker or slower than its kind.
  Vec2 knock{};     ///< The velocity that blows have given it.
  double flash = 0;
  double grazed = 0;  ///< Seconds until a wisp can hurt it again.
  int lastEmber = 0;  ///< The ids of attacks that must not hit it twice.
  int lastToll = 0;
  bool facesLeft = false;
};

enum class AttackKind { Ember, Slash, Bolt, Flask, Fire, Toll, Blast, Curse };

struct Attack {
  AttackKind kind = AttackKind::Ember;
  int seat = 0;
  Vec2 position{};
  Vec2 velocity{};
  Vec2 aim{};  ///< The way that a slash faces, or where a bolt comes from.
  double radius = 0;
  double damage = 0;
  double duration = 0;
  int hitsLeft = 0;
  double age = 0;
  int id = 0;

  /// Of a toll, which spreads quickly at first.
  double spread() const { return radius * (1 - (1 - age / duration) * (1 - age / duration)); }
};

enum class Loot { Gem, Bread, Magnet, Chest };

struct Pickup {
  Loot loot = Loot::Gem;
  Vec2 position{};
  int worth = 0;
  double age = 0;
  double speed = 0;  ///< Above 0 once it is flying to a hero.
};

struct Brazier {
  Vec2 position{};
  double fuel = 0;      ///< Seconds.
  double kindling = 0;  ///< From 0 to 1, while a hero stands by.
};

enum class Event {
  Hit,
  Crit,
  Kill,
  Hurt,
  Heal,
  Fall,
  Rise,
  Dash,
  Gem,
  Chest,
  Level,
  Kindle,
  Attack,
  Surge,
  Ogre,
  Lich
};

/// Something to show or to sound.
struct Happening {
  Event event = Event::Hit;
  Vec2 at{};
  int what = 0;  ///< An amount, a `Breed` or an `AttackKind`.
  int seat = 0;
};

enum class Outcome { Open, Lost, Won };

struct Night {
  Random random{};
  double time = 0;
  int ticks = 0;
  Outcome outcome = Outcome::Open;
  double sinceEnd = 0;
  std::vector<Hero> heroes{};
  std::vector<Enemy> enemies{};
  std::vector<Attack> attacks{};
  std::vector<Pickup> pickups{};
  std::vector<Brazier> braziers{};
  FlowField toHeroes{};
  SpatialHash nearby{32};  ///< The enemies, by index. It is empty between steps.
  int level = 1;
  int experience = 0;
  double spawnsDue = 0;
  int attacksMade = 0;
  double lichHealth = 0;  ///< At its fullest; 0 until it has come.
  std::vector<Happening> happenings{};

  static Night atDusk(const Graveyard& yard, Random random);
  /// The title's picture: four by the fire, and eyes in the dark.
  static Night vigil(const Graveyard& yard);

  /// Brings in the seat's hero, or a new one who is owed the cards that the others have had.
  void join(int seat, int character, const Graveyard& yard);
  /// Goes on to a later hour, with the cards and the horde that it would have brought.
  void skipTo(double seconds, const Graveyard& yard);
  void update(const std::array<Orders, seatCount>& orders, const Graveyard& yard, double dt);
  void keepVigil(const Graveyard& yard, double dt);
  void choose(Hero& hero, Gift gift);

  Hero* heroAt(int seat);
  const Hero* heroAt(int seat) const;
  /// Of those who stand; null if none does.
  Hero* nearestHero(Vec2 point);
  const Enemy* lich() const;
  int partySize() const;
  int experienceNeeded() const;
  /// Whether time stands still for somebody to choose a card.
  bool choosing() const;
  /// False for a save that has been edited into nonsense.
  bool makesSense() const;

  // night.cpp
  void moveHeroes(const std::array<Orders, seatCount>& orders, const Graveyard& yard, double dt);
  void tendBraziers(double dt);
  void gather(double dt);
  void collect(Hero& hero, const Pickup& pickup);
  void drop(const Enemy& enemy);
  void deal(Hero& hero);
  void hurt(Hero& hero, double damage);
  void heal(Hero& hero, double amount);

  // horde.cpp
  int hordeSize() const;
  void raiseHorde(const Graveyard& yard, double dt);
  void raiseOne(const Graveyard& yard);
  void surge(int minute, const Graveyard& yard);
  void spawn(Breed breed, Vec2 at);
  std::optional<Vec2> placeOutOfSight(const Graveyard& yard);
  void findWays(const Graveyard& yard);
  void moveHorde(const Graveyard& yard, double dt);
  void castCurses(Enemy& caster, Vec2 toHero, double dt);
  void buryDead();

  // weapons.cpp
  void useWeapons(Hero& hero, double dt);
  double use(Gift weapon, Hero& hero);
  void callStorm(const Hero& hero, Vec2 first, double damage);
  void launch(Attack attack);
  void moveAttacks(double dt);
  void land(Attack& attack, double dt);
  void strike(Enemy& enemy, int seat, double damage, Vec2 knock);
  const Enemy* nearestEnemy(Vec2 point, double range, std::span<const Enemy* const> but = {});

  /// Calls `visit` for each living enemy that touches a circle.
  void forEnemiesIn(Vec2 center, double radius, const auto& visit) {
    for (const int index : nearby.query(Rect::fromCenter(center, {2 * radius, 2 * radius}))) {
      Enemy& enemy = enemies[index];
      if (enemy.health > 0 && within(enemy.body.position, center, radius + enemy.body.radius)) visit(enemy);
    }
  }
  static bool within(Vec2 a, Vec2 b, double range) { return dot(a - b, a - b) < range * range; }
};

/// Plays a hero well enough to see the dawn now and then.
Orders autopilot(const Night& night, const Hero& hero, const Graveyard& yard);
/// The card that it would take, as an index into the hero's offer.
int favouriteCard(const Hero& hero);

}  // namespace survivors
