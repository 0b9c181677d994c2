#include <gesso/sim/time/timer.hpp>

#include <gesso/sim/state/saved_state.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {

Timer Timer::after(double seconds) {
  if (seconds >= 0) return {ticks::fromSeconds(seconds), false};
  warnOnce("Timer::after needs a time of 0 or more; this timer will never fire");
  return {};
}

Timer Timer::every(double seconds) {
  if (seconds > 0) return {std::max<std::int64_t>(1, ticks::fromSeconds(seconds)), true};
  warnOnce("Timer::every needs a time above 0; this timer will never fire");
  return {};
}

int Timer::update(double dt) {
  constexpr std::int64_t maxFirings = 1'000'000;
  fired_ = 0;
  if (!running_) return 0;
  if (!std::isfinite(dt) || dt < 0) {
    warnOnce("Timer::update ignored a dt that is negative or not finite");
    return 0;
  }
  clock_.advance(dt);
  // A step that is no whole number of ticks is rounded, and the sum of many may fall a microsecond short.
  const std::int64_t reached = clock_.now + std::min(ticks::perSecond / 1'000'000, length_ / 10'000);
  if (reached < length_) return 0;
  running_ = repeats_;
  const std::int64_t firings = repeats_ ? reached / length_ : 1;
  clock_.jumpTo(firings > maxFirings ? 0 : std::max<std::int64_t>(0, clock_.now - firings * length_));
  fired_ = static_cast<int>(std::min(firings, maxFirings));
  return fired_;
}

void Timer::cancel() {
  running_ = false;
  fired_ = 0;
}

void Timer::restart() {
  running_ = length_ >= 0;
  clock_ = {};
  fired_ = 0;
}

void Timer::migrate(SavedState& saved) {
  if (!saved.has("period")) return;
  const auto period = saved.get<double>("period");
  const std::int64_t elapsed = ticks::fromSeconds(saved.get<double>("elapsed"));
  saved.remove("period");
  saved.remove("elapsed");
  saved.set("length", period >= 0 ? std::max<std::int64_t>(period > 0 ? 1 : 0, ticks::fromSeconds(period)) : -1);
  saved.set("clock", detail::TickClock{.now = elapsed, .before = elapsed});
}

bool Timer::gessoFinishLoad() const {
  return length_ == -1 ? !running_ : ticks::areCounts(length_) && (length_ > 0 || !repeats_);
}

}  // namespace gesso
