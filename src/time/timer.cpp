#include <gesso/base/warning.hpp>
#include <gesso/time/timer.hpp>

#include <algorithm>
#include <cmath>

namespace gesso {

Timer Timer::after(double seconds) {
  if (seconds >= 0) return {seconds, false};
  warnOnce("Timer::after needs a time of 0 or more; this timer will never fire");
  return {};
}

Timer Timer::every(double seconds) {
  if (seconds > 0) return {seconds, true};
  warnOnce("Timer::every needs a time above 0; this timer will never fire");
  return {};
}

int Timer::update(double dt) {
  // Sixty steps of 1/60 fall short of a second by rounding, and must still fire.
  constexpr double slack = 1e-9;
  constexpr double maxFirings = 1e6;
  fired_ = 0;
  if (!running_) return 0;
  if (!std::isfinite(dt) || dt < 0) {
    warnOnce("Timer::update ignored a dt that is negative or not finite");
    return 0;
  }
  elapsed_ += dt;
  if (elapsed_ < period_ * (1 - slack)) return 0;
  if (!repeats_) {
    running_ = false;
    return fired_ = 1;
  }
  const double firings = std::max(1.0, std::floor(elapsed_ / period_ + slack));
  elapsed_ = firings > maxFirings ? 0 : elapsed_ - firings * period_;
  return fired_ = static_cast<int>(std::min(firings, maxFirings));
}

void Timer::cancel() {
  running_ = false;
  fired_ = 0;
}

void Timer::restart() {
  running_ = period_ >= 0;
  elapsed_ = 0;
  fired_ = 0;
}

}  // namespace gesso
