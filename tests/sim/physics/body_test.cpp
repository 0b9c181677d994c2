#include <gesso/sim/physics/body.hpp>
#include <gesso/sim/physics/spring_network.hpp>

#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

#include <algorithm>

namespace gesso::test {
namespace {

constexpr Rect area{0, 0, 800, 600};

TEST(Edges, ReportTheSidesInvolved) {
  const Rect corner = Circle{{-5, 595}, 10}.bounds();
  EXPECT_EQ(centerOutside(corner, area), (Sides{.left = true}));
  EXPECT_EQ(touchingEdges(corner, area), (Sides{.left = true, .bottom = true}));
  EXPECT_FALSE(whollyOutside(corner, area));
  EXPECT_EQ(touchingEdges({768, 0, 32, 32}, area), (Sides{.right = true, .top = true}));
  EXPECT_EQ(whollyOutside({801, -33, 32, 32}, area), (Sides{.right = true, .top = true}));
}

TEST(Edges, RemoveTakesNeighboursThatLeaveTogether) {
  std::vector<Body> bodies(4,
                           Body({.position = {795, 9}, .velocity = {10, 0}, .radius = 9, .edges = EdgePolicy::Remove}));
  for (int i = 0; i < 3; ++i) bodies[i].leavesByCenter = true;
  for (Body& body : bodies) body.update(1, area);
  EXPECT_EQ(std::erase_if(bodies, [](const Body& body) { return !body.alive; }), 3U);
  EXPECT_TRUE(bodies[0].update(1, area).right);
  EXPECT_FALSE(bodies[0].alive);
}

TEST(Edges, ResetKeepsTheVelocityAndRestartDoesNot) {
  for (const EdgePolicy policy : {EdgePolicy::Reset, EdgePolicy::Restart}) {
    Body ball({.position = {9, 0}, .velocity = {0, 1}, .radius = 5, .gravity = {0, 1000}, .edges = policy});
    EXPECT_TRUE(ball.update(2, area).bottom);
    EXPECT_EQ(ball.at({.alpha = 0.5}), (Vec2{9, 0}));
    EXPECT_EQ(ball.velocity.y, policy == EdgePolicy::Reset ? 2001 : 1);
  }
}

TEST(Edges, WrapKeepsTheOvershootOverSeveralWidths) {
  Body ball({.position = {800, 50}, .velocity = {10, 0}, .radius = 10, .edges = EdgePolicy::Wrap});
  EXPECT_FALSE(ball.update(0.9, area));
  EXPECT_TRUE(ball.update(0.4, area).right);
  EXPECT_TRUE(isNear(ball.position, {-7, 50}));
  EXPECT_TRUE(isNear(ball.at({.alpha = 0.5}), {-9, 50}));
  ball.velocity.x = -3 * 820 - 5;
  ball.update(1, area);
  EXPECT_TRUE(isNear(ball.position, {808, 50}));
  EXPECT_EQ(ball.velocity.x, -2465);
}

TEST(Edges, ClampHoldsABoxInsideAndLetsItSlide) {
  Body box({.position = {400, 100}, .velocity = {900, 10}, .size = {32, 32}, .edges = EdgePolicy::Clamp});
  box.update(1, area);
  EXPECT_EQ(box.bounds().x, 768);
  EXPECT_NEAR(box.position.y, 110, 1e-9);
  box.velocity.x = -9000;
  box.update(1, area);
  EXPECT_EQ(box.bounds().x, 0);
}

TEST(Bounce, TravelsTheRestOfTheStepAtAnyRate) {
  atAnyRate([](Rate rate) {
    Body ball({.position = {400, 300}, .velocity = {397, 0}, .radius = 20});
    rate.run(60, [&](double dt) { ball.bounceInside(area, dt); });
    EXPECT_NEAR(ball.position.x, 140, 1e-6);
  });
}

TEST(Bounce, ScalesOnlyTheNormalVelocity) {
  Body ball({.position = {770, 300}, .velocity = {100, 30}, .radius = 20, .restitution = 0.8});
  EXPECT_EQ(ball.update(0.2, area), (Sides{.right = true}));
  EXPECT_EQ(ball.velocity, (Vec2{-80, 30}));
  EXPECT_TRUE(isNear(ball.position, {772, 306}));
}

TEST(Bounce, ABodyInAWallHeadingInwardKeepsItsVelocity) {
  Body ball({.position = {5, 300}, .velocity = {10, 0}, .radius = 20, .restitution = 0.5});
  EXPECT_FALSE(ball.update(0.1, area));
  EXPECT_EQ(ball.position.x, 21);
  EXPECT_EQ(ball.velocity.x, 10);
}

TEST(Bounce, ABodyLargerThanTheAreaIsCentredAndStill) {
  Body ball({.position = {5, 5}, .velocity = {300, 200}, .radius = 500, .gravity = {0, 980}});
  for (int step = 0; step < 5; ++step) {
    ball.update(1.0 / 60, area);
    EXPECT_EQ(ball.position, area.center());
  }
}

TEST(Friction, StopsExactlyWithoutTurningAtAnyRate) {
  atAnyRate([](Rate rate) {
    Body puck({.velocity = {300, 400}, .friction = 250});
    rate.run(2.1, [&](double dt) {
      puck.update(dt);
      ASSERT_GE(puck.velocity.x, 0);
      ASSERT_NEAR(cross(puck.velocity, {3, 4}), 0, 1e-9);
    });
    EXPECT_EQ(puck.velocity, Vec2{});
    EXPECT_TRUE(isNear(puck.position, {300, 400}, 1e-6));
  });
}

TEST(Friction, StopsABallThatRollsAlongTheFloor) {
  Body ball({.position = {100, 590}, .velocity = {100, 0}, .radius = 10, .gravity = {0, 980}, .friction = 50});
  Rate{}.run(3, [&](double dt) { ball.update(dt, area); });
  EXPECT_EQ(ball.velocity, Vec2{});
  EXPECT_TRUE(isNear(ball.position, {200, 590}, 1e-6));
}

TEST(Drag, DecaysExponentiallyAndThenSnapsToZeroAtAnyRate) {
  atAnyRate([](Rate rate) {
    const double drag = 6.32163;
    Body puck({.velocity = {300, 0}, .drag = drag});
    rate.run(1, [&](double dt) { puck.update(dt); });
    EXPECT_NEAR(puck.velocity.x, 300 * std::exp(-drag), 1e-9);
    EXPECT_NEAR(puck.position.x, -300 * std::expm1(-drag) / drag, 1e-9);
    rate.run(0.7, [&](double dt) { puck.update(dt); });
    EXPECT_EQ(puck.velocity, Vec2{});
  });
}

TEST(GravityBall, ReboundsToTheRightHeightAndThenRestsExactlyAtAnyRate) {
  atAnyRate([](Rate rate) {
    for (const bool drag : {true, false}) {
      Body ball(gravityBall({400, 80}, 20, {30, 0}));
      if (!drag) ball.drag = 0;
      bool bounced = false;
      double apex = 0;
      rate.run(6, [&](double dt) {
        bounced |= ball.update(dt, area).bottom;
        if (bounced) apex = std::max(apex, 580 - ball.position.y);
      });
      EXPECT_NEAR(apex, drag ? 130.7 : 245, 0.2);
      rate.run(1, [&](double dt) {
        ball.update(dt, area);
        ASSERT_EQ(ball.velocity.y, 0);
        ASSERT_EQ(ball.position.y, 580);
      });
      EXPECT_GT(ball.position.x, 440);
    }
  });
}

TEST(Body, EndsInTheSamePlaceAtEveryRate) {
  Random random(11);
  for (int trial = 0; trial < 20; ++trial) {
    const Body start({.position = random.inside(area.grown(-10)),
                      .velocity = random.inside({-2000, -2000, 4000, 4000}),
                      .radius = 10,
                      .gravity = random.inside({-900, -900, 1800, 1800}),
                      .drag = trial % 2 * random.unit(),
                      .restitution = random.between(0.3, 1)});
    Body inOneStep = start;
    inOneStep.update(3, area);
    atAnyRate([&](Rate rate) {
      Body ball = start;
      rate.run(3, [&](double dt) { ball.update(dt, area); });
      EXPECT_TRUE(isNear(ball.position, inOneStep.position, 1e-5)) << trial;
    });
  }
}

TEST(Body, BadNumbersAreReportedAndNothingMovesInNoTime) {
  const WarningLog log;
  Body ball({.position = {-50, 0}, .velocity = {1e300, 0}, .radius = 1});
  ball.update(0, area);
  ball.update(NAN);
  ball.update(1e300);
  ball.drag = -1;
  ball.update(1);
  EXPECT_EQ(ball.position, (Vec2{-50, 0}));
  EXPECT_EQ(log.messages().size(), 3U);
  ball.drag = 0;
  ball.update(1, area);
  EXPECT_TRUE(area.contains(ball.position));
}

SpringNetwork pendulum(double length, double restLength, double stiffness, double damping) {
  SpringNetwork network;
  network.add({.velocity = {5, 5}, .pinned = true});
  network.add({.position = {length, 0}});
  network.connect(0, 1, restLength, stiffness, damping);
  return network;
}

TEST(SpringNetwork, FollowsTheClosedFormAndPinsNeverMove) {
  SpringNetwork network = pendulum(300, 200, 100, 2);
  const double w = std::sqrt(99);
  double t = 0;
  Rate{}.run(2, [&](double dt) {
    network.update(dt);
    t += dt;
    ASSERT_NEAR(network.points()[1].position.x, 200 + 100 * std::exp(-t) * (std::cos(w * t) + std::sin(w * t) / w), 2);
    ASSERT_EQ(network.points()[0].position, Vec2{});
  });
}

TEST(SpringNetwork, ADriftingChainKeepsItsMomentumAndDragActsOncePerPoint) {
  SpringNetwork chain;
  for (int i = 0; i < 6; ++i) chain.add({.position = {i * 30.0, i % 2 * 25.0}, .velocity = {40, 0}, .mass = 1.0 + i});
  for (int i = 1; i < 6; ++i) chain.connect(i - 1, i, 20, 300, 8);
  const auto momentumAfter = [&](double seconds) {
    Rate{}.run(seconds, [&](double dt) { chain.update(dt); });
    Vec2 total;
    for (const SpringPoint& point : chain.points()) total += point.velocity * point.mass;
    return total;
  };
  EXPECT_TRUE(isNear(momentumAfter(5), {21 * 40, 0}, 1e-6));
  for (SpringPoint& point : chain.points()) point.drag = 0.5;
  EXPECT_TRUE(isNear(momentumAfter(2), {21 * 40 * std::exp(-1), 0}, 1e-6));
}

TEST(SpringNetwork, CoincidentEndsPartAndRestLengthZeroWorks) {
  SpringNetwork parting = pendulum(0, 50, 100, 20);
  SpringNetwork closing = pendulum(50, 0, 100, 20);
  Rate{}.run(3, [&](double dt) { parting.update(dt), closing.update(dt); });
  EXPECT_TRUE(isNear(parting.points()[1].position, {50, 0}, 1e-6));
  EXPECT_TRUE(isNear(closing.points()[1].position, {}, 1e-6));
}

TEST(SpringNetwork, StiffSpringsStayBoundedAt30Hertz) {
  for (const double stiffness : {3e4, 3e7}) {
    SpringNetwork network = pendulum(300, 200, stiffness, 0);
    Rate{30}.run(5, [&](double dt) {
      network.update(dt);
      ASSERT_NEAR(network.points()[1].position.x, 200, 103);
    });
  }
}

TEST(SpringNetwork, BadSpringsAreReportedAndSpringsCanBeCut) {
  const WarningLog log;
  SpringNetwork network = pendulum(10, 10, 1, 1);
  network.connect(0, 2, 1, 1, 1);
  network.connect(0, 1, 1, -1, 1);
  EXPECT_EQ(log.messages().size(), 2U);
  EXPECT_EQ(network.links().size(), 1U);
  network.disconnect(1, 0);
  EXPECT_TRUE(network.links().empty());
  EXPECT_EQ(network.nearest({7, 0}, 8), 1);
  EXPECT_EQ(network.nearest({7, 0}, 2), std::nullopt);
}

TEST(SpringNetwork, DisconnectsEveryLinkBetweenTwoPointsAndNoOther) {
  SpringNetwork network;
  for (int i = 0; i < 4; ++i) network.add({});
  for (const auto& [a, b] : {std::pair{0, 1}, {1, 2}, {1, 0}, {2, 3}}) network.connect(a, b, 1, 1, 0);
  network.disconnect(1, 2);
  network.connect(0, 3, 1, 1, 0);
  SpringNetwork copy = network;
  for (SpringNetwork* each : {&network, &copy}) {
    each->disconnect(0, 1);
    each->disconnect(3, 2);
    ASSERT_EQ(each->links().size(), 1U);
    EXPECT_EQ(each->links()[0].b - each->links()[0].a, 3);
  }
}

}  // namespace
}  // namespace gesso::test
