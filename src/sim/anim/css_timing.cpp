// The timing functions of CSS Easing Functions Level 2.

#include <gesso/sim/anim/easing.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "sim/css/scanner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gesso {

struct EasingAccess {
  static Easing bezier(Vec2 first, Vec2 second) { return make(Easing::Kind::Bezier, {first, second}); }
  static Easing steps(double count, bool jumpAtStart, bool jumpAtEnd) {
    return make(Easing::Kind::Steps, {{count, count - 1 + jumpAtStart + jumpAtEnd}, {jumpAtStart ? 1.0 : 0.0, 0}});
  }
  static Easing stops(std::vector<Vec2> points) { return make(Easing::Kind::Stops, std::move(points)); }

 private:
  static Easing make(Easing::Kind kind, std::vector<Vec2> points) {
    Easing easing;
    easing.kind_ = kind;
    easing.points_ = std::move(points);
    return easing;
  }
};

namespace {

constexpr std::size_t maxStops = 10'000;

/// Takes a number with this unit, or nothing.
std::optional<double> take(css::Scanner& scanner, std::string_view unit = "") {
  css::Scanner ahead = scanner;
  const std::optional<css::Numeric> numeric = ahead.numeric();
  if (!numeric || numeric->unit != unit) return std::nullopt;
  scanner = ahead;
  return numeric->value;
}

std::optional<Easing> readKeyword(css::Scanner& scanner) {
  if (scanner.keyword("linear")) return Easing();
  if (scanner.keyword("ease")) return EasingAccess::bezier({0.25, 0.1}, {0.25, 1});
  if (scanner.keyword("ease-in")) return EasingAccess::bezier({0.42, 0}, {1, 1});
  if (scanner.keyword("ease-out")) return EasingAccess::bezier({0, 0}, {0.58, 1});
  if (scanner.keyword("ease-in-out")) return EasingAccess::bezier({0.42, 0}, {0.58, 1});
  if (scanner.keyword("step-start")) return EasingAccess::steps(1, true, false);
  if (scanner.keyword("step-end")) return EasingAccess::steps(1, false, true);
  return std::nullopt;
}

std::optional<Easing> readBezier(css::Scanner& scanner) {
  double numbers[4];
  for (int i = 0; i < 4; ++i) {
    const std::optional<double> number = i == 0 || scanner.delimiter(',') ? take(scanner) : std::nullopt;
    if (!number || (i % 2 == 0 && (*number < 0 || *number > 1))) return std::nullopt;
    numbers[i] = *number;
  }
  return EasingAccess::bezier({numbers[0], numbers[1]}, {numbers[2], numbers[3]});
}

std::optional<Easing> readSteps(css::Scanner& scanner) {
  const std::optional<double> count = take(scanner);
  if (!count || *count < 1 || *count != std::floor(*count)) return std::nullopt;
  if (!scanner.delimiter(',') || scanner.keyword("end") || scanner.keyword("jump-end")) {
    return EasingAccess::steps(*count, false, true);
  }
  if (scanner.keyword("start") || scanner.keyword("jump-start")) return EasingAccess::steps(*count, true, false);
  if (scanner.keyword("jump-both")) return EasingAccess::steps(*count, true, true);
  if (scanner.keyword("jump-none") && *count > 1) return EasingAccess::steps(*count, false, false);
  return std::nullopt;
}

/// Gives each stop without a position (NaN) one, spread evenly between its neighbours, and keeps them in order.
void placeStops(std::vector<Vec2>& stops) {
  if (std::isnan(stops.front().x)) stops.front().x = 0;
  if (std::isnan(stops.back().x)) stops.back().x = 1;
  std::size_t placed = 0;
  for (std::size_t next = 1; next < stops.size(); ++next) {
    if (std::isnan(stops[next].x)) continue;
    stops[next].x = std::max(stops[next].x, stops[placed].x);
    for (std::size_t i = placed + 1; i < next; ++i) {
      stops[i].x = lerp(stops[placed].x, stops[next].x, static_cast<double>(i - placed) / (next - placed));
    }
    placed = next;
  }
}

std::optional<Easing> readStops(css::Scanner& scanner) {
  std::vector<Vec2> stops;
  std::size_t count = 0;
  do {
    std::optional<double> output = take(scanner);
    const std::optional<double> from = take(scanner, "%");
    const std::optional<double> to = take(scanner, "%");
    if (!output) output = take(scanner);
    if (!output || ++count > maxStops) return std::nullopt;
    stops.push_back({from ? *from / 100 : std::numeric_limits<double>::quiet_NaN(), *output});
    if (to) stops.push_back({*to / 100, *output});
  } while (scanner.delimiter(','));
  if (count < 2) return std::nullopt;
  placeStops(stops);
  return EasingAccess::stops(std::move(stops));
}

std::optional<Easing> readTiming(css::Scanner& scanner) {
  const std::string_view function = scanner.function();
  if (function.empty()) return readKeyword(scanner);
  std::optional<Easing> easing;
  if (css::matches(function, "cubic-bezier")) easing = readBezier(scanner);
  if (css::matches(function, "steps")) easing = readSteps(scanner);
  if (css::matches(function, "linear")) easing = readStops(scanner);
  return scanner.closeFunction() ? easing : std::nullopt;
}

}  // namespace

std::optional<Easing> Easing::parseCss(std::string_view text) {
  css::Scanner scanner(text);
  const std::optional<Easing> easing = readTiming(scanner);
  return scanner.atEnd() ? easing : std::nullopt;
}

}  // namespace gesso
