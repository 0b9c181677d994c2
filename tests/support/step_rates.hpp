#pragma once

#include <gesso/sim/math/random.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <string>

namespace gesso::test {

/// A clock that ticks at some rate, perhaps with a millisecond of jitter on its timestamps.
struct Rate {
  double hertz = 60;
  bool jitter = false;

  double longestStep() const { return 1 / hertz + (jitter ? 0.002 : 0); }

  /// Calls `step(dt)` with steps that add up to `seconds`.
  template <typename Step>
  void run(double seconds, Step&& step) const {
    Random random(7);
    const int count = static_cast<int>(std::ceil(seconds * hertz - 1e-9));
    double error = 0;
    for (int i = 1; i <= count; ++i) {
      const double left = seconds - (i - 1) / hertz;
      const double nextError = jitter && left > 1 / hertz + 0.002 ? random.between(-0.001, 0.001) : 0;
      step((left < 1 / hertz - 1e-9 ? left : 1 / hertz) + nextError - error);
      error = nextError;
    }
  }
};

/// Calls `check(rate)` for 30, 60, 144 and 240 Hz, each with and without jitter.
template <typename Check>
void atAnyRate(Check&& check) {
  for (const double hertz : {30, 60, 144, 240}) {
    for (const bool jitter : {false, true}) {
      SCOPED_TRACE(std::to_string(hertz) + (jitter ? " Hz with jitter" : " Hz"));
      check(Rate{hertz, jitter});
    }
  }
}

inline ::testing::AssertionResult isNear(Vec2 actual, Vec2 expected, double tolerance = 1e-9) {
  if (length(actual - expected) <= tolerance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ") is not within " << tolerance
                                       << " of (" << expected.x << ", " << expected.y << ")";
}

}  // namespace gesso::test
