#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/core/ticks.hpp>
#include <gesso/sim/state/fields.hpp>

namespace gesso::detail {

/// The time that a tween, a timeline, a flipbook or a timer has played, in ticks.
struct TickClock {
  std::int64_t now = 0;
  std::int64_t before = 0;  ///< The latest update.
  GESSO_FIELDS(now, before)

  /// Plays on by `dt` seconds, but not past `end`.
  void advance(double dt, std::int64_t end = ticks::longest) {
    before = now;
    now = std::max(now, std::min(now + ticks::fromSeconds(dt), end));
  }
  /// Goes there without playing the way.
  void jumpTo(std::int64_t time) { now = before = time; }
  /// In the latest update; negative when backward.
  std::int64_t travelled() const { return now - before; }
  /// The time to draw: between the last two updates.
  std::int64_t at(const Frame& frame) const {
    const double behind = frame.alpha < 1 ? std::min(1 - frame.alpha, 1.0) : 0;
    return now - static_cast<std::int64_t>(static_cast<double>(travelled()) * behind);
  }

  bool gessoFinishLoad() const {
    return ticks::areCounts(now) && before >= -ticks::longest && before <= 3 * ticks::longest;
  }
};

}  // namespace gesso::detail
