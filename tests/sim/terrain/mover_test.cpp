#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/state/state.hpp>
#include <gesso/sim/terrain/character_mover.hpp>

#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

#include <algorithm>
#include <array>

namespace gesso {
namespace {

using test::atAnyRate;
using test::isNear;
using test::Rate;

constexpr double tick = 1.0 / 60;
constexpr double fall = 900;

/// A 14 x 14 character with its feet at `feet`, after one step at rest.
CharacterMover standing(Vec2 feet, const CollisionGrid& grid, std::span<const SolidBox> boxes = {}) {
  CharacterMover mover({.position = feet - Vec2{0, 7}, .gravity = fall});
  mover.update(tick, grid, boxes);
  EXPECT_TRUE(mover.onGround());
  return mover;
}

CollisionGrid gridOfShape(const TileShape& shape) {
  return CollisionGrid({.columns = 1, .rows = 1, .kinds = {{.shapes = {shape}}}, .cells = {1}});
}

TEST(CharacterMover, JumpsAlongAWallExactlyAsInOpenAir) {
  const CollisionGrid wall = CollisionGrid::fromText(std::vector<std::string_view>(60, "..#"));
  for (int start = 0; start < 64; ++start) {
    CharacterMover pressed({.position = {20, 300 + start / 4.0}, .velocity = {0, -400}, .gravity = fall});
    CharacterMover free = pressed;
    for (int step = 0; step < 90; ++step) {
      pressed.velocity.x = 500;
      pressed.update(tick, wall);
      free.update(tick, {});
      ASSERT_EQ(pressed.position.y, free.position.y);
      ASSERT_EQ(pressed.bounds().right(), 32);
      ASSERT_EQ(pressed.wall(), 1);
      ASSERT_FALSE(pressed.onGround() || pressed.onCeiling());
    }
  }
}

TEST(CharacterMover, RunsAlongAHundredTilesWithoutLosingSpeedOrHeight) {
  const std::string floor(100, '#');
  const CollisionGrid grid = CollisionGrid::fromText({"", floor}, {16, 16});
  atAnyRate([&](const Rate& rate) {
    CharacterMover runner = standing({8, 16}, grid);
    runner.velocity.x = 150;
    rate.run(10, [&](double dt) {
      runner.update(dt, grid);
      ASSERT_EQ(runner.velocity, (Vec2{150, 0}));
      ASSERT_EQ(runner.bounds().bottom(), 16);
      ASSERT_TRUE(runner.onGround() && !runner.justLanded() && runner.wall() == 0);
    });
    EXPECT_NEAR(runner.position.x, 1508, 1e-8);
  });
}

TEST(CharacterMover, ABulletStopsAtAWallAndReportsOneHit) {
  const CollisionGrid grid = CollisionGrid::fromText({"...#", "...#"});
  const SolidBox box[] = {{{48, 0, 16, 32}}};
  for (const bool tiles : {true, false}) {
    CharacterMover bullet({.position = {2, 16}, .size = {4, 4}, .velocity = {6000, 0}});
    tiles ? bullet.update(tick, grid) : bullet.update(tick, {}, box);
    EXPECT_EQ(bullet.bounds().right(), 48);
    EXPECT_EQ(bullet.velocity, Vec2{});
    ASSERT_EQ(bullet.hits().size(), 1u);
    EXPECT_EQ(bullet.hits()[0].normal, (Vec2{-1, 0}));
    EXPECT_EQ(bullet.hits()[0].box, tiles ? -1 : 0);
  }
}

TEST(CharacterMover, NeverEndsAHairInsideAWall) {
  const CollisionGrid grid = CollisionGrid::fromText({"...#"});
  const SolidBox box[] = {{{48, 0, 16, 16}}};
  for (const double excess : {1e-14, 1e-9, 1e-5}) {
    CharacterMover byTile({.position = {40, 8}, .velocity = {1 + excess, 0}});
    CharacterMover byBox = byTile;
    byTile.update(1, grid);
    byBox.update(1, {}, box);
    EXPECT_EQ(byTile.bounds().right(), 48);
    EXPECT_EQ(byBox.bounds().right(), 48);
  }
}

TEST(CharacterMover, AJumpFollowsTheParabolaAtAnyRate) {
  atAnyRate([](const Rate& rate) {
    CharacterMover jumper({.velocity = {60, -300}, .gravity = fall});
    rate.run(0.5, [&](double dt) { jumper.update(dt, {}); });
    EXPECT_TRUE(isNear(jumper.position, {30, -300 * 0.5 + fall * 0.125}));
  });
}

TEST(CharacterMover, FallsNoFasterThanItsLimitAndLandsOnce) {
  const CollisionGrid grid = CollisionGrid::fromText({"#"});
  CharacterMover faller({.position = {8, -300}, .gravity = fall, .maxFallSpeed = 200});
  int landings = 0;
  double fastest = 0;
  for (int step = 0; step < 200; ++step) {
    faller.update(tick, grid);
    landings += faller.justLanded();
    fastest = std::max(fastest, faller.velocity.y);
  }
  EXPECT_EQ(landings, 1);
  EXPECT_EQ(fastest, 200);
  EXPECT_EQ(faller.position, (Vec2{8, -7}));
}

TEST(CharacterMover, BumpsTheTileNearestItsHead) {
  const CollisionGrid grid = CollisionGrid::fromText({"ab", "##"});
  for (const auto& [x, column] : {std::pair{14.0, 0}, {18.0, 1}}) {
    CharacterMover jumper({.position = {x, 42}, .velocity = {0, -400}, .gravity = fall});
    jumper.update(tick, grid);
    EXPECT_TRUE(jumper.onCeiling());
    EXPECT_EQ(jumper.bounds().y, 32);
    EXPECT_EQ(jumper.velocity.y, 0);
    EXPECT_EQ(jumper.hits()[0].cell, (GridCell{column, 1}));
  }
}

TEST(CharacterMover, FitsAGapOfExactlyItsSize) {
  const CollisionGrid grid = CollisionGrid::fromText({"######", "......", "######"});
  CharacterMover crawler({.position = {-8, 24}, .size = {16, 16}, .velocity = {70, 0}});
  for (int step = 0; step < 60; ++step) {
    crawler.update(tick, grid);
    crawler.gravity = fall;
  }
  EXPECT_TRUE(isNear(crawler.position, {62, 24}));
}

TEST(CharacterMover, KeepsItsFeetAndItsSpeedOverHills) {
  const CollisionGrid grid = CollisionGrid::fromText({R"(..../\..../##\......)",  //
                                                      R"(.../##\../####\.....)",  //
                                                      R"(../####\/######\....)",  //
                                                      R"(####################)"});
  const auto groundAt = [](double x) {
    return std::min({48.0, std::abs(x - 80), std::max(0.0, std::abs(x - 192) - 16)});
  };
  for (const double speed : {40, 290, -40, -290}) {
    atAnyRate([&](const Rate& rate) {
      CharacterMover walker = standing({speed > 0 ? 10.0 : 300.0, 48}, grid);
      walker.velocity.x = speed;
      rate.run(290 / std::abs(speed), [&](double dt) {
        walker.update(dt, grid);
        const Rect box = walker.bounds();
        const double highest =
            std::min({groundAt(box.x), groundAt(box.right()), groundAt(clamp(80, box.x, box.right()))});
        ASSERT_TRUE(walker.onGround()) << box.x;
        ASSERT_NEAR(box.bottom(), highest, 1e-4) << box.x;
        ASSERT_EQ(walker.velocity.x, speed);
      });
      EXPECT_NEAR(walker.position.x, speed > 0 ? 300 : 10, 1e-3);
    });
  }
}

TEST(CharacterMover, StandsStillOnASlope) {
  const CollisionGrid grid = CollisionGrid::fromText({"./", "/#"});
  CharacterMover idle = standing({5, 20}, grid);
  for (int step = 0; step < 600; ++step) idle.update(tick, grid);
  EXPECT_TRUE(isNear(idle.position, {5, 13}));
  EXPECT_TRUE(isNear(idle.ground()->normal, Vec2{-1, -1} / math::sqrt(2)));
}

TEST(CharacterMover, SlidesDownASteepSlopeAndCannotClimbIt) {
  const CollisionGrid grid = CollisionGrid::fromText({"../", "###"}, {16, 48});
  CharacterMover climber({.position = {38, -10}, .gravity = fall});
  for (int step = 0; step < 120; ++step) {
    climber.velocity.x = step < 60 ? 0 : 100;
    climber.update(tick, grid);
    ASSERT_EQ(climber.onGround(), climber.bounds().bottom() == 48);
  }
  EXPECT_TRUE(isNear(climber.position, {25, 41}, 1e-4));
  EXPECT_EQ(climber.wall(), 1);
}

TEST(CharacterMover, CanJumpOutOfASteepCleft) {
  const CollisionGrid grid = CollisionGrid::fromText({R"(\/)"}, {16, 48});
  CharacterMover stuck({.position = {14, -10}, .gravity = fall});
  for (int step = 0; step < 60; ++step) stuck.update(tick, grid);
  EXPECT_TRUE(isNear(stuck.position, {16, 20}, 1e-3));
  EXPECT_TRUE(stuck.onGround());
  EXPECT_EQ(stuck.velocity.y, 0);
}

TEST(CharacterMover, StopsWhereASlopeMeetsACeiling) {
  const CollisionGrid grid = CollisionGrid::fromText({"####", "../#", "./##", "####"});
  CharacterMover walker = standing({8, 48}, grid);
  for (int step = 0; step < 60; ++step) {
    walker.velocity.x = 100;
    walker.update(tick, grid);
  }
  EXPECT_TRUE(isNear(walker.position, {27, 23}, 1e-4));
  EXPECT_TRUE(walker.onGround() && walker.onCeiling());
}

TEST(CharacterMover, ClimbsOnlyStepsThatAreLowEnough) {
  for (const double height : {3.0, 4.0, 4.5}) {
    const SolidBox boxes[] = {{{-100, 0, 300, 10}}, {{20, -height, 30, height}}};
    CharacterMover walker = standing({0, 0}, {}, boxes);
    walker.stepHeight = 4;
    for (int step = 0; step < 60; ++step) {
      walker.velocity.x = 90;
      walker.update(tick, {}, boxes);
      ASSERT_TRUE(walker.onGround());
    }
    EXPECT_TRUE(isNear(walker.position, {height <= 4 ? 90.0 : 13.0, -7}, 1e-3)) << height;
  }
}

TEST(CharacterMover, PassesUpThroughALedgeLandsOnItAndDropsOff) {
  const CollisionGrid grid = CollisionGrid::fromText({"", "", "---", "", "###"});
  CharacterMover hero = standing({24, 64}, grid);
  hero.velocity.y = -280;
  for (int step = 0; step < 60; ++step) {
    hero.update(tick, grid);
    ASSERT_FALSE(hero.onCeiling());
  }
  EXPECT_EQ(hero.bounds().bottom(), 32);
  for (int attempt = 0; attempt < 2; ++attempt) {
    hero.dropThrough();
    for (int step = 0; step < 60; ++step) hero.update(tick, grid);
    EXPECT_EQ(hero.bounds().bottom(), 64);
  }
}

TEST(CharacterMover, ALedgeIsNoWall) {
  CharacterMover flier({.position = {-10, 8}, .velocity = {6000, 0}});
  flier.update(tick, CollisionGrid::fromText({"---"}));
  EXPECT_EQ(flier.position, (Vec2{90, 8}));
}

TEST(CharacterMover, CountsItsTimeInTheAir) {
  const CollisionGrid grid = CollisionGrid::fromText({"#"});
  CharacterMover runner = standing({22, 0}, grid);
  EXPECT_EQ(runner.airTime(), 0);
  runner.velocity.x = 120;
  for (int step = 0; step < 6; ++step) runner.update(tick, grid);
  EXPECT_NEAR(runner.airTime(), 0.1, 1e-12);
}

TEST(CharacterMover, NeitherSinksNorJittersOnAMovingPlatform) {
  for (const bool oneWay : {false, true}) {
    atAnyRate([&](const Rate& rate) {
      SolidBox lift[] = {{.box = {100, 0, 48, 4}, .oneWay = oneWay}};
      CharacterMover rider = standing({110, 0}, {}, lift);
      double time = 0;
      rate.run(3, [&](double dt) {
        lift[0].moveTo(fromPolar(7 * (time += dt), 100));  // Far faster than it could fall.
        rider.update(dt, {}, lift);
        ASSERT_TRUE(rider.onGround() && !rider.justLanded() && !rider.crushed());
        ASSERT_EQ(rider.ground()->box, 0);
        const Rect drawn = lift[0].at({.alpha = 0.3});
        ASSERT_TRUE(isNear(rider.at({.alpha = 0.3}), {drawn.x + 10, drawn.y - 7}));
      });
    });
  }
}

TEST(CharacterMover, IsCarriedOnceByTwoPlatformsAndScrapedOffByAWall) {
  const CollisionGrid grid = CollisionGrid::fromText({"....#"});
  SolidBox train[] = {{{0, 16, 20, 8}}, {{20, 16, 20, 8}}};
  CharacterMover rider = standing({20, 16}, grid, train);
  for (int step = 1; step <= 45; ++step) {
    for (SolidBox& car : train) car.moveTo({car.box.x + 1, 16});
    rider.update(tick, grid, train);
    ASSERT_EQ(rider.position, (Vec2{std::min(20.0 + step, 57.0), 9}));
  }
}

TEST(CharacterMover, AFastThinBoxPushesRatherThanPassingThrough) {
  SolidBox blade[] = {{{-50, -20, 1, 40}}};
  CharacterMover target({.position = {0, 0}});
  blade[0].moveTo({200, -20});
  target.update(tick, {}, blade);
  EXPECT_EQ(target.bounds().x, 201);
  EXPECT_EQ(target.wall(), -1);
}

TEST(CharacterMover, ARisingLedgeCatchesItAndASinkingOnePassesThrough) {
  for (const double way : {-1, 1}) {
    SolidBox ledge[] = {{.box = {-20, -50 * way, 40, 2}, .oneWay = true}};
    CharacterMover hovering({.position = {0, 0}});
    ledge[0].moveTo({-20, 50 * way});
    hovering.update(tick, {}, ledge);
    EXPECT_EQ(hovering.position.y, way < 0 ? -57 : 0);
  }
}

TEST(CharacterMover, IsCrushedButNeverPushedIntoATile) {
  const CollisionGrid grid = CollisionGrid::fromText({"...#", "####"});
  SolidBox press[] = {{{0, -10, 16, 26}}};
  CharacterMover victim = standing({30, 16}, grid, press);
  for (int step = 1; step <= 50; ++step) {
    const double x = step <= 25 ? step : 50 - step;
    press[0].moveTo({x, -10});
    victim.update(tick, grid, press);
    ASSERT_EQ(victim.crushed(), x + 16 > 34) << step;
    ASSERT_FALSE(grid.overlaps(victim.bounds()));
  }
  EXPECT_EQ(victim.position, (Vec2{41, 9}));
}

TEST(CharacterMover, TakesTheShortestWayOutOfWhatItStartsIn) {
  const CollisionGrid grid = CollisionGrid::fromText({"#####", "#####", "#####", "#####", "#####"});
  for (const auto& [from, to] :
       {std::pair<Vec2, Vec2>{{16, -2}, {16, -7}}, {{83, 32}, {87, 32}}, {{40, 40}, {40, 40}}}) {
    CharacterMover buried({.position = from});
    buried.update(tick, grid);
    EXPECT_EQ(buried.position, to);
    EXPECT_EQ(buried.crushed(), from == to);
  }
}

TEST(CharacterMover, SeenFromAboveItSlidesAlongAWallByProjection) {
  const CollisionGrid grid = gridOfShape({{{-100, 100}, {100, -100}, {100, 100}}});
  CharacterMover walker({.position = {-7, -7}, .velocity = {60, 0}, .topDown = true});
  walker.update(0.5, grid);
  EXPECT_TRUE(isNear(walker.position, {8, -22}));
  EXPECT_TRUE(isNear(walker.velocity, {30, -30}));
}

TEST(CharacterMover, RestsInAConcaveShapeAndOnALine) {
  const TileShape cup{{{0, 0}, {10, 0}, {10, 30}, {40, 30}, {40, 0}, {50, 0}, {50, 40}, {0, 40}}};
  const TileShape wire{.outline = {{0, 30}, {40, 30}, {40, 0}}, .closed = false};
  for (const TileShape& shape : {cup, wire}) {
    CharacterMover faller({.position = {25, -20}, .gravity = fall});
    for (int step = 0; step < 90; ++step) {
      faller.velocity.x = step < 60 ? 0 : 900;
      faller.update(tick, gridOfShape(shape));
    }
    EXPECT_EQ(faller.position, (Vec2{33, 23}));
  }
}

TEST(CharacterMover, BadNumbersAndNoTimeMoveNothing) {
  const test::WarningLog log;
  CharacterMover mover({.position = {1, 2}, .velocity = {5, 5}, .gravity = fall});
  mover.update(0, {});
  EXPECT_TRUE(log.messages().empty());
  mover.update(-1, {});
  mover.update(tick, {}, std::array{SolidBox{{0, 0, -1, 1}}});
  mover.velocity.x = std::nan("");
  mover.update(tick, {});
  EXPECT_EQ(mover.position, (Vec2{1, 2}));
  EXPECT_EQ(log.messages().size(), 3u);
}

TEST(CharacterMover, ARestoredCopyGoesOnTheSame) {
  const CollisionGrid grid = CollisionGrid::fromText({"", "../#", "####"});
  CharacterMover original = standing({8, 32}, grid);
  CharacterMover restored = *deserializeState<CharacterMover>(serializeState(original), "mover");
  for (CharacterMover* mover : {&original, &restored}) {
    mover->velocity.x = 80;
    for (int step = 0; step < 30; ++step) mover->update(tick, grid);
  }
  EXPECT_EQ(hashState(restored), hashState(original));
  EXPECT_EQ(restored.bounds().bottom(), 16);
}

/// Whether a box reaches into a '#', '/' or '\', worked out apart from the grid's own geometry.
bool reachesIntoText(const std::vector<std::string>& rows, const Rect& box) {
  for (int row = static_cast<int>(box.y / 16); row <= box.bottom() / 16; ++row) {
    for (int column = static_cast<int>(box.x / 16); column <= box.right() / 16; ++column) {
      const char letter = rows.at(row).at(column);
      const double depth = std::min(16.0, box.bottom() - row * 16);
      if (letter == '#' || (letter == '/' && depth > 16 - (box.right() - column * 16)) ||
          (letter == '\\' && depth > box.x - column * 16)) {
        return true;
      }
    }
  }
  return false;
}

TEST(CharacterMover, NeverEntersATileInRandomRooms) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    std::vector<std::string> rows(14, std::string(14, '#'));
    for (int cell = 0; cell < 144; ++cell)
      rows[1 + cell / 12][1 + cell % 12] = "#/\\-.........."[random.integer(0, 13)];
    rows[6][6] = rows[6][7] = rows[7][6] = rows[7][7] = '.';
    const CollisionGrid grid = CollisionGrid::fromText({rows.begin(), rows.end()});
    CharacterMover mover({.position = {112, 112}, .gravity = fall, .topDown = seed % 5 == 0});
    mover.size = seed % 3 == 0 ? Vec2{16, 16} : random.inside({1, 1, 20, 20});
    mover.maxSlope = seed % 2 == 0 ? 0.88 : 0.5;
    mover.stepHeight = seed % 4;
    SolidBox boxes[] = {{{20, 20, 30, 10}}, {.box = {20, 150, 60, 4}, .oneWay = true}};
    for (int step = 0; step < 1200; ++step) {
      if (random.chance(0.1)) mover.velocity = random.direction() * 400;
      if (random.chance(0.01)) mover.velocity = random.direction() * 30000;
      if (random.chance(0.02)) mover.dropThrough();
      boxes[0].moveTo(Vec2{100, 100} + fromPolar(step / 50.0, 70));
      boxes[1].moveTo({80, 110 + 90 * math::sin(step / 30.0)});
      mover.update(tick, grid, boxes);
      ASSERT_FALSE(reachesIntoText(rows, mover.bounds().grown(-1e-4))) << "seed " << seed << ", step " << step;
    }
  }
}

}  // namespace
}  // namespace gesso
