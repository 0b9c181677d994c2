#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/physics/body.hpp>

#include <set>
#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

TEST(Camera, StartsAtTheOriginAndCentresItsTarget) {
  Camera camera;
  EXPECT_EQ(camera.position(), Vec2{});
  camera.centerOn({1000, 500});
  EXPECT_EQ(camera.position(), (Vec2{600, 200}));
  EXPECT_EQ(camera.toScreen({1000, 500}), (Vec2{400, 300}));
}

TEST(Camera, OneThatIsNeverUpdatedIsDrawnWhereItWasPut) {
  Camera camera({.size = {100, 100}});
  camera.centerOn({500, 0});
  camera.setZoom(2);
  EXPECT_EQ(camera.toScreen({510, 0}, {.alpha = 0.25}), (Vec2{70, 50}));
}

TEST(Camera, ClosesTheGapExponentiallyWithoutOvershootAtAnyRate) {
  atAnyRate([](Rate rate) {
    Camera camera;
    const auto step = [&](double dt) {
      camera.follow({500, 300}, dt);
      ASSERT_LE(camera.center().x, 500);
    };
    rate.run(0.5, step);
    EXPECT_NEAR(500 - camera.center().x, 100 * std::exp(-6.32163 * 0.5), 1e-9);
    rate.run(10, step);
  });
}

TEST(Camera, RoundTripsWhileZoomedTurnedShakenAndSnapped) {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    Camera camera({.pixelSnap = trial % 2 == 0});
    camera.shake(20);
    camera.follow(random.inside({-1e6, -1e6, 2e6, 2e6}), 0.1);
    camera.setZoom(random.between(0.05, 20));
    camera.setRotation(random.between(-10, 10));
    const Frame frame{.alpha = random.unit()};
    const Vec2 screen = random.inside({0, 0, 800, 600});
    EXPECT_TRUE(isNear(camera.toScreen(camera.toWorld(screen, frame), frame), screen, 0.001));
    EXPECT_TRUE(camera.visibleArea(frame).contains(camera.toWorld(screen, frame)));
  }
}

TEST(Camera, RespectsItsDeadZoneAndLimits) {
  Camera camera({.deadZone = {200, 100}, .limits = Rect{0, 0, 2000, 400}});
  EXPECT_EQ(camera.center(), (Vec2{400, 200}));
  camera.follow({499, 0}, 100);
  EXPECT_EQ(camera.center().x, 400);
  camera.follow({700, 0}, 100);
  EXPECT_EQ(camera.center().x, 600);
  camera.setZoom(2);
  camera.follow({1e6, 1e6}, 100);
  EXPECT_EQ(camera.visibleArea(), (Rect{1600, 100, 400, 300}));
}

TEST(Camera, ShakeStaysWithinItsStrengthAndEnds) {
  Camera camera({.pixelSnap = true});
  camera.shake(10, 0.5);
  camera.shake(1, 9);
  double furthest = 0;
  Rate{}.run(0.6, [&](double dt) {
    camera.update(dt);
    const double x = camera.toScreen({}).x;
    EXPECT_EQ(x, std::round(x));
    furthest = std::max(furthest, std::abs(x));
  });
  EXPECT_TRUE(furthest >= 3 && furthest <= 10) << furthest;
  EXPECT_EQ(camera.viewTransform(), Transform{});
}

TEST(Camera, AFollowedBodyHoldsStillOnScreenUnderUnevenFrames) {
  Body body({.position = {400, 300}, .velocity = {120, 0}});
  Camera camera;
  double leftover = 0;
  std::vector<double> places;
  for (int frame = 0; frame < 400; ++frame) {
    for (leftover += frame % 2 == 0 ? 0.010 : 0.025; leftover >= 1.0 / 60; leftover -= 1.0 / 60) {
      body.update(1.0 / 60);
      camera.follow(body.position, 1.0 / 60);
    }
    const Frame shown{.alpha = leftover * 60};
    places.push_back(camera.toScreen(body.at(shown), shown).x);
  }
  for (std::size_t frame = 100; frame < places.size(); ++frame) EXPECT_NEAR(places[frame], places.back(), 0.01);
}

TEST(Camera, ShakesWithinItsLimits) {
  Camera camera({.size = {400, 300}, .limits = Rect{0, 0, 2000, 1000}, .zoom = 2, .rotation = 0.3});
  camera.shake(20, 1);
  double furthestIn = 0;
  for (int step = 0; step < 60; ++step) {
    camera.follow({0, 0}, 1.0 / 60);
    const Rect seen = camera.visibleArea({.alpha = 0.5});
    ASSERT_GE(std::min(seen.x, seen.y), -1e-9);
    furthestIn = std::max(furthestIn, seen.x);
  }
  EXPECT_GT(furthestIn, 2);
}

TEST(Camera, UnderPixelSnapNeitherItsTargetNorTheWorldTrembles) {
  for (const double speed : {20, 50, -75, 110}) {
    Camera camera({.size = {160, 100}, .deadZone = {40, 40}, .pixelSnap = true});
    Vec2 hero{80, 50};
    std::set<double> places;
    double scroll = 0;
    for (int step = 0; step < 700; ++step) {
      const Vec2 before = std::exchange(hero, hero + Vec2{speed / 60, 0});
      camera.follow(hero, 1.0 / 60);
      for (const double alpha : {0.31, 0.73}) {
        const Transform view = camera.viewTransform({.alpha = alpha});
        ASSERT_EQ(view.e, std::round(view.e));
        if (std::abs(hero.x - 80) < 20 || step > 300) {
          ASSERT_LE((view.e - scroll) * speed, 0) << speed << ' ' << step;
        }
        scroll = view.e;
        if (step > 300) places.insert(std::floor(view.map(lerp(before, hero, alpha)).x + 0.500001));
      }
    }
    EXPECT_EQ(places.size(), 1U) << speed;
  }
}

}  // namespace
}  // namespace gesso::test
