#include <gesso/sim/physics/world.hpp>

#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

#include <algorithm>

namespace gesso::test {
namespace {

/// One ball of radius 10 in an elastic world.
struct Rig {
  Rig(Vec2 position, Vec2 velocity, std::initializer_list<Wall> walls, Vec2 gravity = {})
      : world({.gravity = gravity, .restitution = 1}),
        ball(*world.bodies.find(world.add({.position = position, .velocity = velocity, .radius = 10}))) {
    for (const Wall& wall : walls) world.walls.add(wall);
  }
  void run(double seconds, Rate rate = {}) {
    rate.run(seconds, [&](double dt) {
      world.update(dt);
      hits.insert(hits.end(), world.wallHits().begin(), world.wallHits().end());
    });
  }

  World world;
  Body& ball;
  std::vector<WallHit> hits;
};

Wall randomWall(Random& random) {
  const Vec2 place = random.inside({0, 0, 80, 80});
  const double size = random.between(1, 60);
  const double angle = random.between(-9, 9);
  const double thickness = random.chance(0.3) ? 0 : random.between(0, 12);
  if (random.chance(0.5)) return {CircleArc{place, size, angle, angle + random.between(-7, 7)}, thickness};
  if (random.chance(0.7)) return {LineSegment{place, place + fromPolar(angle, size)}, thickness};
  return {Circle{place, size / 3}, thickness};
}

TEST(Wall, ContactsAreMeasuredFromTheNearestPoint) {
  const Wall line{LineSegment{{0, 0}, {100, 0}}, 4};
  EXPECT_EQ(findContact({{30, 5}, 10}, line).value().depth, 7);
  EXPECT_TRUE(isNear(findContact({{103, -4}, 10}, line).value().normal, {0.6, -0.8}));
  EXPECT_FALSE(findContact({{30, 12}, 10}, line));

  const Wall dome{CircleArc{{}, 100, pi, 0}};
  EXPECT_TRUE(isNear(findContact({{0, -95}, 10}, dome).value().normal, {0, 1}));
  EXPECT_TRUE(isNear(findContact({{0, -105}, 10}, dome).value().normal, {0, -1}));
  EXPECT_NEAR(findContact({{-103, 4}, 10}, dome).value().depth, 5, 1e-9);
  EXPECT_FALSE(findContact({{0, 100}, 10}, dome) || findContact({{0, 0}, 10}, dome));
}

TEST(Wall, ASweepAgreesWithSteppingFinely) {
  Random random(21);
  int hits = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const Wall wall = randomWall(random);
    const Circle circle{random.inside({-20, -20, 120, 120}), random.between(1, 10)};
    const Vec2 move = random.inside({-150, -150, 300, 300});
    const auto contactAt = [&](double time) { return findContact({circle.center + move * time, circle.radius}, wall); };
    const std::optional<SweepHit> hit = sweep(circle, move, wall);
    for (int i = 0; i < 100 && (!hit || i / 100.0 < hit->time); ++i) ASSERT_FALSE(contactAt(i / 100.0)) << trial;
    if (!hit) continue;
    ++hits;
    const std::optional<Contact> contact = contactAt(hit->time + 1e-9);
    ASSERT_TRUE(contact && isNear(hit->normal, contact->normal, 1e-4)) << trial;
  }
  EXPECT_GT(hits, 600);
}

TEST(Wall, ACircleOfRadiusZeroIsARay) {
  const SweepHit onLine = sweep({{0, 0}, 0}, {30, 10}, {LineSegment{{0, 10}, {10, 0}}}).value();
  EXPECT_TRUE(isNear(onLine.point, {7.5, 2.5}) && isNear(onLine.normal, Vec2{-1, -1} / std::sqrt(2)));
  const SweepHit onArc = sweep({{0, 3}, 0}, {10, 0}, {CircleArc{{}, 5}}).value();
  EXPECT_TRUE(isNear(onArc.point, {4, 3}) && isNear(onArc.normal, {-0.8, -0.6}));
}

TEST(Wall, ABallIsMirroredAndTravelsTheRestOfTheStepAtAnyRate) {
  atAnyRate([](Rate rate) {
    Rig rig({0, 0}, {3000, 600}, {{.shape = LineSegment{{110, -500}, {110, 500}}, .restitution = 0.5, .tag = 7}});
    rig.run(0.1, rate);
    EXPECT_TRUE(isNear(rig.ball.position, {0, 60}, 1e-6));
    ASSERT_EQ(rig.hits.size(), 1U);
    EXPECT_TRUE(rig.hits[0].tag == 7 && rig.hits[0].speed == 3000 && rig.hits[0].wall && !rig.hits[0].flipper);
    EXPECT_TRUE(isNear(rig.hits[0].point, {110, 20}, 1e-6));
  });
}

TEST(Wall, ABallSlidesDownASlopeAsGalileoFoundAndThatIsNoHit) {
  atAnyRate([](Rate rate) {
    const Vec2 start{6, -8};
    Rig rig(start, {}, {{LineSegment{{}, {400, 300}}}}, {0, 1000});
    rig.run(1, rate);
    EXPECT_TRUE(isNear(rig.ball.position, start + Vec2{0.8, 0.6} * (0.6 * 1000 / 2), 1e-4));
    EXPECT_TRUE(rig.hits.empty());
  });
}

TEST(Wall, ABallLoopsTheLoopWithoutLosingEnergy) {
  for (const double radius : {30, 200}) {
    Rig rig({0, radius - 10}, {1500, 0}, {{.shape = CircleArc{{}, radius}, .restitution = 0}}, {0, 1000});
    const auto energy = [&] { return dot(rig.ball.velocity, rig.ball.velocity) / 2 - 1000 * rig.ball.position.y; };
    const double before = energy();
    rig.run(2);
    EXPECT_NEAR(energy() / before, 1, 0.01) << radius;
    EXPECT_NEAR(length(rig.ball.position), radius - 10, 1e-6);
  }
}

TEST(Wall, ABumperSendsEvenASlowBallAwayAtItsKick) {
  Rig rig({-31, 0}, {5, 0}, {{.shape = Circle{{}, 20}, .kick = 400}});
  rig.run(0.3);
  EXPECT_TRUE(isNear(rig.ball.position, {-70, 0}, 1e-3));
  EXPECT_EQ(rig.hits.size(), 1U);
}

TEST(Wall, AGateLetsABallUpAndThenHoldsIt) {
  for (const double speed : {305, 330, 900}) {
    Rig rig({0, 40}, {0, -speed}, {{.shape = LineSegment{{-50, 0}, {50, 0}}, .restitution = 0, .oneWay = true}},
            {0, 1000});
    rig.run(3);
    // It needs 316 px/s to get clear.
    EXPECT_TRUE(speed < 310 ? rig.ball.position.y > 100 : isNear(rig.ball.position, {0, -10}, 1e-6)) << speed;
  }
}

TEST(Wall, ASensorReportsEachEntryOnceAtAnySpeedAndStopsNothing) {
  for (const double speed : {60.0, 600.0, 1e5}) {
    Rig rig({}, {speed, 0},
            {{.shape = LineSegment{{50, -9}, {50, 9}}, .sensor = true, .tag = 1},
             {.shape = Circle{{100, 0}, 20}, .sensor = true, .tag = 2},
             {.shape = LineSegment{{140, -9}, {140, 9}}, .oneWay = true, .sensor = true, .tag = 3},
             {.shape = LineSegment{{170, 9}, {170, -9}}, .oneWay = true, .sensor = true, .tag = 4},
             {.shape = Circle{{200, 0}, 5}, .enabled = false, .tag = 5}});
    rig.run(4);
    std::vector<int> tags;
    for (const WallHit& hit : rig.hits) tags.push_back(hit.tag);
    EXPECT_EQ(tags, (std::vector{1, 2, 4})) << speed;
    EXPECT_EQ(rig.ball.velocity, (Vec2{speed, 0}));
  }
}

TEST(Wall, ABallDoesNotSqueezeThroughAFunnelNarrowerThanItself) {
  for (const double speed : {0.0, 3000.0, 1e5}) {
    Rig rig({0, 0}, {0, speed},
            {{.shape = LineSegment{{-20, 0}, {-8, 400}}, .restitution = 0},
             {.shape = LineSegment{{20, 0}, {8, 400}}, .restitution = 0}},
            {0, 1000});
    rig.run(5);
    EXPECT_TRUE(isNear(rig.ball.position, {0, 342}, 10)) << speed;
  }
}

TEST(Wall, NothingGetsOutOfACageOfThinWallsAndFlailingFlippers) {
  for (const double speed : {300.0, 5000.0, 1e5}) {
    Random random(22);
    World world({.gravity = {0, 900}, .restitution = 0.95});
    world.walls.add({CircleArc{{}, 100, pi, tau}});
    for (const double side : {-1, 1}) world.walls.add({LineSegment{{100 * side, 0}, {0, 100}}});
    world.walls.add({.shape = Circle{{0, -40}, 15}, .kick = speed});
    world.flippers.add(FlipperOptions{.pivot = {-40, 10}, .restAngle = 1.5, .raisedAngle = -2, .returnSpeed = 40});
    for (int i = 0; i < 12; ++i) {
      world.add({.position = {i * 10.0 - 55, -5}, .velocity = random.direction() * speed, .radius = 3.0 + i % 8});
    }
    Rate{}.run(5, [&](double dt) {
      world.flippers.begin()->raised ^= random.chance(0.1);
      world.update(dt);
      for (const Body& ball : world.bodies) {
        const Vec2 at = ball.position;
        const double clear = at.y < 0 ? 100 - length(at) : (100 - std::abs(at.x) - at.y) / std::sqrt(2);
        ASSERT_GT(clear, 0.9 * ball.radius) << speed;
      }
    });
  }
}

TEST(Wall, APileSettlesInABowlAndACopyStepsExactlyAsItsOriginal) {
  Random random(23);
  World world({.gravity = {0, 980}, .restitution = 0.5});
  world.walls.add({CircleArc{{}, 120}});
  world.flippers.add(FlipperOptions{.pivot = {-30, -60}});
  for (int i = 0; i < 40; ++i) world.add({.position = random.inside({-70, -40, 140, 110}), .radius = 10});
  world.flippers.begin()->raised = true;
  world.update(1.0 / 60);
  World copy = world;
  for (World* each : {&world, &copy}) Rate{}.run(10, [&](double dt) { each->update(dt); });
  world.bodies.forEach([&](const Body& ball, Handle<Body> handle) {
    EXPECT_EQ(copy.bodies.find(handle)->position, ball.position);
    EXPECT_LT(length(ball.velocity), 15);
    for (const Body& other : world.bodies) EXPECT_TRUE(&other == &ball || length(other.position - ball.position) > 19);
  });
}

TEST(Wall, BadWallsAndFlippersAreReportedAndLeftOut) {
  const WarningLog log;
  Rig rig({}, {100, 0}, {{LineSegment{{50, NAN}, {50, 9}}}, {Circle{{50, 0}, 5}, -1}, {CircleArc{{50, 0}, 1e300}}});
  rig.world.flippers.add(FlipperOptions{.pivot = {50, 0}, .length = 0});
  rig.run(1);
  EXPECT_TRUE(isNear(rig.ball.position, {100, 0}));
  EXPECT_EQ(log.messages().size(), 2U);
}

TEST(Flipper, GathersSpeedStopsAtItsAngleAndFallsBackAtAnyRate) {
  atAnyRate([](Rate rate) {
    Rig rig({900, 0}, {}, {});
    Flipper& flipper = *rig.world.flippers.find(rig.world.flippers.add(
        FlipperOptions{.restAngle = 0, .raisedAngle = -2, .speed = 10, .returnSpeed = 5, .acceleration = 100}));
    flipper.raised = true;
    rig.run(0.05, rate);
    EXPECT_NEAR(flipper.angle(), -100 * 0.05 * 0.05 / 2, 1e-9);
    rig.run(0.15, rate);
    EXPECT_NEAR(flipper.angle(), -0.5 - 1, 1e-9);
    rig.run(1, rate);
    EXPECT_EQ(flipper.angle(), -2);
    flipper.raised = false;
    rig.run(0.25, rate);
    EXPECT_NEAR(flipper.angle(), -2 + 0.125 + 1, 1e-9);
  });
}

TEST(Flipper, StrikesWithTheSpeedOfThePointThatMeetsTheBall) {
  for (const double along : {30, 60}) {
    // The swing is over within one step, and meets the ball as it passes the horizontal.
    Rig rig({along, -15}, {}, {});
    rig.world.flippers.add(FlipperOptions{
        .pivotRadius = 5, .tipRadius = 5, .raisedAngle = -0.05, .speed = 50, .acceleration = 1e9, .tag = 3});
    rig.world.flippers.begin()->raised = true;
    rig.run(1.0 / 60);
    EXPECT_TRUE(isNear(rig.ball.velocity, {0, -1.5 * 50 * along}, 0.03 * 75 * along));
    ASSERT_EQ(rig.hits.size(), 1U);
    EXPECT_TRUE(rig.hits[0].flipper && rig.hits[0].tag == 3);
  }
}

TEST(Flipper, NoBallPassesThroughItAtAnyPointOfItsSwing) {
  Random random(24);
  for (int trial = 0; trial < 500; ++trial) {
    const double speed = random.between(2000, 30'000);
    Rig rig({random.between(15, 50), random.between(-400, -60)}, {0, speed}, {});
    rig.world.flippers.add(FlipperOptions{.pivotRadius = 0, .tipRadius = 0, .acceleration = 5000});
    rig.world.flippers.begin()->raised = trial % 4 > 0;
    rig.run(0.25);
    ASSERT_FALSE(rig.hits.empty()) << trial;
    for (const WallHit& hit : rig.hits) ASSERT_LT(hit.normal.y, 0) << trial;
  }
}

TEST(Flipper, CradlesABallAtRestAgainstAGuide) {
  Rig rig({-50, -70}, {}, {{.shape = LineSegment{{-100, -70}, {0, -10}}, .restitution = 0.3}}, {0, 1000});
  rig.world.flippers.add(FlipperOptions{.length = 150, .raisedAngle = -0.6});
  rig.world.flippers.begin()->raised = true;
  rig.run(6);
  const Vec2 cradled = rig.ball.position;
  rig.run(1);
  EXPECT_TRUE(isNear(rig.ball.position, cradled, 1e-3) && isNear(cradled, {0, -22}, 5));
  EXPECT_LT(length(rig.ball.velocity), 1);
}

}  // namespace
}  // namespace gesso::test
