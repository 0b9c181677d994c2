#include <gesso/sim/core/assert.hpp>
#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/time/clocks.hpp>

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

/// Seconds by which a sum of frame times may fall short of a step through rounding.
constexpr double roundingSlack = 1e-6;
/// Seconds by which a capped frame may be early, so that jitter does not drop frames of a display at the cap's rate.
constexpr double jitterSlack = 0.002;

}  // namespace

double FrameClock::tick(double timestamp) {
  if (!running_ || !std::isfinite(timestamp)) {
    previous_.reset();
    return 0;
  }
  const double dt = clamp(timestamp - previous_.value_or(timestamp), 0, maxDt_);
  previous_ = timestamp;
  return dt;
}

void FrameClock::stop() {
  running_ = false;
  previous_.reset();
}

FixedStep::FixedStep(const FixedStepOptions& options) : options_(options) {
  GESSO_ASSERT(options.rate > 0 && options.rate <= 1e5, "a fixed step needs a rate above 0 and up to 100,000");
  GESSO_ASSERT(options.maxFrameTime > 0 && options.maxFrameTime <= 3600, "maxFrameTime must be above 0, up to 3600");
}

int FixedStep::advance(double frameTime) {
  unspent_ += clamp(frameTime, 0, options_.maxFrameTime) * options_.rate;
  const int steps = static_cast<int>(unspent_ + roundingSlack * options_.rate);
  unspent_ -= steps;
  return steps;
}

FrameCap::FrameCap(double rate) : interval_(1 / rate) { GESSO_ASSERT(rate > 0, "a frame cap must be above 0"); }

bool FrameCap::accept(double timestamp) {
  if (wait(timestamp) > 0) return false;
  // Keeping to a schedule holds the average rate. One that is left behind starts afresh, so no burst follows a stall.
  const bool onSchedule = due_ && std::fabs(timestamp - *due_) <= interval_ + jitterSlack;
  due_ = (onSchedule ? *due_ : timestamp) + interval_;
  return true;
}

double FrameCap::wait(double timestamp) const {
  const double left = due_.value_or(timestamp) - jitterSlack - timestamp;
  const bool clockWentBack = left > 2 * interval_;
  return left > 0 && !clockWentBack ? left : 0;
}

void FpsMeter::countFrame(double timestamp) {
  if (!std::isfinite(timestamp)) return;
  if (start_ && timestamp >= *start_) {
    ++frames_;
    if (timestamp - *start_ < 1 - roundingSlack) return;
    fps_ = frames_ / (timestamp - *start_);
  }
  start_ = timestamp;
  frames_ = 0;
}

}  // namespace gesso
