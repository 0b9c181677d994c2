#include "sim/css/calc.hpp"

#include <gesso/sim/math/functions.hpp>

#include "sim/css/units.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gesso::css {
namespace {

/// A mistake only sets `failed`.
struct Calculator {
  Scanner& scanner;
  std::span<const NamedNumber> names;
  int depth = 0;
  bool failed = false;

  void require(bool condition) { failed = failed || !condition; }

  std::optional<Numeric> named(std::span<const NamedNumber> among) const {
    for (const NamedNumber& each : among) {
      if (scanner.keyword(each.name)) return Numeric{each.value};
    }
    return std::nullopt;
  }

  Numeric term() {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    constexpr NamedNumber constants[] = {{"pi", pi},
                                         {"e", 2.718281828459045},
                                         {"infinity", infinity},
                                         {"-infinity", -infinity},
                                         {"nan", std::numeric_limits<double>::quiet_NaN()}};
    if (const std::optional<Numeric> plain = scanner.numeric()) {
      const std::optional<double> degrees = depth > 0 ? toDegrees(*plain) : std::nullopt;
      return degrees ? Numeric{*degrees, "deg"} : *plain;
    }
    const std::string_view name = depth > 0 && scanner.delimiter('(') ? "calc" : scanner.function();
    if (!name.empty()) return call(name);
    std::optional<Numeric> value = named(names);
    if (!value && depth > 0) value = named(constants);
    require(value.has_value());
    return value.value_or(Numeric{});
  }

  Numeric product() {
    Numeric left = term();
    for (bool times = false; !failed && ((times = scanner.delimiter('*')) || scanner.delimiter('/'));) {
      const Numeric right = term();
      require(right.isNumber() || (times ? left.isNumber() : left.unit == right.unit));
      left = times ? Numeric{left.value * right.value, left.isNumber() ? right.unit : left.unit}
                   : Numeric{left.value / right.value, right.isNumber() ? left.unit : ""};
    }
    return left;
  }

  Numeric sum() {
    Numeric left = product();
    // The sign of a number is no operator.
    for (bool plus = false;
         !failed && !Scanner(scanner).numeric() && ((plus = scanner.delimiter('+')) || scanner.delimiter('-'));) {
      const Numeric right = product();
      require(left.unit == right.unit);
      left.value += plus ? right.value : -right.value;
    }
    return left;
  }

  Numeric call(std::string_view name) {
    require(++depth <= maxNesting);
    if (failed) return {};
    const Numeric first = sum();
    const bool folds = matches(name, "min") || matches(name, "max");
    double values[3] = {first.value, 1};
    int count = 1;
    while (!failed && (folds || count < 3) && scanner.delimiter(',')) {
      const Numeric next = sum();
      require(next.unit == first.unit);
      if (folds) values[0] = matches(name, "min") ? std::min(values[0], next.value) : std::max(values[0], next.value);
      if (!folds) values[count++] = next.value;
    }
    require(scanner.closeFunction());
    --depth;
    const auto is = [&](std::string_view which, int arguments) { return count == arguments && matches(name, which); };
    const auto [x, y, z] = values;
    if (folds || is("calc", 1)) return {x, first.unit};
    if (is("clamp", 3)) return {std::max(x, std::min(y, z)), first.unit};
    if (is("abs", 1)) return {std::abs(x), first.unit};
    if (is("round", 1) || is("round", 2)) return {std::floor(x / std::abs(y) + 0.5) * std::abs(y), first.unit};
    if (is("mod", 2)) return {x - y * std::floor(x / y), first.unit};
    if (is("rem", 2)) return {std::fmod(x, y), first.unit};
    if (is("sign", 1)) return {x > 0 ? 1.0 : x < 0 ? -1.0 : 0.0};
    const double radians = first.isNumber() ? x : x * (pi / 180);
    require(!first.isPercentage());
    if (is("sin", 1)) return {math::sin(radians)};
    if (is("cos", 1)) return {math::cos(radians)};
    require(first.isNumber() && (is("pow", 2) || is("sqrt", 1)));
    return {math::pow(x, count == 2 ? y : 0.5)};
  }
};

}  // namespace

std::optional<Numeric> readCalculated(Scanner& scanner, std::span<const NamedNumber> names) {
  Calculator calculator{scanner, names};
  Numeric result = calculator.term();
  constexpr double largest = std::numeric_limits<float>::max();
  result.value = std::isnan(result.value) ? 0 : std::clamp(result.value, -largest, largest);
  return calculator.failed ? std::nullopt : std::optional(result);
}

}  // namespace gesso::css
