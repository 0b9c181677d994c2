#pragma once

#include "enemy.hpp"

#include <gesso/engine/maps/tile_map.hpp>
#include <gesso/sim/pool/pool.hpp>

namespace platformer {

/// Something to be seen and heard.
struct Event {
  enum Kind { Jump, Land, Coin, Gem, Crate, Stomp, Bounce, Crumble, Thud, Lantern, Hurt, Splash, Goal };

  Kind kind = Jump;
  Vec2 at{};
  int points = 0;
};

struct Pickup {
  Vec2 at{};
  bool gem = false;
};

/// What one of the level's solid boxes is.
struct Prop {
  enum Kind { Border, Lift, Press, Crumble, Crate, Mushroom };

  Kind kind = Border;
  Vec2 home{};
  Vec2 travel{};
  double period = 1;
  double phase = 0;
  double sinceUsed = -1;  ///< Seconds since it was stood on or bumped; negative before that.
};

/// The rules of the game, as a plain value that a test can copy and search.
struct Level {
  enum class Outcome { Playing, Won, Lost };
  static constexpr double crumbleDelay = 0.5;

  TileMap map{};
  CollisionGrid grid{};
  Hero hero{};
  Pool<Enemy> enemies{0};
  Pool<Pickup> pickups{0};
  std::vector<SolidBox> boxes{};
  std::vector<Prop> props{};  ///< One for each box.
  std::vector<Vec2> lanterns{};
  Vec2 checkpoint{};
  Vec2 gate{};
  double time = 0;
  double untilRespawn = 0;
  int score = 0;
  int coins = 0;
  int gems = 0;
  int allGems = 0;
  int stompsInARow = 0;
  Outcome outcome = Outcome::Playing;
  std::vector<Event> events{};  ///< Of the latest update.

  /// From a map with a tile layer "ground" and an object layer "things".
  static Result<Level> build(const TileMap& map);
  void update(const Controls& controls, double dt);

  bool heroIsAway() const { return untilRespawn > 0 || outcome == Outcome::Lost; }
  int timeBonus() const;

 private:
  void place(const MapObject& thing);
  void moveProps(double dt);
  void moveHero(const Controls& controls, double dt);
  void useProps();
  void collect();
  void meetEnemies();
  void meetHazards();
  void hurt(Vec2 from);
  void loseFooting(Event::Kind how);
  void announce(Event::Kind kind, Vec2 at, int points = 0);
};

}  // namespace platformer
