#include <gesso/sim/anim/animator.hpp>
#include <gesso/sim/anim/keyframes.hpp>
#include <gesso/sim/anim/spring.hpp>
#include <gesso/sim/anim/timeline.hpp>
#include <gesso/sim/anim/tween.hpp>

#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

#include <algorithm>
#include <array>

namespace gesso::test {
namespace {

TEST(Easing, EveryNamedCurveIsExactAtItsEndsAndClampsItsInput) {
  ASSERT_EQ(easeNames().size(), 31U);
  for (const std::string_view name : easeNames()) {
    const Easing curve = Easing::parse(name).value();
    for (const double t : {-3.0, 0.0, double{NAN}}) EXPECT_EQ(curve(t), 0) << name;
    for (const double t : {1.0, 7.0}) EXPECT_EQ(curve(t), 1) << name;
  }
}

TEST(Easing, CurvesFollowTheirFormulasAndMayOvershoot) {
  EXPECT_DOUBLE_EQ(Easing("easeInCubic")(0.3), 0.027);
  EXPECT_DOUBLE_EQ(Easing("easeOutQuad")(0.25), 1 - 0.75 * 0.75);
  EXPECT_DOUBLE_EQ(Easing(Ease::InOutQuint)(0.25), std::pow(0.5, 5) / 2);
  EXPECT_NEAR(Easing(Ease::OutSine)(0.4), std::sin(0.2 * pi), 1e-15);
  EXPECT_NEAR(Easing(Ease::InExpo)(0.7), 0.125, 1e-15);
  EXPECT_NEAR(Easing(Ease::InCirc)(0.6), 0.2, 1e-15);
  EXPECT_NEAR(Easing(Ease::InBack)(0.5), 0.25 * (2.70158 * 0.5 - 1.70158), 1e-15);
  EXPECT_NEAR(Easing(Ease::OutElastic)(0.15), 1 + std::pow(2, -1.5), 1e-14);
}

TEST(Easing, TakesCssTimingFunctionsAndPlainFunctions) {
  // With its control points at thirds of the width, a Bezier curve's parameter is its x.
  EXPECT_NEAR(Easing("cubic-bezier(0.33333333, 0, 0.66666667, 1)")(0.25), 3 * 0.0625 - 2 * 0.015625, 1e-6);
  EXPECT_NEAR(Easing(" EASE-in-out ")(0.5), 0.5, 1e-12);
  EXPECT_EQ(Easing("steps(4)")(0.49), 0.25);
  EXPECT_EQ(Easing("steps(4, jump-both)")(0), 0.2);
  EXPECT_DOUBLE_EQ(Easing("linear(0, 0.25 75%, 1)")(0.875), 0.625);
  EXPECT_EQ(Easing([](double t) { return 3 * t; })(0.5), 1.5);
}

TEST(Easing, InvalidTextIsRefusedOrReported) {
  std::string tooLong = "linear(0";
  for (int i = 0; i < 10'000; ++i) tooLong += ",1";
  for (const std::string& text : {{}, {"steps(0)"}, {"cubic-bezier(2, 0, 1, 1)"}, {"linear(0)"}, tooLong + ")"}) {
    EXPECT_FALSE(Easing::parse(text)) << text.substr(0, 30);
  }
  const WarningLog log;
  EXPECT_EQ(Easing("wobble")(0.3), 0.3);
  ASSERT_EQ(log.messages().size(), 1U);
  EXPECT_NE(log.messages()[0].find("wobble"), std::string::npos);
}

TEST(Tween, GoesFromFromToExactlyToAndThenCompletesOnce) {
  Tween<double> tween({.from = 0.1, .to = 0.7});
  EXPECT_EQ(tween.value(), 0.1);
  std::vector<double> calls;
  for (int step = 0; step < 90; ++step) {
    tween.update(1.0 / 60, [&](double value, double) { calls.push_back(value); }, [&] { calls.push_back(-1); });
    EXPECT_EQ(tween.justFinished(), step == 59);
  }
  ASSERT_EQ(calls.size(), 61U);
  EXPECT_EQ(calls[59], 0.7);
  EXPECT_EQ(calls[60], -1);
}

TEST(Tween, BounceHasTheSameValueHalfwayAtAnyRate) {
  atAnyRate([](Rate rate) {
    Tween<double> tween({.from = 50, .to = 500, .duration = 2, .easing = Ease::OutBounce});
    double progress = 0;
    rate.run(1, [&](double dt) { tween.update(dt, [&](double, double plain) { progress = plain; }); });
    EXPECT_NEAR(tween.value(), 394.53125, 1e-5);
    EXPECT_NEAR(progress, 0.5, 1e-7);
  });
}

TEST(Tween, ZeroDurationFinishesOnItsFirstUpdateEvenIfEndless) {
  for (const int repeat : {0, 5, forever}) {
    Tween<double> tween({.from = 3, .to = 7, .duration = 0, .repeat = repeat});
    EXPECT_EQ(tween.value(), 3);
    tween.update(0);
    EXPECT_EQ(tween.value(), 7);
    EXPECT_TRUE(tween.justFinished());
    tween.update(1);
    EXPECT_FALSE(tween.justFinished());
  }
}

TEST(Tween, StopKeepsTheValueAndRestartBeginsAgain) {
  Tween<double> tween({.to = 8});
  tween.update(0.25);
  tween.stop();
  tween.update(5, [](double, double) { FAIL(); }, [] { FAIL(); });
  EXPECT_EQ(tween.value(), 2);
  EXPECT_FALSE(tween.finished());
  tween.resume();
  tween.update(0.25);
  EXPECT_EQ(tween.value(), 4);
  tween.restart();
  tween.restart();
  int calls = 0;
  tween.update(0.125, [&](double, double) { ++calls; });
  EXPECT_EQ(tween.value(), 1);
  EXPECT_EQ(calls, 1);
}

TEST(Tween, YoyoTurnsWithoutAFlashAndLongStepsEqualShortOnes) {
  Tween<double> stepped({.to = 100, .repeat = forever, .yoyo = true});
  Tween<double> jumped = stepped;
  for (int step = 1; step <= 29; ++step) {
    stepped.update(0.25);
    EXPECT_EQ(stepped.value() == 100, step % 8 == 4);
  }
  EXPECT_EQ(jumped.value(), 0);
  jumped.update(7.25);
  EXPECT_EQ(jumped.value(), 75);
  EXPECT_EQ(stepped.value(), 75);
}

TEST(Tween, RestsExactlyOnItsEndWithAnyEasing) {
  std::vector<Easing> curves{"linear(0 -50%, 1 150%)", "steps(1, jump-both)"};
  for (const std::string_view name : easeNames()) curves.push_back(*Easing::parse(name));
  for (const Easing& curve : curves) {
    for (const bool yoyo : {false, true}) {
      Tween<Vec2> tween({.from = {0.1, 1e9}, .to = {0.3, 1e-9}, .easing = curve, .repeat = 2, .yoyo = yoyo});
      tween.update(6.1);
      EXPECT_EQ(tween.value(), (yoyo ? Vec2{0.1, 1e9} : Vec2{0.3, 1e-9}));
    }
  }
}

TEST(Tween, WaitsRepeatsSeeksAndRetargets) {
  Tween<double> tween({.to = 10, .delay = 0.5, .repeat = 1});
  tween.update(0.25, [](double, double) { FAIL(); });
  tween.update(1.5);
  EXPECT_EQ(tween.value(), 2.5);
  tween.seek(1);
  EXPECT_EQ(tween.value(), 5);
  tween.retarget(-5);
  EXPECT_EQ(tween.value(), 5);
  tween.update(1);
  EXPECT_EQ(tween.value(), 0);
  tween.update(1.5);
  EXPECT_TRUE(tween.justFinished());
}

TEST(Tween, IsDrawnBetweenStepsWithoutSweepingBackAcrossARepeat) {
  Tween<double> tween({.to = 100, .repeat = forever});
  tween.update(0.9);
  tween.update(0.2);
  EXPECT_NEAR(tween.at({.alpha = 0.25}), 95, 1e-6);
  EXPECT_NEAR(tween.at({.alpha = 0.75}), 5, 1e-6);
}

TEST(Tween, AnglesTurnTheShortWayAndColoursDoNotGreyWhenFading) {
  Tween<Angle> turn({.from = radians(350), .to = radians(30)});
  Tween<Color> fade({.from = "transparent", .to = "red"});
  turn.update(0.5);
  fade.update(0.5);
  EXPECT_NEAR(degrees(turn.value().radians), 370, 1e-9);
  EXPECT_EQ(fade.value(), Color(255, 0, 0, 128));
  EXPECT_EQ(lerp(Color(100, 100, 100), Color(200, 0, 100), 2), Color(255, 0, 100));
}

TEST(Tween, BadSettingsAreReportedAndChangeNothing) {
  const WarningLog log;
  Tween<double> backward({.from = 1, .to = 2, .duration = -1});
  backward.restart();
  backward.update(1);
  EXPECT_EQ(backward.value(), 1);
  Tween<double> tween({.to = 1});
  tween.update(NAN);
  tween.update(-1);
  tween.update(0.5);
  EXPECT_EQ(tween.value(), 0.5);
  EXPECT_EQ(log.messages().size(), 2U);
}

TEST(Animator, CallbacksMayCancelThemselvesWithoutSkippingOthers) {
  Animator animator;
  Animator::Id ids[6];
  int completed = 0;
  for (Animator::Id& id : ids) id = animator.tween({}, {}, [&] { ++completed, animator.cancel(id); });
  animator.update(1);
  EXPECT_EQ(completed, 6);
  EXPECT_EQ(animator.size(), 0);
}

TEST(Animator, ACallbackMayClearEverythingAndStartAnother) {
  Animator animator;
  double value = -1;
  Animator::Id fresh = 0;
  animator.after(1, [&] {
    animator.clear();
    fresh = animator.tween({.to = 4}, [&](double now) { value = now; });
  });
  animator.after(1, [] { FAIL(); });
  animator.update(1);
  EXPECT_TRUE(animator.running(fresh));
  EXPECT_EQ(value, -1);
  animator.update(0.25);
  EXPECT_EQ(value, 1);
}

TEST(Animator, RepeatsAtAnyRateUntilCancelled) {
  atAnyRate([](Rate rate) {
    Animator animator;
    int endless = 0;
    int limited = 0;
    animator.every(1, [&] { ++endless; });
    Animator::Id id = 0;
    id = animator.every(0.001, [&] { ++limited == 3 ? animator.cancel(id) : void(); });
    rate.run(10.5, [&](double dt) { animator.update(dt); });
    EXPECT_EQ(endless, 10);
    EXPECT_EQ(limited, 3);
  });
}

TEST(Spring, FollowsTheClosedFormInEachRegimeAtAnyRate) {
  const double t = 0.3;
  const double w = std::sqrt(75);
  const std::pair<double, double> dampingAndOffset[] = {
      {10, 100 * std::exp(-5 * t) * (std::cos(w * t) + 5 / w * std::sin(w * t))},
      {20, 100 * (1 + 10 * t) * std::exp(-10 * t)},
      {25, 100 * (4 * std::exp(-5 * t) - std::exp(-20 * t)) / 3}};
  atAnyRate([&](Rate rate) {
    for (const auto& [damping, offset] : dampingAndOffset) {
      Spring<double> spring(SpringOptions::fromStiffness(100, damping), 100);
      spring.setTarget(0);
      rate.run(t, [&](double dt) { spring.update(dt); });
      EXPECT_NEAR(spring.value(), offset, 1e-6);
    }
  });
}

TEST(Spring, KeepsItsVelocityWhenRetargetedAndSettlesExactly) {
  Spring<Vec2> spring({.dampingRatio = 0.6});
  spring.setTarget({100, 0});
  spring.update(0.05);
  const Spring<Vec2> before = spring;
  spring.setTarget({0, 50});
  spring.update(1e-7);
  EXPECT_TRUE(isNear(spring.velocity(), before.velocity(), 0.02));
  EXPECT_FALSE(spring.settled());
  spring.update(1e300);
  EXPECT_EQ(spring.value(), (Vec2{0, 50}));
}

TEST(Keyframes, EaseBetweenKeysHoldOutsideAndJumpAtEqualTimes) {
  const Keyframes<double> keys{{3, 50}, {1, 10}, {2, 20, Ease::InQuad}, {2, 40}};
  EXPECT_EQ(keys(0), 10);
  EXPECT_EQ(keys(1.5), 12.5);
  EXPECT_EQ(keys(2), 40);
  EXPECT_EQ(keys(2.5), 45);
  EXPECT_EQ(keys(9), 50);
  EXPECT_EQ(keys.duration(), 3);
}

TEST(Timeline, LaysOutSequencesParallelsStaggersAndLabels) {
  Timeline timeline;
  const Cue first = timeline.then({.duration = 2});
  const Cue beside = timeline.with({.duration = 1, .delay = 0.5});
  EXPECT_EQ(timeline.label("letters"), 2);
  const Cue letters = timeline.then({.duration = 1, .easing = Ease::InQuad, .count = 3, .stagger = 0.25});
  const Cue early = timeline.from("letters", {.duration = 0, .delay = -1});
  EXPECT_EQ(timeline.duration(), 3.5);
  EXPECT_EQ(first.between(10.0, 30.0, 0.5), 15);
  EXPECT_EQ(beside(1), 0.5);
  EXPECT_EQ(letters(2.5, 0), 0.25);
  EXPECT_EQ(letters(2.5, 2), 0);
  EXPECT_EQ(early(0.99), 0);
  EXPECT_EQ(early(1), 1);

  const WarningLog log;
  EXPECT_EQ(timeline.from("typo", {})(100), 0);
  timeline.seek("letters");
  timeline.seek("other");
  EXPECT_EQ(timeline.time(), 2);
  EXPECT_EQ(log.messages().size(), 2U);
}

TEST(Timeline, PlaysBothWaysAndReachesEachMomentOnce) {
  atAnyRate([](Rate rate) {
    Timeline timeline;
    const Cue cue = timeline.then({.duration = 1.0 / 7});
    timeline.then({.duration = 2});
    int reached[3] = {};
    const auto step = [&](double dt) {
      timeline.update(dt);
      for (int mark = 0; mark < 3; ++mark) reached[mark] += timeline.justReached(mark);
    };
    rate.run(3, step);
    EXPECT_TRUE(timeline.finished());
    timeline.reverse();
    rate.run(3, step);
    EXPECT_EQ(cue(timeline.time()), 0);
    EXPECT_EQ(std::ranges::count(reached, 2), 3);
  });
}

TEST(Timeline, LoopsAndIsDrawnAcrossTheSeam) {
  Timeline timeline({.loop = true});
  timeline.then({.duration = 1});
  timeline.update(0.75);
  timeline.update(0.5);
  EXPECT_EQ(timeline.time(), 0.25);
  EXPECT_EQ(timeline.at({.alpha = 0.25}), 0.875);
  EXPECT_TRUE(timeline.justReached(0.9));
  EXPECT_FALSE(timeline.justReached(0.75));
}

TEST(Timeline, MomentsOfALoopComeOnceARoundEitherWay) {
  for (const double speed : {1, -1}) {
    for (const double from : {0.0, 0.5}) {
      Timeline timeline({.loop = true});
      timeline.then({.duration = 0.5});
      timeline.seek(from);
      timeline.setSpeed(speed);
      std::array<int, 3> counts{};
      for (int step = 0; step < 130; ++step) {
        timeline.update(1.0 / 60);
        for (int i = 0; i < 3; ++i) counts[i] += timeline.justReached(0.25 * i);
      }
      EXPECT_EQ(counts, (speed > 0 ? std::array{5, 4, 4} : std::array{4, 4, 5})) << speed << ' ' << from;
    }
  }
}

TEST(Timeline, ACueThatWouldOverlapTheStartPlaysWholeFromThere) {
  Timeline timeline;
  timeline.then({.duration = 0.2});
  const Cue early = timeline.then({.duration = 1, .delay = -0.5});
  EXPECT_EQ(early(0), 0);
  EXPECT_EQ(timeline.duration(), 1);
  timeline.update(0.1);
  EXPECT_TRUE(timeline.justReached(early.start()));
}

}  // namespace
}  // namespace gesso::test
