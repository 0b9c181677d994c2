#include <gesso/sim/anim/animation_machine.hpp>
#include <gesso/sim/anim/flipbook.hpp>
#include <gesso/sim/anim/tween.hpp>

#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

AnimationMachine<Flipbook> walker() {
  return {{"idle", FlipbookClip::strip(4), {{"walk", "walking"}, {"fly", "flying"}}},
          {"walking", FlipbookClip::strip(4, 10, 1), {{"stop", "idle"}}}};
}

TEST(AnimationMachine, EnteringRewindsButSettingTheCurrentStateDoesNot) {
  AnimationMachine<Flipbook> machine = walker();
  machine.update(0.25);
  EXPECT_FALSE(machine.set("idle"));
  EXPECT_EQ(machine.animation().cell(), (GridCell{2, 0}));
  EXPECT_TRUE(machine.send("walk"));
  EXPECT_EQ(machine.animation().cell(), (GridCell{0, 1}));
  EXPECT_TRUE(machine.send("stop"));
  EXPECT_EQ(machine.animation().cell(), (GridCell{0, 0}));
}

TEST(AnimationMachine, UnknownEventsAreIgnoredAndUnknownTargetsReported) {
  const WarningLog log;
  AnimationMachine<Flipbook> machine = walker();
  machine.update(0.1);
  EXPECT_FALSE(machine.send("stop"));
  EXPECT_TRUE(log.messages().empty());
  EXPECT_FALSE(machine.send("fly"));
  EXPECT_EQ(log.messages().size(), 1U);
  EXPECT_EQ(machine.state(), "idle");
  EXPECT_EQ(machine.animation().frame(), 1);
}

TEST(AnimationMachine, WeightsAddUpToOneAndInterruptionsMakeNoJump) {
  AnimationMachine<Tween<double>> machine{{.name = "a", .animation = {{.from = 0, .to = 10}}, .fade = 0.5},
                                          {.name = "b", .animation = {{.from = 100, .to = 100}}, .fade = 0.5}};
  const auto pose = [&] { return machine.blend([](const Tween<double>& tween) { return tween.value(); }); };
  machine.set("b");
  machine.update(0.125);
  EXPECT_DOUBLE_EQ(pose(), 0.75 * 1.25 + 0.25 * 100);

  Random random(3);
  for (int step = 0; step < 2000; ++step) {
    const double before = pose();
    machine.set(random.chance(0.5) ? "a" : "b");
    ASSERT_NEAR(pose(), before, 1e-3);
    machine.update(1.0 / 60);
    ASSERT_NEAR(pose(), before, 100.0 / 30 + 0.2);
    double total = 0;
    for (const auto& layer : machine.layers()) total += layer.weight;
    ASSERT_NEAR(total, 1, 1e-12);
    ASSERT_LT(machine.layers().size(), 400U);
  }
  machine.update(0.5);
  EXPECT_EQ(machine.layers().size(), 1U);
}

TEST(Flipbook, KeepsLeftoverTimeAtAnyRate) {
  atAnyRate([](Rate rate) {
    for (const int perSecond : {10, 12}) {
      Flipbook book(FlipbookClip::strip(1000, perSecond));
      rate.run(10.01, [&](double dt) { book.update(dt); });
      EXPECT_EQ(book.frame(), 10 * perSecond);
    }
  });
}

TEST(Flipbook, ALongStepSkipsFramesAndAClipThatDoesNotLoopStaysOnItsLast) {
  Flipbook looping(FlipbookClip::strip(4));
  looping.update(0.7);
  EXPECT_EQ(looping.frame(), 3);
  looping.restart();
  EXPECT_EQ(looping.frame(), 0);

  Flipbook once({.cells = {{5, 1}, {2, 3}}, .loop = false});
  once.update(0.19);
  EXPECT_FALSE(once.finished());
  once.update(10);
  EXPECT_TRUE(once.justFinished());
  once.update(10);
  EXPECT_TRUE(once.finished() && !once.justFinished());
  EXPECT_EQ(once.cell(), (GridCell{2, 3}));
}

TEST(Flipbook, EmptyClipsAndFrameTimesOfZeroOrLessAreErrors) {
  for (const FlipbookClip& clip :
       {FlipbookClip{}, FlipbookClip{{{1, 1}}, 0}, FlipbookClip{{{1, 1}}, -1}, FlipbookClip::strip(4, 0)}) {
    const WarningLog log;
    Flipbook book(clip);
    book.update(1);
    EXPECT_EQ(book.cell(), GridCell{});
    EXPECT_EQ(log.messages().size(), 1U);
  }
}

}  // namespace
}  // namespace gesso::test
