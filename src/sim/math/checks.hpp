#pragma once

// Tests of the numbers that users give to the simulation. NaN fails each of them.

#include <gesso/sim/core/ticks.hpp>
#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/rect.hpp>

#include <string>

namespace gesso {

namespace ticks = detail::ticks;

constexpr bool isFinite(double value) { return value - value == 0; }
constexpr bool isFinite(Vec2 v) { return isFinite(v.x) && isFinite(v.y); }
constexpr bool isAmount(double value) { return value >= 0 && isFinite(value); }
constexpr bool isAmount(Vec2 v) { return isAmount(v.x) && isAmount(v.y); }
constexpr bool isArea(const Rect& rect) { return isFinite(Vec2{rect.x, rect.y}) && isAmount(rect.size()); }

/// Returns `ok`, after reporting `problem` if it is false.
inline bool expect(bool ok, std::string_view problem) {
  if (!ok) warnOnce(problem);
  return ok;
}

/// Whether `dt` is a usable time step. If not, reports it as given to `owner`.
inline bool checkStep(double dt, const char* owner) {
  if (isAmount(dt)) return true;
  warnOnce(std::string(owner) + ": dt must be finite and not negative; the update was skipped");
  return false;
}

}  // namespace gesso
