#include <gesso/sim/math/random.hpp>
#include <gesso/sim/time/clocks.hpp>
#include <gesso/sim/time/timer.hpp>

#include "support/warning_log.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gesso {
namespace {

/// The timestamps of a display, both ends included. Jitter moves all but those by up to a millisecond.
std::vector<double> timestamps(double rate, double seconds, bool jitter) {
  Random random;
  const auto last = static_cast<int>(std::lround(rate * seconds));
  std::vector<double> times;
  for (int i = 0; i <= last; ++i) {
    times.push_back(1000 + i / rate + (jitter && i > 0 && i < last ? random.between(-0.001, 0.001) : 0));
  }
  return times;
}

class AnyRate : public testing::TestWithParam<std::tuple<int, bool>> {
 protected:
  static std::vector<double> frames(double seconds) { return timestamps(rate(), seconds, std::get<1>(GetParam())); }
  static int rate() { return std::get<0>(GetParam()); }
};
INSTANTIATE_TEST_SUITE_P(Displays, AnyRate, testing::Combine(testing::Values(30, 60, 75, 144, 240), testing::Bool()));

TEST_P(AnyRate, VariableStepsAddUpToRealTime) {
  FrameClock clock;
  double x = 0;
  for (const double now : frames(10)) x += 200 * clock.tick(now);
  EXPECT_NEAR(x, 2000, 1e-6);
}

TEST_P(AnyRate, TenSecondsAreSixHundredFixedSteps) {
  FrameClock clock(1);
  FixedStep fixed;
  int steps = 0;
  for (const double now : frames(10)) {
    steps += fixed.advance(clock.tick(now));
    ASSERT_GE(fixed.alpha(), 0);
    ASSERT_LT(fixed.alpha(), 1);
  }
  EXPECT_EQ(steps, 600);
}

TEST_P(AnyRate, CapLetsThroughSixtyFramesASecondAndLosesNoTime) {
  FrameCap cap;
  FrameClock clock;
  int accepted = 0;
  double total = 0;
  for (const double now : frames(10)) {
    if (!cap.accept(now)) continue;
    ++accepted;
    total += clock.tick(now);
  }
  EXPECT_NEAR(accepted, rate() == 30 ? 300 : 600, 2);
  EXPECT_NEAR(total, 10, 1.0 / 60);
}

TEST_P(AnyRate, MeterReadsTheDisplayRate) {
  FpsMeter meter;
  for (const double now : frames(3.5)) {
    meter.countFrame(now);
    if (now < 1000.9) {
      ASSERT_EQ(meter.fps(), 0);
    }
  }
  EXPECT_NEAR(meter.fps(), rate(), 1);
}

TEST_P(AnyRate, OneSecondTimerFiresTenTimesInTenAndAHalf) {
  FrameClock clock;
  Timer timer = Timer::every(1);
  int fired = 0;
  for (const double now : frames(10.5)) fired += timer.update(clock.tick(now));
  EXPECT_EQ(fired, 10);
}

TEST(FrameClock, CapsStallsAndSurvivesBadTimestamps) {
  FrameClock clock;
  EXPECT_EQ(clock.tick(7), 0);
  EXPECT_EQ(clock.tick(12), 0.1);
  EXPECT_EQ(clock.tick(3), 0);
  EXPECT_EQ(clock.tick(3.0625), 0.0625);
  EXPECT_EQ(clock.tick(NAN), 0);
  clock.tick(4);
  EXPECT_EQ(clock.tick(4.0625), 0.0625);
}

TEST(FrameClock, FirstFrameAfterARestartTakesNoTime) {
  FrameClock clock;
  clock.tick(1);
  clock.start();
  EXPECT_EQ(clock.tick(1.0625), 0.0625);
  clock.stop();
  EXPECT_EQ(clock.tick(2), 0);
  clock.start();
  EXPECT_EQ(clock.tick(3), 0);
  EXPECT_EQ(clock.tick(3.0625), 0.0625);
}

TEST(FixedStep, ExactSixtyHertzGivesOneStepOnEveryFrame) {
  FrameClock clock;
  FixedStep fixed;
  clock.tick(1000);
  for (int i = 1; i <= 216000; ++i) ASSERT_EQ(fixed.advance(clock.tick(1000 + i / 60.0)), 1) << i;
}

TEST(FixedStep, DropsTheExcessOfAStall) {
  EXPECT_EQ(FixedStep().advance(5), 15);
  EXPECT_EQ(FixedStep({.maxFrameTime = 0.2}).advance(5), 12);
  EXPECT_EQ(FixedStep().advance(NAN), 0);
}

TEST(FrameCap, NeitherBurstsAfterAStallNorFreezesWhenTheClockGoesBack) {
  FrameCap cap;
  EXPECT_TRUE(cap.accept(0));
  EXPECT_TRUE(cap.accept(5));
  EXPECT_FALSE(cap.accept(5.004));
  EXPECT_TRUE(cap.accept(1));
}

TEST(FpsMeter, DividesByTheTimeThatReallyPassed) {
  FpsMeter meter;
  for (int i = 0; i < 60; ++i) meter.countFrame(i / 60.0);
  meter.countFrame(6);
  EXPECT_DOUBLE_EQ(meter.fps(), 10);
}

TEST(Timer, FiresOnEverySixtiethStepForAnHour) {
  Timer timer = Timer::every(1);
  for (int step = 1; step <= 216000; ++step) ASSERT_EQ(timer.update(1.0 / 60), step % 60 == 0) << step;
}

TEST(Timer, OneShotFiresOnceAndCanBeCancelledOrRestarted) {
  Timer timer = Timer::after(1);
  EXPECT_EQ(timer.update(0.75), 0);
  EXPECT_EQ(timer.remaining(), 0.25);
  EXPECT_EQ(timer.update(5), 1);
  EXPECT_EQ(timer.update(5), 0);
  timer.restart();
  timer.cancel();
  EXPECT_EQ(timer.update(5), 0);
  timer.restart();
  EXPECT_EQ(timer.update(1), 1);
  EXPECT_EQ(Timer::after(0).update(0), 1);
  EXPECT_EQ(Timer::every(0.25).update(1.1), 4);
}

TEST(Timer, BadTimesAreReportedAndNeverFire) {
  const test::WarningLog log;
  EXPECT_EQ(Timer::after(-1).update(9), 0);
  EXPECT_EQ(Timer::every(0).update(9), 0);
  EXPECT_EQ(Timer::every(1).update(NAN), 0);
  EXPECT_EQ(log.messages().size(), 3U);
}

}  // namespace
}  // namespace gesso
