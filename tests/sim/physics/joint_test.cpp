#include "sim/physics/rigid_support.hpp"

namespace gesso::test {
namespace {

/// The mean time between the moments at which `measure` rises through 0.
template <typename Measure>
double periodOf(Yard& yard, Measure measure, Rate rate = {}) {
  std::vector<double> crossings;
  double time = 0;
  double before = measure();
  rate.run(12, [&](double dt) {
    yard.update(dt);
    time += dt;
    const double now = measure();
    if (before < 0 && now >= 0) crossings.push_back(time - dt * now / (now - before));
    before = now;
  });
  return crossings.size() < 3 ? 0 : (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
}

TEST(Joint, APendulumHasItsPeriodAtAnyRate) {
  atAnyRate([](Rate rate) {
    for (const JointKind kind : {JointKind::Hinge, JointKind::Distance, JointKind::Rope}) {
      Yard yard;
      const bool rod = kind == JointKind::Hinge;
      const auto bob =
          yard.add({.position = rotated({0, 100}, 0.1), .size = {4, rod ? 200.0 : 4}, .rotation = 0.1, .turns = true});
      yard.join({.kind = kind, .a = bob, .at = rod ? Vec2{} : yard[bob].position, .to = Vec2{}});
      const double expected = tau * std::sqrt((rod ? 400.0 / 3 : 100) / 980) * (1 + 0.1 * 0.1 / 16);
      EXPECT_NEAR(periodOf(yard, [&] { return yard[bob].position.x; }, rate) / expected, 1, 0.002);
    }
  });
}

TEST(Joint, OptionsThatItWouldIgnoreAreReported) {
  const WarningLog log;
  Yard yard;
  const auto wheel = yard.add({.radius = 5, .turns = true});
  EXPECT_TRUE(yard.join({.a = wheel, .to = Vec2{9, 9}}) && yard.join({.a = wheel, .motorSpeed = 3}));
  ASSERT_EQ(log.messages().size(), 2U);
  EXPECT_NE(log.messages()[0].find("`to`"), std::string::npos);
  EXPECT_NE(log.messages()[1].find("`motorForce`"), std::string::npos);
}

TEST(Joint, AChainOfLightLinksBearsItsLoadUntilItIsCut) {
  Yard yard;
  const auto load = yard.add({.position = {200, 0}, .radius = 10, .turns = true});
  Handle<Body> last{};
  for (int i = 0; i < 20; ++i) {
    const Vec2 start{10.0 * i, 0};
    const auto link =
        yard.add({.position = start, .mass = 0.05, .shape = Shape::capsule({}, {10, 0}, 2), .turns = true});
    yard.join({.a = link, .b = last, .at = start});
    last = link;
  }
  yard.join({.a = load, .b = last});
  double farthest = 0;
  yard.run(5, [&] { farthest = std::max(farthest, length(yard[load].position)); });
  EXPECT_LT(farthest, 200 * 1.02);
  const Vec2 middle = yard[load].position / 2;
  yard.bodies.remove(yard.raycast(middle - perpendicular(middle), middle + perpendicular(middle)).value().body);
  yard.run(2);
  EXPECT_GT(yard[load].position.y, 1000);
}

TEST(Joint, ASwingKeepsItsHeight) {
  Yard yard;
  const auto bob = yard.add({.position = {100, 0}, .radius = 5, .turns = true});
  yard.join({.a = bob, .at = Vec2{}});
  yard.run(8);
  double highest = 100;
  yard.run(2.5, [&] { highest = std::min(highest, yard[bob].position.y); });
  EXPECT_TRUE(highest > -0.5 && highest < 25) << highest;
}

TEST(Joint, SpringsHaveTheirFrequency) {
  for (const JointKind kind :
       {JointKind::Hinge, JointKind::Distance, JointKind::Slider, JointKind::Wheel, JointKind::Weld}) {
    Yard yard;
    yard.gravity = 0;
    yard.sleeps = false;
    const auto body = yard.add({.position = {0, 100}, .velocity = {0, 50}, .radius = 5, .spin = 1, .turns = true});
    const auto joint = yard.join({.kind = kind, .a = body, .to = Vec2{}, .frequency = 1.5, .dampingRatio = 0});
    const double rest = yard[joint].travel();
    EXPECT_NEAR(periodOf(yard, [&] { return yard[joint].travel() - rest; }), 1 / 1.5, 0.003) << static_cast<int>(kind);
  }
}

TEST(Joint, ARopeGoesSlackAndARodDoesNot) {
  Yard yard;
  const auto onRope = yard.addCrate({0, -50});
  const auto onRod = yard.addCrate({200, -50});
  const auto rope = yard.join({.kind = JointKind::Rope, .a = onRope, .to = Vec2{}, .length = 80});
  yard.join({.kind = JointKind::Distance, .a = onRod, .to = Vec2{200, 0}});
  yard.run(2);
  EXPECT_TRUE(isNear(yard[onRope].position, {0, 80}, 0.1) && isNear(yard[onRod].position, {200, -50}, 0.1));
  EXPECT_TRUE(isNear(yard[rope].force(), {0, -980}, 1));
}

TEST(Joint, LimitsHoldAndAMotorHasItsSpeedAndNoMoreThanItsForce) {
  Yard yard;
  const auto arm = yard.add({.position = {50, 0}, .size = {100, 4}, .turns = true});
  const auto hinge = yard.join({.a = arm, .at = Vec2{}, .low = -0.5, .high = 0.3});
  const auto lift = yard.add({.position = {300, 0}, .size = {40, 4}, .mass = 2, .turns = true});
  const auto slider = yard.join({.kind = JointKind::Slider,
                                 .a = lift,
                                 .axis = {0, -5},
                                 .low = -10,
                                 .high = 70,
                                 .motorSpeed = 40,
                                 .motorForce = 1900});
  yard.run(2);
  EXPECT_NEAR(yard[arm].rotation, 0.3, 0.003);
  EXPECT_NEAR(yard[hinge].torque(), -980 * 50 * std::cos(0.3), 100);
  EXPECT_NEAR(yard[slider].travel(), -10, 0.1);

  yard[slider].motorForce = 5000;
  yard[hinge].motorSpeed = -0.4;
  yard[hinge].motorForce = 1e6;
  yard.run(1);
  EXPECT_TRUE(isNear(yard[lift].velocity, {0, -40}, 0.01));
  EXPECT_NEAR(yard[arm].spin, -0.4, 0.001);
  yard.run(2);
  EXPECT_TRUE(isNear(yard[lift].position, {300, -70}, 0.1));
  EXPECT_NEAR(yard[hinge].travel(), -0.5, 0.02);
}

TEST(Joint, AWeldHoldsABeamOutUntilItsTorqueBreaksIt) {
  Yard yard;
  const auto post = yard.add({.size = {10, 10}, .mass = immovable});
  const auto beam = yard.add({.position = {30, 0}, .size = {60, 10}, .turns = true});
  const auto weld = yard.join({.kind = JointKind::Weld, .a = post, .b = beam, .breakingTorque = 100'000, .tag = 4});
  yard.run(2);
  EXPECT_TRUE(isNear(yard[beam].position, {30, 0}, 0.3));
  EXPECT_TRUE(isNear(yard[weld].force(), {0, 980}, 1));
  yard[beam].mass = 4;
  std::vector<int> broken;
  yard.run(1, [&] {
    for (const Joint& joint : yard.brokenJoints()) broken.push_back(joint.tag);
  });
  EXPECT_EQ(broken, std::vector{4});
  EXPECT_TRUE(yard.joints.empty() && yard[beam].position.y > 100);
}

TEST(Joint, AChainHoldsAHeavyBallAndBreaksUnderItsForce) {
  for (const double strength : {JointOptions::unlimited, 40 * 980.0}) {
    Yard yard;
    Handle<Body> last;
    for (int i = 0; i < 10; ++i) {
      const auto link =
          yard.add({.position = {0, 20.0 * i + 10}, .size = {4, 20}, .mass = i == 9 ? 50.0 : 1, .turns = true});
      yard.join({.a = link, .b = last, .at = Vec2{0, 20.0 * i}, .breakingForce = strength});
      last = link;
    }
    yard.run(4);
    EXPECT_EQ(yard[last].position.y < 196, strength == JointOptions::unlimited) << yard[last].position.y;
  }
}

TEST(Joint, OneThatBreaksTakesNoSpeedFromWhatBrokeIt) {
  for (const JointKind kind : {JointKind::Weld, JointKind::Hinge, JointKind::Rope, JointKind::Slider}) {
    Yard yard;
    yard.gravity = 0;
    const auto plank = yard.add({.position = {100, 0}, .size = {10, 80}, .turns = true});
    yard.join(
        {.kind = kind, .a = plank, .to = kind == JointKind::Rope ? Vec2{50, 0} : Vec2{100, 0}, .breakingForce = 1500});
    const auto ball = yard.add({.velocity = {1000, 0}, .radius = 10, .mass = 9, .turns = true});
    double breakingLoad = 0;
    yard.run(0.5, [&] {
      for (const Joint& joint : yard.brokenJoints()) breakingLoad = length(joint.force());
    });
    EXPECT_GT(breakingLoad, 1500);
    EXPECT_NEAR(yard[ball].velocity.x, 900, 1);
    EXPECT_NEAR(yard[plank].velocity.x, 900, 1);
  }
}

TEST(Joint, ACarDrivesAtTheSpeedOfItsWheelsRims) {
  Yard yard;
  yard.addFloor();
  const auto car = yard.add({.position = {0, -25}, .size = {80, 14}, .mass = 4, .turns = true});
  for (const double x : {-30, 30}) {
    const auto wheel = yard.add({.position = {x, -12}, .radius = 12, .grip = 1, .turns = true});
    yard.join({.kind = JointKind::Wheel, .a = wheel, .b = car, .motorSpeed = 20, .motorForce = 15'000});
  }
  yard.run(4);
  EXPECT_TRUE(isNear(yard[car].velocity, {240, 0}, 1));
  EXPECT_TRUE(yard[car].position.y > -25 && yard[car].position.y < -19) << yard[car].position.y;
}

TEST(Joint, APointerDragsABodyButNotThroughAWall) {
  Yard yard;
  yard.walls.add({LineSegment{{200, -900}, {200, 900}}});
  const auto crate = yard.addCrate({});
  const auto pointer = yard.join({.kind = JointKind::Pointer, .a = crate, .at = Vec2{5, 5}});
  yard[pointer].to = Vec2{100, -40};
  yard.run(3);
  EXPECT_TRUE(isNear(yard.endsOf(yard[pointer]).value().onA, {100, -40}, 2));
  yard[pointer].to = Vec2{5000, 0};
  yard.run(2);
  EXPECT_NEAR(yard[crate].bounds().right(), 200, 1);
}

TEST(Joint, JoinedBodiesMeetOnlyIfAsked) {
  for (const bool collides : {false, true}) {
    Yard yard;
    const auto floor = yard.addFloor();
    const auto crate = yard.addCrate({0, -10});
    yard.join({.kind = JointKind::Rope, .a = crate, .b = floor, .length = 200, .collides = collides});
    yard.run(3);
    EXPECT_NEAR(yard[crate].position.y, collides ? -10 : 250, 0.1);
  }
}

TEST(Joint, OneThatLosesABodyGoesAndOneThatMakesNoSenseIsReported) {
  const WarningLog log;
  Yard yard;
  const auto kept = yard.addCrate({});
  const auto removed = yard.addCrate({30, 0});
  yard.joints.add(JointOptions{.a = kept, .b = removed});
  yard.run(0.1);
  yard.bodies.remove(removed);
  yard.addCrate({500, 0});
  yard.update(0.01);
  EXPECT_TRUE(yard.joints.empty() && yard.brokenJoints().size() == 1 && log.messages().empty());

  EXPECT_FALSE(yard.join({.a = kept, .b = removed}));
  EXPECT_FALSE(yard.join({.kind = JointKind::Rope, .a = kept}));
  EXPECT_FALSE(yard.join({.a = kept, .at = Vec2{std::nan(""), 0}}));
  EXPECT_EQ(log.messages().size(), 3U);
}

}  // namespace
}  // namespace gesso::test
