#include "pinball/match.hpp"

#include <gesso/engine/draw/objects.hpp>

#include <gtest/gtest.h>

namespace pinball {
namespace {

constexpr double soakStep = 1.0 / 60;

/// Where a ball's centre can get to without sinking 2 pixels into a wall. It is found by drawing the walls and flooding
/// the picture, so it owes nothing to the physics.
class Reachable {
 public:
  Reachable() {
    Canvas canvas(width, height, {.threads = 1});
    for (Wall wall : Table().world.walls) {
      if (wall.sensor || wall.oneWay || partOf(wall.tag) == Part::Target || wall.thickness == 0) continue;
      wall.thickness += 2 * (ballRadius - 2);
      drawWall(canvas, wall);
    }
    for (const Vec2 bumper : bumpers) drawWall(canvas, {Circle{bumper, bumperRadius + ballRadius - 2}});
    const ImageData walls = canvas.getImageData(0, 0, width, height);
    for (std::vector<int> open{500 * width + 255}; !open.empty();) {
      const int pixel = open.back();
      open.pop_back();
      if (pixel >= width * height || flooded_[pixel] || walls.data()[4 * pixel + 3] == 255) continue;
      flooded_[pixel] = 1;
      open.insert(open.end(), {pixel - 1, pixel + 1, pixel - width, pixel + width});
    }
  }

  bool contains(Vec2 point) const {
    return Rect{0, 0, width, height}.contains(point) &&
           flooded_[static_cast<int>(point.y) * width + static_cast<int>(point.x)];
  }

 private:
  static constexpr int width = 540;
  static constexpr int height = 906;
  std::vector<char> flooded_ = std::vector<char>(std::size_t{width} * height);
};

/// Whether the ball in play is lost within two minutes of the player doing nothing but work the plunger.
bool drainsWhenLeftAlone(Match match, Random random) {
  for (int step = 0; step < 120 * 60; ++step) {
    if (match.table.world.bodies.empty() && !match.captive.running()) return true;
    match.update(soakStep, {.plunger = step % 60 < 30}, random);
  }
  return false;
}

TEST(PinballTable, TheIslandsTheSlingsAndTheOutsideAreOutOfReach) {
  const Reachable reachable;
  for (const Vec2 point : {Vec2{106, 300}, {410, 250}, {110, 682}, {20, 110}, {40, 870}, bumpers[0], {5, 500}}) {
    EXPECT_FALSE(reachable.contains(point)) << point.x << ", " << point.y;
  }
  for (const Vec2 point : {blackHole, outlane, lanes[0], plungerTop, {middle, 900}}) {
    EXPECT_TRUE(reachable.contains(point)) << point.x << ", " << point.y;
  }
}

class PinballSoak : public ::testing::TestWithParam<int> {};

TEST_P(PinballSoak, InTwentyMinutesOfRandomInputNoBallEscapesOrSticks) {
  const Reachable reachable;
  const int seed = GetParam();
  Random random(seed);
  Match match;
  Controls controls;
  int bumps = 0;
  int ballsLost = 0;
  for (int step = 0; step < 20 * 60 * 60; ++step) {
    // From patient to frantic. Half of the players never nudge, which could shake a stuck ball free.
    for (bool& flipper : controls.flippers) flipper ^= random.chance(0.01 + 0.02 * seed);
    controls.plunger ^= random.chance(0.03);
    controls.nudge = random.chance(seed % 2 * 0.004);
    if (match.over) match = {};
    match.multiballLit |= seed % 3 == 0;
    match.update(soakStep, controls, random);

    for (const Body& ball : match.table.world.bodies) {
      if (!reachable.contains(ball.position)) FAIL() << ball.position.x << ", " << ball.position.y << " at " << step;
    }
    for (const Event& event : match.events) {
      bumps += event.what == Happening::Bumper;
      ballsLost += event.what == Happening::Drain;
    }
    if (step % 3600 == 3599) {
      ASSERT_TRUE(drainsWhenLeftAlone(match, random)) << step;
    }
  }
  EXPECT_GT(bumps, 200);
  EXPECT_GT(ballsLost, 20);
}

INSTANTIATE_TEST_SUITE_P(Seeds, PinballSoak, ::testing::Range(0, 10));

TEST(PinballTable, ABallThrownFromAnywhereAtAnySpeedStaysInsideAndDrains) {
  const Reachable reachable;
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    Vec2 from;
    while (!reachable.contains(from)) from = random.inside({0, 0, 490, 850});
    Table table;
    table.addBall(from, random.direction() * std::array{0.0, 300.0, 5000.0, 100'000.0}[trial % 4]);
    const Body& ball = *table.world.bodies.begin();
    for (int step = 0; ball.position.y < drainY && !inPlungerLane(ball.position); ++step) {
      ASSERT_TRUE(reachable.contains(ball.position) && step < 120 * 60)
          << trial << ": " << ball.position.x << ", " << ball.position.y << " at " << step;
      table.world.update(soakStep);
    }
  }
}

}  // namespace
}  // namespace pinball
