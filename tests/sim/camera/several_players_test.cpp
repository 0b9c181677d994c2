// Viewports, and framing several targets.

#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/state/state.hpp>

#include <gmock/gmock.h>

#include "support/warning_log.hpp"

#include <cmath>

namespace gesso::test {
namespace {

using testing::ElementsAre;

Camera settledOn(const std::vector<Vec2>& targets, const FramingOptions& framing, const CameraOptions& options = {}) {
  Camera camera(options);
  camera.followAll(targets, 100, framing);
  return camera;
}

TEST(CameraViewport, TheViewIsCentredInItAndHasItsSize) {
  Camera camera({.zoom = 2, .viewport = Rect{400, 100, 300, 200}});
  EXPECT_EQ(camera.toScreen({0, 0}), (Vec2{400, 100}));
  camera.centerOn({1000, 500});
  EXPECT_EQ(camera.toScreen({1000, 500}), (Vec2{550, 200}));
  EXPECT_EQ(camera.toWorld({400, 100}), (Vec2{925, 450}));
  EXPECT_EQ(camera.visibleArea(), (Rect{925, 450, 150, 100}));
}

TEST(CameraViewport, CanBeMovedResizedAndTakenAway) {
  Camera camera({.limits = Rect{0, 0, 1000, 1000}});
  camera.setViewport(Rect{10, 20, 100, 100});
  camera.centerOn({0, 0});
  EXPECT_EQ(camera.toScreen({0, 0}), (Vec2{10, 20}));
  camera.setSize({200, 50});
  EXPECT_EQ(camera.viewport(), (Rect{10, 20, 200, 50}));

  const WarningLog log;
  camera.setViewport(Rect{0, 0, -1, 5});
  EXPECT_EQ(log.messages().size(), 1U);
  EXPECT_EQ(camera.viewport(), (Rect{10, 20, 200, 50}));
  camera.setViewport(std::nullopt);
  EXPECT_FALSE(camera.viewport());
  EXPECT_EQ(camera.toScreen(camera.center()), (Vec2{100, 25}));
}

TEST(CameraViewport, IsSaved) {
  const Camera camera({.viewport = Rect{1, 2, 30, 40}});
  EXPECT_EQ(deserializeState<Camera>(serializeState(camera), "camera")->viewport(), camera.viewport());
}

TEST(CameraFraming, ShowsEveryTargetAndTheMarginAlongTheTighterAxis) {
  const Camera wide = settledOn({{0, 0}, {1400, 100}, {300, -100}}, {.margin = 100});
  EXPECT_EQ(wide.visibleArea(), (Rect{-100, -600, 1600, 1200}));
  const Camera tall = settledOn({{0, 0}, {0, 2400}}, {.margin = 0});
  EXPECT_EQ(tall.zoom(), 0.25);
  const Camera turned = settledOn({{0, 0}, {1200, 0}}, {.margin = 0}, {.rotation = pi / 2});
  EXPECT_NEAR(turned.zoom(), 0.5, 1e-12);
  EXPECT_NEAR(distance(turned.center(), {600, 0}), 0, 1e-9);
}

TEST(CameraFraming, TheZoomStaysInItsRange) {
  EXPECT_EQ(settledOn({{5, 5}}, {.margin = 0, .maxZoom = 4}).zoom(), 4);
  EXPECT_EQ(settledOn({{-1e300, 0}, {1e300, 0}}, {.minZoom = 0.5}).zoom(), 0.5);
}

TEST(CameraFraming, TakesTheSameWayAtAnyStepRateAndKeepsWhatIsInViewInView) {
  const std::vector<Vec2> targets{{1, 1}, {3000, 1}};
  for (const int rate : {30, 240}) {
    Camera camera({.followRate = 2});
    for (int step = 0; step < rate; ++step) {
      camera.followAll(targets, 1.0 / rate, {.margin = 100.5});
      ASSERT_TRUE(camera.visibleArea().contains(targets[0]));
    }
    EXPECT_NEAR(camera.visibleArea().width, 3200 - 2400 * std::exp(-2), 1e-6);
    EXPECT_NEAR(camera.center().x, 1500.5 - 1100.5 * std::exp(-2), 1e-6);
  }
}

TEST(CameraFraming, WithNoTargetsOrBadNumbersItStays) {
  const WarningLog log;
  for (const Camera& camera : {settledOn({}, {}), settledOn({{std::nan(""), 0}}, {}),
                               settledOn({{9, 9}}, {.minZoom = 2}), settledOn({{9, 9}}, {.margin = -1})}) {
    EXPECT_EQ(camera.visibleArea(), (Rect{0, 0, 800, 600}));
  }
  EXPECT_EQ(log.messages().size(), 2U) << "one for a point, and one for the options";
}

TEST(SplitViewports, FollowTheShapeOfTheScreen) {
  EXPECT_THAT(splitViewports({0, 0, 960, 540}, 1, 4), ElementsAre(Rect{0, 0, 960, 540}));
  EXPECT_THAT(splitViewports({0, 0, 960, 540}, 2, 4), ElementsAre(Rect{0, 0, 478, 540}, Rect{482, 0, 478, 540}));
  EXPECT_THAT(splitViewports({5, 0, 540, 960}, 2), ElementsAre(Rect{5, 0, 540, 480}, Rect{5, 480, 540, 480}));
  EXPECT_THAT(splitViewports({0, 0, 800, 600}, 3),
              ElementsAre(Rect{0, 0, 400, 300}, Rect{400, 0, 400, 300}, Rect{200, 300, 400, 300}));
}

TEST(SplitViewports, AreEqualWholeAndApartForOneToEight) {
  const Rect screen{10, 20, 1001, 563};
  for (int count = 1; count <= 8; ++count) {
    const std::vector<Rect> views = splitViewports(screen, count, 3);
    ASSERT_EQ(std::ssize(views), count);
    for (const Rect& view : views) {
      EXPECT_EQ(view.size(), views[0].size());
      EXPECT_EQ(view.x + view.right(), std::floor(view.x) + std::floor(view.right()));
      EXPECT_TRUE(screen.contains(view.position()) && view.right() <= 1011 && view.bottom() <= 583);
      EXPECT_EQ(std::ranges::count_if(views, [&](const Rect& other) { return overlaps(other, view.grown(3)); }), 1);
    }
  }
  const WarningLog log;
  EXPECT_TRUE(splitViewports(screen, 0).empty() && splitViewports(screen, 9).empty());
  EXPECT_EQ(log.messages().size(), 1U);
}

}  // namespace
}  // namespace gesso::test
