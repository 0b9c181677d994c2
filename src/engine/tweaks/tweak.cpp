#include <gesso/engine/tweaks/tweak.hpp>
#include <gesso/sim/core/warning.hpp>

#include "engine/tweaks/known_tweaks.hpp"
#include "engine/tweaks/tweak_file.hpp"
#include "sim/core/format_number.hpp"
#include "sim/core/parse_number.hpp"
#include "sim/core/per_thread.hpp"

#include <algorithm>

namespace gesso {
namespace {

std::optional<double> numberIn(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  return parseNumber<double>(text);
}

std::string rangeText(double low, double high) { return "from " + shortestText(low) + " to " + shortestText(high); }

void warnOfTweak(std::string_view name, const std::string& cause) {
  warnOnce("tweak \"" + std::string(name.substr(0, maxTweakNameBytes)) + "\": " + cause);
}

/// Null if it cannot be tweaked.
KnownTweak* enrol(std::string_view name) {
  auto& all = knownTweaks();
  if (const auto known = all.find(name); known != all.end()) return &known->second;
  if (!isTweakName(name)) {
    warnOfTweak(name, "a name has 1 to 100 bytes, with no = or #, and no space at either end");
    return nullptr;
  }
  if (all.size() == maxTweaks) {
    warnOnce("tweak: a game may have 1,000 tweaks; the rest keep their values");
    return nullptr;
  }
  return &all.emplace(name, KnownTweak()).first->second;
}

template <typename Kind>
decltype(Kind::value) valueOf(std::string_view name, const Kind& kind) {
  const TweakScope* const scope = TweakScope::current();
  if (!scope) warnOfTweak(name, "works only within a game's own functions, on its thread");
  KnownTweak* const known = scope ? enrol(name) : nullptr;
  if (!known) return kind.value;
  known->kind = kind;
  known->inRules = known->inRules || scope->use == TweakScope::Use::Rules;

  const auto given = scope->values.find(name);
  if (given == scope->values.end()) return kind.value;
  if (const auto value = kind.read(given->second)) return *value;
  warnOnce((tweakFileName.empty() ? "" : tweakFileName + ": ") + "tweak \"" + given->first + "\": expected " +
           kind.expected() + ", found \"" + given->second.substr(0, 40) + "\"; it keeps the code's value");
  return kind.value;
}

bool isRange(double low, double high) { return low < high && std::isfinite(high - low); }

}  // namespace

KnownTweaks& knownTweaks() {
  thread_local PerThread<KnownTweaks> all;
  return all.get();
}

std::optional<double> NumberTweak::read(std::string_view text) const {
  const std::optional<double> number = numberIn(text);
  const bool fits = number && *number >= low && *number <= high && (!whole || *number == std::floor(*number));
  return fits ? number : std::nullopt;
}

std::string NumberTweak::expected() const { return (whole ? "a whole number " : "a number ") + rangeText(low, high); }

std::optional<bool> SwitchTweak::read(std::string_view text) {
  const auto is = [&](std::string_view word) {
    return std::ranges::equal(text, word, {}, [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
  };
  if (is("true") || is("on") || is("yes") || is("1")) return true;
  if (is("false") || is("off") || is("no") || is("0")) return false;
  return std::nullopt;
}

std::optional<Vec2> PointTweak::read(std::string_view text) const {
  constexpr std::string_view around = " \t,(){}[]";
  const auto take = [&] {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(around)));
    const std::string_view word = text.substr(0, text.find_first_of(around));
    text.remove_prefix(word.size());
    return word;
  };
  const std::optional<double> x = NumberTweak{0, range.x, range.right()}.read(take());
  const std::optional<double> y = NumberTweak{0, range.y, range.bottom()}.read(take());
  return x && y && take().empty() ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

std::string PointTweak::expected() const {
  return "a point X, Y with X " + rangeText(range.x, range.right()) + " and Y " + rangeText(range.y, range.bottom());
}

std::optional<Easing> EasingTweak::read(std::string_view text) {
  // As the code spells it, too.
  if (text.starts_with("Ease::")) text.remove_prefix(6);
  if (text == "Linear") return Easing();
  const std::optional<Easing> parsed = Easing::parse(text);
  return parsed ? parsed : Easing::parse("ease" + std::string(text));
}

double detail::tweakNumber(std::string_view name, double value, double low, double high, bool whole) {
  if (isRange(low, high)) return valueOf(name, NumberTweak{value, low, high, whole});
  warnOfTweak(name, "its range must be finite, with `low` below `high`");
  return value;
}

bool detail::tweakSwitch(std::string_view name, bool value) { return valueOf(name, SwitchTweak{value}); }

Color tweak(std::string_view name, Color value) { return valueOf(name, ColorTweak{value}); }

Vec2 tweak(std::string_view name, Vec2 value, const Rect& range) {
  if (isRange(range.x, range.right()) && isRange(range.y, range.bottom())) {
    return valueOf(name, PointTweak{value, range});
  }
  warnOfTweak(name, "its range must be finite, with a width and a height above 0");
  return value;
}

Easing tweak(std::string_view name, const Easing& value) { return valueOf(name, EasingTweak{value}); }

}  // namespace gesso
