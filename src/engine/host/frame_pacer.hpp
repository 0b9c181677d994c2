#pragma once

#include <algorithm>

namespace gesso {

/// Keeps a loop from spinning where presenting a frame does not wait for the display.
///
/// A driver that queues frames returns at once until its queue is full, so an early return does not mean that vsync is
/// missing, and sleeping on it would keep the loop from ever locking to the display. This is a token bucket instead: it
/// allows a little more than the display's rate, in bursts deeper than any queue. With vsync it never runs out.
class FramePacer {
 public:
  /// The seconds to sleep after presenting a frame at `now`. Systems give `refreshRate` in whole hertz, perhaps rounded
  /// down.
  double wait(double now, double refreshRate) {
    constexpr double burst = 8;
    const double interval = 1 / (refreshRate + 1.5);
    due_ = std::max(due_, now - burst * interval) + interval;
    return std::max(0.0, due_ - now);
  }

 private:
  double due_ = 0;
};

}  // namespace gesso
