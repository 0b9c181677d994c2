#include <gesso/sim/particles/particles.hpp>

#include "support/heap_counter.hpp"
#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace gesso::test {
namespace {

std::vector<CircleInstance> shapesOf(const Particles& particles, const Frame& frame = {}) {
  std::vector<CircleInstance> shapes(particles.size());
  EXPECT_EQ(particles.shapes(frame, 0, shapes), particles.size());
  return shapes;
}

class ParticlesTest : public ::testing::Test {
 protected:
  Particles particles;
  Random random;
};

TEST_F(ParticlesTest, PathsFollowTheClosedFormAtAnyRate) {
  atAnyRate([&](Rate rate) {
    for (const double drag : {0.0, 1e-4, 0.24, 0.6, 0.99, 1.01, 1.21216, 70.0}) {
      particles.clear();
      particles.burst(random, {}, 1,
                      {.velocityX = 300, .velocityY = -490, .lifetime = 3, .gravity = 980, .drag = drag});
      rate.run(2, [&](double dt) { particles.update(dt); });
      const double drift = drag == 0 ? 2 : -std::expm1(-2 * drag) / drag;
      const double fall = drag == 0 ? 2 : (2 - drift) / drag;
      EXPECT_TRUE(isNear(particles[0].position, {300 * drift, 980 * fall - 490 * drift}, 0.01)) << drag;
      EXPECT_TRUE(isNear(particles[0].velocity, Vec2{300, -490} * std::exp(-2 * drag) + Vec2{0, 980 * drift}, 0.01));
    }
  });
}

TEST_F(ParticlesTest, ShrinkingPresetFadesShrinksAndDiesOnTimeAtAnyRate) {
  atAnyRate([&](Rate rate) {
    particles.burst(random, {}, 70, shrinkingParticles);
    double time = 0;
    rate.run(1, [&](double dt) {
      particles.update(dt);
      time += dt;
      if (std::abs(time - 1 / 1.2) > 1e-5) {
        ASSERT_EQ(particles.size(), time < 1 / 1.2 ? 70 : 0);
      }
      for (const CircleInstance& shape : shapesOf(particles)) {
        ASSERT_GE(shape.radius, 0);
        ASSERT_NEAR(shape.radius, 5 * (1 - 1.2 * time), 1e-3);
        ASSERT_NEAR(shape.color.a, 255 * (1 - 1.2 * time), 0.51);
      }
    });
  });
}

TEST_F(ParticlesTest, RadialPresetFillsItsRanges) {
  particles.burst(random, {}, 2000);
  const auto expectSpan = [&](double low, double high, auto measure) {
    std::set<double> values;
    for (int i = 0; i < particles.size(); ++i) values.insert(measure(particles[i]));
    const double slack = (high - low) / 100;
    EXPECT_NEAR(*values.begin(), low + slack / 2, slack * 0.51);
    EXPECT_NEAR(*values.rbegin(), high - slack / 2, slack * 0.51);
  };
  expectSpan(50, 150, [](const Particle& p) { return length(p.velocity); });
  expectSpan(-pi, pi, [](const Particle& p) { return std::atan2(p.velocity.y, p.velocity.x); });
  expectSpan(2, 6, [](const Particle& p) { return p.radius; });
  expectSpan(0.5, 2, [](const Particle& p) { return p.lifetime; });
}

TEST_F(ParticlesTest, OnlyTheDeadAreRemovedHoweverManyDieAtOnce) {
  particles.burst(random, {}, 3000);
  std::multiset<double> lifetimes;
  for (int i = 0; i < particles.size(); ++i) lifetimes.insert(particles[i].lifetime);
  for (const double dt : {0.6, 0.01, 1.2}) {
    particles.update(dt);
    lifetimes.erase(lifetimes.begin(), lifetimes.upper_bound(particles[0].age));
    std::multiset<double> left;
    for (int i = 0; i < particles.size(); ++i) left.insert(particles[i].lifetime);
    EXPECT_EQ(left, lifetimes);
  }
  particles.update(1e300);
  EXPECT_TRUE(particles.empty());
}

TEST_F(ParticlesTest, ZeroIsARealValue) {
  particles.burst(random, {}, 0);
  particles.burst(random, {}, 5, {.lifetime = 0});
  EXPECT_TRUE(particles.empty());
  particles.burst(random, {3, 4}, 1, {.speed = 0});
  particles.update(0.5);
  EXPECT_EQ(particles[0].position, (Vec2{3, 4}));
}

TEST_F(ParticlesTest, EvenBurstsDivideACircleOrAFan) {
  particles.burst(random, {}, 12, {.speed = 100, .evenlySpaced = true});
  particles.burst(random, {}, 2, {.speed = 100, .direction = {-pi, 0}, .evenlySpaced = true});
  for (int i = 0; i < 12; ++i) EXPECT_TRUE(isNear(particles[i].velocity, fromPolar(i * tau / 12, 100), 1e-4));
  EXPECT_TRUE(isNear(particles[13].velocity, fromPolar(-pi / 4, 100), 1e-4));
}

TEST_F(ParticlesTest, ColourPassesThroughItsStops) {
  particles.burst(random, {}, 1,
                  {.color = "red", .overLife = {.scale = 3, .alpha = 1, .middleColor = "lime", .endColor = "blue"}});
  for (const Color expected : {Color(127, 127, 0), Color(0, 255, 0), Color(0, 127, 127)}) {
    particles.update(0.25);
    const Color color = particles[0].color;
    EXPECT_LE(std::abs(color.r - expected.r) + std::abs(color.g - expected.g) + std::abs(color.b - expected.b), 3);
    EXPECT_EQ(color.a, 255);
  }
  EXPECT_NEAR(particles[0].radius, 4 * 2.5, 1e-3);
}

TEST_F(ParticlesTest, AreDrawnBetweenStepsAndNotBeforeTheirBirth) {
  particles.burst(random, {}, 1, {.velocityX = 100});
  particles.update(0.1);
  particles.burst(random, {}, 1, {.velocityX = 100});
  const std::vector<CircleInstance> shapes = shapesOf(particles, {.alpha = 0.25});
  EXPECT_NEAR(shapes[0].x, 2.5, 1e-3);
  EXPECT_EQ(shapes[1].radius, 0);
}

TEST_F(ParticlesTest, OutliveTheWrapOfTheirClock) {
  for (int hour = 0; hour < 8; ++hour) {
    particles.burst(random, {}, 1, {.velocityX = 1, .lifetime = 3600});
    particles.update(3000);
    ASSERT_EQ(particles.size(), 1);
    EXPECT_NEAR(particles[0].position.x, 3000, 0.01);
  }
}

TEST_F(ParticlesTest, BadStylesAreReportedAndMakeNothing) {
  const WarningLog log;
  particles.burst(random, {}, 1, {.radius = -1});
  particles.burst(random, {}, 1, {.lifetime = {1, NAN}});
  particles.burst(random, {}, 1, {.speed = 1e300});
  particles.burst(random, {NAN, 0}, 1);
  particles.burst(random, {}, -1);
  EXPECT_TRUE(particles.empty());
  EXPECT_EQ(log.messages().size(), 5U);
}

TEST_F(ParticlesTest, EmitterMakesExactlyItsRate) {
  for (const double hertz : {30, 60, 144, 240}) {
    Particles made;
    Emitter emitter({.style = {.lifetime = 20}});
    Emitter silent({.rate = 0});
    Rate{hertz}.run(10, [&](double dt) {
      made.update(dt);
      emitter.update(dt, made, random);
      silent.update(dt, made, random);
    });
    EXPECT_EQ(made.size(), 500U) << hertz;
    emitter.emitting = false;
    EXPECT_EQ(emitter.update(1, made, random), 0);
    EXPECT_EQ(made.size(), 500U);
    emitter.emitting = true;
    EXPECT_EQ(emitter.update(1, made, random), 50);
  }
}

TEST_F(ParticlesTest, EmitterAgesEachFromItsOwnBirthAlongItsOwnWay) {
  Emitter emitter({.rate = 500, .style = {.velocityX = 100}});
  emitter.position.y = 50;
  emitter.update(0.1, particles, random);
  ASSERT_EQ(particles.size(), 50);
  for (int i = 0; i < 50; ++i) EXPECT_TRUE(isNear(particles[i].position, {(49 - i) * 0.2, i + 1.0}, 1e-3));
}

TEST_F(ParticlesTest, ASteadyLoadOfAHundredThousandAllocatesNothingAndTakesUnder64BytesEach) {
  const std::int64_t bytesBefore = bytesHeld;
  Emitter emitter({.rate = 120'000, .style = {.speed = {50, 150}, .lifetime = {0.5, 7.0 / 6}}});
  const auto step = [&](double dt) {
    particles.update(dt);
    emitter.update(dt, particles, random);
  };
  Rate{}.run(2, step);
  EXPECT_EQ(allocationsIn([&] { Rate{}.run(1, step); }), 0);
  EXPECT_NEAR(particles.size(), 100'000, 1500);
  EXPECT_LE(bytesHeld - bytesBefore, 64 * 100'000);
}

TEST_F(ParticlesTest, ACopyAndEveryInstructionSetGiveTheSameBits) {
  particles.burst(
      random, {5, 5}, 1003,
      {.speed = {0, 900}, .lifetime = {0, 2}, .gravity = Vec2{10, 50}, .drag = {0, 9}, .gravityScale = {-1, 1}});
  particles.burst(random, {}, 77, {.otherColor = "navy", .overLife = {.middleColor = "gold", .endColor = "#1234"}});
  std::vector<CircleInstance> first;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Particles copy = particles;
    Random dice = random;
    copy.burst(dice, {1, 2}, 333, {.speed = {9, 90}, .offsetX = {-9, 9}, .lifetime = {0, 2}, .otherColor = "teal"});
    Rate{}.run(0.7, [&](double dt) { copy.update(dt); });
    const std::vector<CircleInstance> shapes = shapesOf(copy, {.alpha = 0.3});
    if (first.empty()) first = shapes;
    ASSERT_EQ(shapes.size(), first.size());
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(shapes)), std::as_bytes(std::span(first))))
        << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_GT(first.size(), 600U);
  EXPECT_EQ(particles.size(), 1080);
}

TEST_F(ParticlesTest, NamingOnlyAColourKeepsTheRestOfThePreset) {
  ParticleStyle red = radialParticles;
  red.color = "red";
  Particles expected;
  Random same = random;
  expected.burst(same, {}, 50, red);
  particles.burst(random, {}, 50, {.color = "red"});
  for (Particles* each : {&expected, &particles}) each->update(0.25);
  for (int i = 0; i < 50; ++i) EXPECT_EQ(particles[i].position, expected[i].position);

  particles.clear();
  particles.burst(random, {}, 50, {.speed = 0});
  Emitter trail({.rate = 100, .style = {.color = "red"}});
  trail.update(0, particles, random);
  trail.position = {10, 0};
  trail.update(0.1, particles, random);
  for (int i = 0; i < particles.size(); ++i) EXPECT_EQ(particles[i].velocity, Vec2{});
  Emitter placed({.rate = 100, .style = {.color = "red"}});
  placed.teleport({10, 0});
  placed.update(0.1, particles, random);
  EXPECT_GE(length(particles[particles.size() - 1].velocity), 49);
}

TEST_F(ParticlesTest, GravityPullsInAnyDirection) {
  particles.burst(random, {}, 1, {.lifetime = 3, .gravity = Vec2{-40, 10}, .gravityScale = 2});
  particles.update(2);
  EXPECT_LT(distance(particles[0].position, {-160, 40}), 0.01);
  EXPECT_LT(distance(particles[0].velocity, {-160, 40}), 0.01);
}

}  // namespace
}  // namespace gesso::test
