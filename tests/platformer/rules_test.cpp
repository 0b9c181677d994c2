#include "platformer/level.hpp"

#include <gesso/engine/assets/assets.hpp>
#include <gesso/sim/math/random.hpp>
#include <gesso/sim/physics/shapes.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace platformer {
namespace {

constexpr double tick = 1.0 / 60;
constexpr Controls jump{.jumpPressed = true, .jumpHeld = true};

const Level& levelNumber(int number) {
  const auto load = [](const std::string& name) {
    return *Level::build(*loadMap(assetPath("assets/platformer/" + name + ".tmx")));
  };
  static const Level levels[] = {load("meadow"), load("ridge"), load("peaks")};
  return levels[number];
}

/// The first level, with other ground and nothing on it. The hero stands at (24, 96).
Level room(const std::vector<std::string_view>& rows = {"", "", "", "", "", "", "########"}) {
  Level level{
      .map = levelNumber(0).map, .grid = CollisionGrid::fromText(rows), .checkpoint = {24, 96}, .gate = {1e4, 0}};
  level.hero.placeAt(level.checkpoint);
  level.update({}, tick);
  return level;
}

/// Returns how many events of that kind there were.
int play(Level& level, int steps, const Controls& controls = {}, Event::Kind counted = Event::Jump) {
  int count = 0;
  for (; steps > 0; --steps) {
    level.update(controls, tick);
    count += static_cast<int>(std::ranges::count(level.events, counted, &Event::kind));
  }
  return count;
}

void addProp(Level& level, Prop prop, Vec2 size, bool oneWay) {
  level.boxes.push_back({.box = {prop.home.x, prop.home.y, size.x, size.y}, .oneWay = oneWay});
  level.props.push_back(prop);
}

TEST(Hero, MayJumpJustAfterLeavingAnEdgeButNotLater) {
  for (const int late : {0, 4, 6}) {
    Level level = room();
    while (level.hero.body.onGround()) play(level, 1, {.run = 1});
    play(level, late, {.run = 1});
    EXPECT_EQ(play(level, 1, jump), late <= 4) << late;
  }
}

TEST(Hero, CannotJumpTwiceInTheAir) {
  Level level = room();
  EXPECT_EQ(play(level, 20, jump), 1);
}

TEST(Hero, RemembersAJumpAskedForJustBeforeLanding) {
  Level falling = room();
  falling.hero.placeAt({24, 20});
  int steps = 0;
  for (Level probe = falling; !probe.hero.body.onGround(); ++steps) play(probe, 1);
  for (const int early : {1, 6, 8}) {
    Level level = falling;
    play(level, steps - early);
    play(level, 1, jump);
    EXPECT_EQ(play(level, 20, {.jumpHeld = true}), early <= 6) << early;
  }
}

TEST(Hero, JumpsOverThreeTilesWithTheKeyHeldAndUnderTwoWithATap) {
  for (const bool held : {true, false}) {
    Level level = room();
    play(level, 1, jump);
    while (level.hero.body.velocity.y < 0) play(level, 1, {.jumpHeld = held});
    const double tiles = (96 - level.hero.feet().y) / 16;
    EXPECT_TRUE(held ? tiles > 3.3 && tiles < 4 : tiles > 1 && tiles < 2) << tiles;
  }
}

TEST(Hero, SlidesDownAWallAndKicksOffIt) {
  Level level = room({"..#", "..#", "..#", "..#", "..#", "..#", "###"});
  level.hero.placeAt({27, 16});
  play(level, 30, {.run = 1});
  EXPECT_LT(level.hero.body.velocity.y, 80);
  EXPECT_EQ(play(level, 1, {1, true, true}), 1);
  EXPECT_TRUE(level.hero.body.velocity.x < 0 && level.hero.body.velocity.y < 0);
}

TEST(Hero, NeitherSinksNorJittersOnAnyLift) {
  int lifts = 0;
  for (int number = 0; number < 3; ++number) {
    for (std::size_t i = 0; i < levelNumber(number).props.size(); ++i) {
      Level level = levelNumber(number);
      if (level.props[i].kind != Prop::Lift) continue;
      ++lifts;
      level.enemies.clear();
      level.hero.placeAt(level.props[i].home + Vec2{24, -2});
      play(level, 20);
      const auto offset = [&] { return level.hero.feet() - Vec2{level.boxes[i].box.x, level.boxes[i].box.y}; };
      const double along = offset().x;
      for (int step = 0; step < 900; ++step) {
        play(level, 1);
        ASSERT_TRUE(level.hero.body.onGround());
        ASSERT_LT(length(offset() - Vec2{along, 0}), 1e-9);
      }
    }
  }
  EXPECT_GE(lifts, 5);
}

TEST(Rules, LandingOnAnEnemyBeatsItUnlessItIsABurr) {
  for (const Species species : {Species::Beetle, Species::Burr}) {
    Level level = room();
    level.enemies.add(Enemy::spawn(species, {70, 96}));
    level.hero.placeAt({62, 60});
    play(level, 30);
    EXPECT_EQ(level.enemies.size(), species == Species::Burr);
    EXPECT_EQ(level.score, species == Species::Burr ? 0 : 100);
    EXPECT_EQ(level.hero.hearts, species == Species::Burr ? 2 : 3);
  }
}

TEST(Rules, ABeetleStaysOnItsLedgeAndHurtsFromTheSide) {
  Level level = room({"", "", "", "", "", "...../#\\", "###.#####"});
  const Handle<Enemy> beetle = level.enemies.add(Enemy::spawn(Species::Beetle, {72, 96}));
  double rightmost = 0;
  for (int step = 0; step < 900; ++step) {
    play(level, 1);
    ASSERT_TRUE(level.enemies.find(beetle)->body.onGround());
    rightmost = std::max(rightmost, level.enemies.find(beetle)->body.position.x);
  }
  EXPECT_GT(rightmost, 132);
  level.enemies.add(Enemy::spawn(Species::Beetle, {40, 96}));
  EXPECT_EQ(play(level, 30, {}, Event::Hurt), 1);
}

TEST(Rules, ABatFindsItsWayRoundAWall) {
  Level level = room({"", "", "...#", "...#", "...#", "...#", "########"});
  const Handle<Enemy> bat = level.enemies.add(Enemy::spawn(Species::Bat, {88, 88}));
  EXPECT_EQ(play(level, 400, {}, Event::Hurt), 0);
  level.enemies.find(bat)->asleep = false;
  EXPECT_GE(play(level, 400, {}, Event::Hurt), 1);
}

TEST(Rules, TheWaterCostsAHeartAndALanternRestoresThem) {
  Level level = room();
  level.lanterns = {{100, 96}};
  level.hero.hearts = 1;
  EXPECT_EQ(play(level, 130, {.run = 1}, Event::Splash), 1);
  play(level, 60);
  EXPECT_EQ(level.hero.hearts, 2);
  EXPECT_EQ(level.hero.feet(), (Vec2{100, 96}));
}

TEST(Rules, APressCrushes) {
  Level level = room();
  addProp(level, {.kind = Prop::Press, .home = {64, 0}, .travel = {0, 64}, .period = 2}, {32, 32}, false);
  level.hero.placeAt({80, 96});
  EXPECT_EQ(play(level, 150, {}, Event::Hurt), 1);
  EXPECT_EQ(level.hero.feet(), level.checkpoint);
}

TEST(Rules, ACrateGivesOnceAndAStoneCrumblesAndReturns) {
  Level level = room();
  addProp(level, {.kind = Prop::Crate, .home = {16, 48}}, {16, 16}, false);
  EXPECT_EQ(play(level, 120, jump, Event::Crate), 1);
  EXPECT_EQ(level.coins, 5);
  addProp(level, {.kind = Prop::Crumble, .home = {80, 48}}, {16, 8}, true);
  level.hero.placeAt({88, 48});
  EXPECT_EQ(play(level, 200, {}, Event::Crumble), 1);
  EXPECT_EQ(level.hero.feet().y, 96);
  EXPECT_EQ(level.boxes.back().box.y, 48);
}

/// Worked out from the map itself, not from the collision grid.
bool isInsideAWall(const Level& level, const MapLayer& ground) {
  const Rect body = level.hero.body.bounds().grown(-1e-3);
  for (const Vec2 corner :
       {Vec2{body.x, body.y}, {body.right(), body.y}, {body.x, body.bottom()}, {body.right(), body.bottom()}}) {
    const GridCell cell = level.map.cellAt(corner);
    const MapTile tile = ground.tile(cell);
    if (!tile || !level.map.info(tile).properties.all().empty()) continue;
    const std::vector<MapObject>& shapes = level.map.info(tile).shapes;
    if (shapes.empty()) return true;
    const Vec2 inCell = corner - Vec2{16.0 * cell.column, 16.0 * cell.row};
    const std::vector<Vec2>& slope = shapes[0].outline;  // Its first side is the surface, from left to right.
    if (cross(slope[1] - slope[0], inCell - slope[0]) > 0) return true;
  }
  return false;
}

TEST(Rules, TheHeroIsNeverInsideAWallInTwoHundredMinutesOfRandomInput) {
  int slopeSteps = 0;
  int boxSteps = 0;
  for (int minute = 0; minute < 200; ++minute) {
    Random random(minute);
    Level level = levelNumber(minute % 3);
    const MapLayer& ground = level.map.layer("ground");
    Controls controls;
    for (int step = 0; step < 3600; ++step) {
      // Random input alone would seldom get past the first pit.
      if (step % 400 == 0) level.hero.placeAt({random.between(8, level.gate.x - 40), -20});
      level.hero.hearts = Hero::maxHearts;
      level.outcome = Level::Outcome::Playing;
      if (random.chance(0.04)) controls.run = random.integer(-1, 1);
      controls.jumpPressed = !controls.jumpHeld && random.chance(0.08);
      controls.jumpHeld = controls.jumpPressed || (controls.jumpHeld && random.chance(0.93));
      controls.drop = random.chance(0.01);
      level.update(controls, tick);

      const CharacterMover& body = level.hero.body;
      ASSERT_FALSE(isInsideAWall(level, ground)) << "minute " << minute << ", step " << step;
      ASSERT_GE(body.bounds().x, 0);
      ASSERT_LE(body.bounds().right(), level.map.bounds().right());
      if (!body.onGround()) continue;
      slopeSteps += body.ground()->normal.x != 0;
      boxSteps += body.ground()->box >= 0;
    }
  }
  EXPECT_GT(slopeSteps, 2000);
  EXPECT_GT(boxSteps, 2000);
}

}  // namespace
}  // namespace platformer
