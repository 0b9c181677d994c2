#include "sim/rollback/match_clock.hpp"

#include <algorithm>

namespace gesso::rollback {

bool MatchClock::move(double steps, double ahead, std::int64_t limit) {
  // The correction takes several round trips, so that it does not overshoot, and is too small to be seen.
  constexpr double smoothing = 0.1;
  constexpr double gain = 0.015;
  constexpr double mostChange = 0.08;
  ahead_ += (ahead - ahead_) * std::min(1.0, smoothing * steps);
  const double wanted = present_ + steps * (1 - std::clamp(gain * ahead_, -mostChange, mostChange));
  const double last = static_cast<double>(limit) + 0.999;
  present_ = std::min(wanted, last);
  return wanted <= last;
}

bool MatchClock::play(double steps, const Roster& roster, int seat, std::int64_t limit) {
  double ahead = 0;
  for (int other = 0; other < roster.seatCount(); ++other) {
    if (roster.taken(other)) ahead += static_cast<double>(roster.next(seat) - roster.next(other));
  }
  return move(steps, ahead / std::max(1, roster.seated() - 1), limit);
}

void MatchClock::watch(double steps, std::int64_t complete, std::int64_t limit) {
  constexpr std::int64_t cushion = 6;
  if (complete - this->steps() > 5 * cushion) skipTo(complete - cushion);
  move(steps, present_ - static_cast<double>(complete - cushion), std::min(complete, limit));
}

void MatchClock::skipTo(std::int64_t step) {
  present_ = std::max(present_, static_cast<double>(step));
  ahead_ = 0;
}

}  // namespace gesso::rollback
