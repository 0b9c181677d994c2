#pragma once

// Values to adjust while the game runs: in the panel that F3 shows, or in the game's tweak file. See docs/dev.md.
//
//     velocity.y += tweak("gravity", 900, 0, 3000) * step.dt();  // in update
//     canvas.setFillStyle(tweak("sky", "skyblue"));              // in draw
//
// Each call gives `value` until the tweak of that name is changed. A change is input: it is recorded, and replays.
// A name has up to 100 bytes, none of them `=` or `#`.

#include <gesso/sim/anim/easing.hpp>
#include <gesso/sim/math/color.hpp>
#include <gesso/sim/math/rect.hpp>

#include <concepts>

namespace gesso {

namespace detail {
double tweakNumber(std::string_view name, double value, double low, double high, bool whole);
bool tweakSwitch(std::string_view name, bool value);
}  // namespace detail

/// A number from `low` to `high`.
inline double tweak(std::string_view name, double value, double low, double high) {
  return detail::tweakNumber(name, value, low, high, false);
}

/// A whole number: `tweak<int>("lives", 3, 1, 9)`.
template <std::same_as<int> Whole>
int tweak(std::string_view name, int value, int low, int high) {
  return static_cast<int>(detail::tweakNumber(name, value, low, high, true));
}

/// A switch.
template <typename Bool>
  requires std::is_arithmetic_v<Bool>
bool tweak(std::string_view name, Bool value) {
  static_assert(std::same_as<Bool, bool>, "gesso: a number needs a range: `tweak(name, value, low, high)`");
  return detail::tweakSwitch(name, value);
}

/// A colour.
Color tweak(std::string_view name, Color value);
/// A colour as CSS writes it.
inline Color tweak(std::string_view name, const char* color) { return tweak(name, Color(color)); }

/// A point within `range`.
Vec2 tweak(std::string_view name, Vec2 value, const Rect& range);

/// An easing. The panel offers the named curves, and the file takes any that `Easing::parse` does.
Easing tweak(std::string_view name, const Easing& value);

}  // namespace gesso
