#pragma once

// Time as a whole number, so that sums of steps do not drift.

#include <algorithm>
#include <cstdint>

namespace gesso::detail::ticks {

/// Divisible by 24, 25, 30, 48, 50, 60, 75, 90, 100, 120, 144, 240 and 1000, so one step at any of those rates is
/// exact.
inline constexpr std::int64_t perSecond = 705'600'000;
/// A billion seconds. Longer times count as this, and a few may be added without overflow.
inline constexpr std::int64_t longest = perSecond * 1'000'000'000;

/// 0 for NaN and negative times.
constexpr std::int64_t fromSeconds(double seconds) {
  if (!(seconds > 0)) return 0;
  return seconds < 1e9 ? (static_cast<std::int64_t>(seconds * (2 * perSecond)) + 1) / 2 : longest;
}
/// Whether these could be times that were counted here.
constexpr bool areCounts(auto... counts) { return ((counts >= 0 && counts <= 2 * longest) && ...); }
constexpr double toSeconds(std::int64_t count) { return static_cast<double>(count) / perSecond; }

}  // namespace gesso::detail::ticks
