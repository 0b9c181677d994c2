// Sounds that are placed in the world.

#include <gmock/gmock.h>
#include <gesso/engine.hpp>

#include "engine/audio/mixing.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

/// The far side of a sound that is panned so far.
double farSide(double pan) { return std::cos(pan * pi / 2); }

auto areGains(double left, double right) {
  return testing::ElementsAre(testing::DoubleNear(left, 1e-6), testing::DoubleNear(right, 1e-6));
}

Camera cameraOn(Vec2 center, const CameraOptions& options = {}) {
  Camera camera(options);
  camera.teleport(center);
  return camera;
}

class Hearing : public Mixing {
 protected:
  std::array<double, 2> gainsAt(Vec2 place, std::optional<double> range = {}) {
    audio.play(cosine(0, 0.01, 48000, 1), {.place = place, .range = range});
    hear(0.02);
    return {peakOf(side(pairs, 0)), peakOf(side(pairs, 1))};
  }
};

TEST_F(Hearing, ASoundInViewIsPannedByWhereItIsDrawn) {
  audio.hearFrom(cameraOn({1000, 500}));
  EXPECT_THAT(gainsAt({1000, 790}), areGains(1, 1));
  EXPECT_THAT(gainsAt({1200, 500}), areGains(farSide(0.375), 1));
  EXPECT_THAT(gainsAt({600, 200}), areGains(1, farSide(0.75)));
}

TEST_F(Hearing, BeyondTheViewItFadesOverHalfAViewsWidth) {
  audio.hearFrom(cameraOn({0, 0}));
  EXPECT_THAT(gainsAt({0, 300 + 100}), areGains(0.75 * 0.75, 0.75 * 0.75));
  EXPECT_THAT(gainsAt({400 + 120, 300 + 160}), areGains(0.25 * farSide(0.75), 0.25));
  EXPECT_THAT(gainsAt({-800, 0}), areGains(0, 0));
}

TEST_F(Hearing, ARangeIsInWorldPixelsFromTheCentre) {
  audio.hearFrom(cameraOn({0, 0}, {.zoom = 2}));
  EXPECT_THAT(gainsAt({0, 50}, 100), areGains(0.25, 0.25));
  EXPECT_THAT(gainsAt({0, 100}, 100), areGains(0, 0));
  EXPECT_THAT(gainsAt({0, 5000}, 10000), areGains(0.25, 0.25));
}

TEST_F(Hearing, ZoomAndRotationCountAsTheyDoForThePicture) {
  const Camera camera = cameraOn({70, -30}, {.zoom = 3, .rotation = 1});
  audio.hearFrom(camera);
  EXPECT_THAT(gainsAt(camera.toWorld({600, 100})), areGains(farSide(0.375), 1));
  EXPECT_THAT(gainsAt(camera.toWorld({400, 800})), areGains(0.25, 0.25));
}

TEST_F(Hearing, ASplitScreenIsHeardAsItIsLaidOutAndDoublesNothing) {
  const std::vector<Rect> views = splitViewports({0, 0, 800, 300}, 2);
  const Camera left = cameraOn({0, 0}, {.viewport = views[0]});
  audio.hearFrom(left, 0);
  audio.hearFrom(cameraOn({5000, 0}, {.viewport = views[1]}), 1);
  EXPECT_THAT(gainsAt({0, 0}), areGains(1, farSide(0.375)));
  EXPECT_THAT(gainsAt({5000, 0}), areGains(farSide(0.375), 1));

  audio.hearFrom(left, 0);
  audio.hearFrom(cameraOn({0, 0}, {.viewport = views[1]}), 1);
  EXPECT_THAT(gainsAt({0, 0}), areGains(1, 1));
  EXPECT_THAT(gainsAt({5000, 0}), areGains(0, 0)) << "a step's cameras replace the earlier ones";
}

TEST_F(Hearing, AVoiceFollowsItsPlaceAndTheCameraWithoutAClick) {
  const Voice voice = audio.play(cosine(0), {.loop = true, .place = Vec2{9000, 0}});
  EXPECT_EQ(peakOf(hear(0.05)), 0);
  audio.hearFrom(cameraOn({9000, 0}));
  EXPECT_EQ(hear(0.05).back(), 0.5);
  audio.setPlace(voice, {});
  EXPECT_EQ(hear(0.05).back(), 0);
  EXPECT_LT(largestJump(all), 0.5 / 144 + 1e-5) << "a time constant of 3 ms";
}

TEST_F(Hearing, NonsenseIsHarmless) {
  const WarningLog log;
  EXPECT_EQ(audio.play(cosine(0), {.place = Vec2{std::nan(""), 0}}), Voice());
  EXPECT_THAT(gainsAt({HUGE_VAL, -HUGE_VAL}), areGains(0, 0));
  EXPECT_THAT(gainsAt({400, 300}, 0), areGains(0, 0));
  EXPECT_THAT(gainsAt({400, 0}, HUGE_VAL), areGains(1, 1));
  for (int i = 0; i < 17; ++i) audio.hearFrom(Camera());
  EXPECT_EQ(log.messages().size(), 2U);
}

struct NoCamera {
  Sound ping = cosine(0, 0.05);
  void start(Step& step) const { step.audio().play(ping, {.place = Vec2{320, 90}}); }
  void update(Step& /*step*/) {}
  void draw(Canvas& /*canvas*/) const {}
};

TEST_F(Hearing, AGameWithNoCameraIsHeardFromItsScreen) {
  Harness<NoCamera> run({.size = {320, 180}});
  pairs = run.listen(2);
  EXPECT_NEAR(peakOf(side(pairs, 0)), 0.5 * farSide(0.75), 1e-6);
  EXPECT_NEAR(peakOf(side(pairs, 1)), 0.5, 1e-6);
}

}  // namespace
}  // namespace gesso::test
