#include "games/example.hpp"
#include "support/warning_log.hpp"

// NOLINTBEGIN(bugprone-suspicious-include)
namespace example::shuttle {
#include "../../examples/shuttle.cpp"
}
namespace example::tween {
#include "../../examples/tween.cpp"
}
namespace example::gallery {
#include "../../examples/easing_gallery.cpp"
}
namespace example::picker {
#include "../../examples/easing_picker.cpp"
}
namespace example::character {
using gesso::lerp;
#include "../../examples/character.cpp"
}  // namespace example::character
namespace example::timeline {
#include "../../examples/timeline.cpp"
}
namespace example::explainer {
#include "../../examples/explainer.cpp"
}
namespace example::trail {
#include "../../examples/pointer_trail.cpp"
}
namespace example::playground {
#include "../../examples/particles.cpp"
}
namespace example::fireworks {
#include "../../examples/fireworks.cpp"
}
// NOLINTEND(bugprone-suspicious-include)

namespace example {
namespace {

using namespace gesso;

TEST(Shuttle, LinesUpExactlyEveryFortySecondsEvenAfterAYear) {
  auto harness = play<shuttle::Shuttle>(shuttle::main);
  harness.step(600);
  EXPECT_NEAR(harness.game().squares[2].value(), 730, 1e-9);
  harness.tap(Key::Space);
  harness.step(1800);
  for (const Tween<double>& square : harness.game().squares) EXPECT_NEAR(square.value(), 70, 0.5);
}

TEST(TweenExample, BouncesToItsEndAndThenSaysSo) {
  auto harness = play<tween::BallTween>(tween::main);
  harness.step(60);
  EXPECT_EQ(harness.picture().pixel(394, 225), Color("#4d7cff"));
  harness.step(59);
  EXPECT_FALSE(harness.game().banner);
  harness.step();
  EXPECT_EQ(harness.game().x.value(), 500);
  EXPECT_TRUE(harness.game().banner);
}

TEST(EasingGallery, PlotsSixCurvesInThreeColumns) {
  const ImageData picture = play<gallery::EasingGallery>(gallery::main).picture();
  for (const int top : {50, 230}) {
    for (const int left : {50, 250, 450}) EXPECT_EQ(picture.pixel(left + 149, top + 100), Color("#ddd"));
  }
}

TEST(EasingPicker, ChoosesAnyCurveByKeyOrClick) {
  for (const std::string_view name : picker::curveNames()) EXPECT_TRUE(Easing::parse(name)) << name;
  for (const std::string_view name : easeNames()) EXPECT_EQ(std::ranges::count(picker::curveNames(), name), 1);
  auto harness = play<picker::EasingPicker>(picker::main);
  harness.tap(Key::ArrowDown);
  EXPECT_EQ(picker::curveNames()[harness.game().chosen], "easeOutBounce");
  harness.send(InputEvent::move({30, 30}));
  harness.tap(Key::MouseLeft);
  EXPECT_EQ(picker::curveNames()[harness.game().chosen], "easeInSine");
}

TEST(Character, WalksJumpsAndIgnoresTheRestUntilItLands) {
  auto harness = play<character::Character>(character::main);
  const auto& machine = harness.game().machine;
  harness.step(5);
  EXPECT_EQ(machine.state(), "idle");
  harness.hold(Key::ArrowRight);
  harness.step(5);
  EXPECT_EQ(machine.state(), "walking");
  EXPECT_EQ(machine.layers().size(), 2U);
  harness.tap(Key::Space);
  harness.release(Key::ArrowRight);
  harness.step(20);
  harness.tap(Key::Space);
  harness.step(25);
  EXPECT_EQ(machine.state(), "jumping");
  harness.step(4);  // The flight takes 2 x 620 / 1500 seconds.
  EXPECT_EQ(machine.state(), "idle");
}

TEST(TimelineExample, LastsTenSecondsAndLooksTheSameHoweverAMomentIsReached) {
  auto played = play<timeline::TitleSequence>(timeline::main);
  EXPECT_EQ(played.game().duration(), 10);
  played.step(270);
  const auto jumpTo = [](double time) {
    Canvas canvas(960, 540);
    timeline::TitleSequence().draw(canvas, {.time = time});
    return canvas.getImageData(0, 0, 960, 540);
  };
  EXPECT_TRUE(played.picture() == jumpTo(4.5));
  EXPECT_FALSE(played.picture() == jumpTo(4));
}

TEST(ExplainerExample, PlaysEveryShotWithoutAWarningAndEndsOnItsLogo) {
  const test::WarningLog warnings;
  auto harness = play<explainer::Explainer>(explainer::main);
  EXPECT_EQ(harness.game().duration(), 20);
  for (const Color background : {explainer::ink, explainer::red, explainer::paper, explainer::blue, explainer::ink}) {
    harness.step(120);
    EXPECT_EQ(harness.picture().pixel(5, 5), background);
    harness.step(120);
  }
  EXPECT_EQ(harness.picture().pixel(210, 210), explainer::yellow);
  EXPECT_EQ(warnings.messages(), std::vector<std::string>());
}

TEST(ExplainerExample, CutsOnADrumBeat) {
  auto harness = play<explainer::Explainer>(explainer::main);
  const auto kicks = [&] {
    return std::ranges::count_if(harness.takeSounds(),
                                 [&](const auto& each) { return each.sound == harness.game().kick; });
  };
  harness.step(240);
  EXPECT_EQ(kicks(), 0);
  harness.step();  // The step that starts at four seconds.
  EXPECT_EQ(kicks(), 1);
}

TEST(PointerTrail, ShedsThreeParticlesForEachMove) {
  auto harness = play<trail::PointerTrail>(trail::main);
  for (const double x : {10, 20, 30, 40}) harness.send(InputEvent::move({x, 50}));
  harness.step(10);
  EXPECT_EQ(harness.game().particles.size(), 12);
}

TEST(FireworksExample, BurstsEachSecondInTheUpperSky) {
  auto harness = play<fireworks::Fireworks>(fireworks::main);
  std::vector<std::int64_t> bursts;
  while (harness.steps() < 300) {
    harness.step();
    const Particles& sparks = harness.game().sparks;
    int newborn = 0;
    for (int i = 0; i < sparks.size(); ++i) {
      const Particle spark = sparks[i];
      if (spark.age > 0 || spark.lifetime < 1) continue;
      ++newborn;
      EXPECT_TRUE((Rect{100, 100, 600, 300}.contains(spark.position)));
      EXPECT_NEAR(length(spark.velocity), 200, 100.01);
    }
    if (newborn == 0) continue;
    bursts.push_back(harness.steps());
    EXPECT_NEAR(newborn, 125, 25);
  }
  EXPECT_EQ(bursts, (std::vector<std::int64_t>{60, 120, 180, 240, 300}));
}

TEST(ParticlePlayground, ChangesItsSettingsWhileItRuns) {
  auto harness = play<playground::Playground>(playground::main);
  harness.tap(Key::Digit4);
  harness.step(23);
  EXPECT_EQ(harness.game().particles.size(), 20);
  harness.tap(Key::KeyE);
  harness.step(130);
  EXPECT_TRUE(harness.game().particles.empty());
  harness.tap(Key::Space);
  EXPECT_GE(harness.game().particles.size(), 100);
}

}  // namespace
}  // namespace example
