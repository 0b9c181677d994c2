#include "engine/host/frame_pacer.hpp"

#include <gtest/gtest.h>
#include <gesso/sim/math/random.hpp>

#include <cmath>
#include <deque>

namespace gesso::test {
namespace {

/// A display that shows one frame at each refresh. A swap returns once at most `depth` frames are waiting.
class QueuedDisplay {
 public:
  QueuedDisplay(double rate, std::size_t depth) : rate_(rate), depth_(depth) {}

  /// The time at which it returns.
  double swap(double now) {
    const auto refresh = std::max(last_ + 1, static_cast<std::int64_t>(std::floor(now * rate_)) + 1);
    if (last_ > 0) missed += refresh - last_ - 1;
    waiting_.push_back(last_ = refresh);
    if (waiting_.size() <= depth_) return now;
    const double shown = static_cast<double>(waiting_.front()) / rate_;
    waiting_.pop_front();
    return std::max(now, shown);
  }

  std::int64_t missed = 0;

 private:
  double rate_;
  std::size_t depth_;
  std::deque<std::int64_t> waiting_;
  std::int64_t last_ = 0;
};

TEST(FramePacer, MissesNoRefreshInAMinuteWhateverTheDriverQueues) {
  Random random(1);
  for (const double rate : {59.94, 60.0, 60.9, 143.86}) {
    for (const std::size_t depth : {0, 2, 3}) {
      QueuedDisplay display(rate, depth);
      FramePacer pacer;
      double slept = 0;
      for (double now = 100; now < 160;) {
        now = display.swap(now + random.between(0.001, 0.005));
        const double wait = pacer.wait(now, std::floor(rate));
        slept += wait;
        if (wait > 0) now += wait + random.between(0, 0.001);
      }
      EXPECT_EQ(display.missed, 0) << rate << " Hz, depth " << depth;
      EXPECT_EQ(slept, 0) << "the display alone sets the pace";
    }
  }
}

TEST(FramePacer, DoesNotSpinWhenNothingWaitsForTheDisplay) {
  FramePacer pacer;
  int frames = 0;
  for (double now = 100; now < 160; ++frames) now += 0.0001 + pacer.wait(now + 0.0001, 60);
  EXPECT_GE(frames, 3600);
  EXPECT_LE(frames, 3600 * 1.03);
}

}  // namespace
}  // namespace gesso::test
