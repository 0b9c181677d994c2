#include <gesso/sim/math/random.hpp>
#include <gesso/sim/physics/crowd.hpp>
#include <gesso/sim/physics/world.hpp>

#include "support/heap_counter.hpp"
#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gesso::test {
namespace {

struct CrowdMember {
  CrowdBody body;
};

void walkCrowd(std::vector<CrowdMember>& crowd, const CollisionGrid& grid, int steps) {
  for (; steps > 0; --steps) moveCrowd(crowd, &CrowdMember::body, grid, 1.0 / 60);
}

TEST(Crowd, ALoneBodyGoesByItsVelocityAndIsDrawnBetweenSteps) {
  std::vector<CrowdMember> crowd{{{.position = {10, 20}, .velocity = {60, -120}}}};
  walkCrowd(crowd, {}, 3);
  EXPECT_LT(distance(crowd[0].body.position, {13, 14}), 1e-9);
  EXPECT_LT(distance(crowd[0].body.at({.alpha = 0.5}), {12.5, 15}), 1e-9);
}

TEST(Crowd, OverlappingBodiesPartByTheirMassesEvenFromOnePoint) {
  for (const double gap : {4.0, 0.0}) {
    std::vector<CrowdMember> crowd{{{.mass = 3}}, {{.position = {gap, 0}}}};
    walkCrowd(crowd, {}, 40);
    EXPECT_NEAR(distance(crowd[0].body.position, crowd[1].body.position), 16, 1e-6);
    EXPECT_NEAR(length(crowd[0].body.position), (16 - gap) / 4, 1e-6);
  }
}

TEST(Crowd, SlidesAlongAWallWithoutCatchingOnItsJointsAndStopsInACorner) {
  const CollisionGrid room = CollisionGrid::fromText({".......#", ".......#", "########"});
  std::vector<CrowdMember> crowd{{{.position = {8, 27}, .velocity = {60, 60}, .radius = 5}}};
  walkCrowd(crowd, room, 60);
  EXPECT_LT(distance(crowd[0].body.position, {68, 27}), 1e-9);
  walkCrowd(crowd, room, 60);
  EXPECT_LT(distance(crowd[0].body.position, {107, 27}), 1e-9);
}

TEST(Crowd, OnlyABodyThatPassesWallsGetsThroughOneAtAnySpeed) {
  const CollisionGrid room = CollisionGrid::fromText({"..#..", "..#..", "..#.."});
  for (const double speed : {60.0, 600.0, 6000.0}) {
    std::vector<CrowdMember> crowd{{{.position = {8, 8}, .velocity = {speed, 0}, .radius = 2}},
                                   {{.position = {8, 40}, .velocity = {speed, 0}, .passesWalls = true}}};
    walkCrowd(crowd, room, 60);
    EXPECT_NEAR(crowd[0].body.position.x, 30, 1e-9) << speed;
    EXPECT_NEAR(crowd[1].body.position.x, 8 + speed, 1e-9);
  }
}

TEST(Crowd, AThousandThatPressOnOnePointKeepMostOfTheirRoomAndAllocateNothing) {
  Random random(1);
  std::vector<CrowdMember> crowd(1000);
  for (CrowdMember& member : crowd) member.body = {.position = random.inside({-200, -200, 400, 400}), .radius = 5};
  const CollisionGrid open;
  const auto press = [&](int steps) {
    for (; steps > 0; --steps) {
      for (CrowdMember& member : crowd) member.body.velocity = normalized(member.body.position) * -30;
      walkCrowd(crowd, open, 1);
    }
  };
  press(600);
  // Circles that just touch cover pi / sqrt(12) of the plane, and the mean distance in a disc is 2/3 of its radius.
  const double packed = 5 * std::sqrt(1000 * std::sqrt(12) / pi) * 2 / 3;
  double mean = 0;
  for (const CrowdMember& member : crowd) mean += length(member.body.position) / 1000;
  EXPECT_GT(mean, 0.75 * packed);
  EXPECT_LT(mean, 1.1 * packed);
  EXPECT_EQ(allocationsIn([&] { walkCrowd(crowd, open, 1); }), 0);
}

TEST(World, TenThousandCirclesStepWithoutAllocatingOnceWarm) {
  const Rect area{0, 0, 2000, 2000};
  Random random;
  World world({.restitution = 1});
  for (int i = 0; i < 10'000; ++i) {
    world.add({.position = random.inside(area), .velocity = random.direction() * 100, .radius = 4});
  }
  const auto step = [&](double dt) { world.update(dt, area); };
  Rate{}.run(0.2, step);
  EXPECT_EQ(allocationsIn([&] { Rate{}.run(0.2, step); }), 0);
  EXPECT_GT(world.collisions().size(), 200U);
}

TEST(Crowd, ABodyWithANumberOutOfRangeIsReportedAndHarmsNoOther) {
  const WarningLog log;
  std::vector<CrowdMember> crowd{{{.velocity = {NAN, 0}}}, {{.mass = 0}}, {{.velocity = {60, 0}}}};
  walkCrowd(crowd, {}, 1);
  EXPECT_EQ(crowd[0].body.position, Vec2{});
  EXPECT_EQ(crowd[1].body.position, Vec2{});
  EXPECT_EQ(crowd[2].body.position, (Vec2{1, 0}));
  EXPECT_EQ(log.messages().size(), 1U);
}

}  // namespace
}  // namespace gesso::test
