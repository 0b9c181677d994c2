// The colour functions of CSS Color 4 and 5.

#include "sim/css/calc.hpp"
#include "sim/css/color.hpp"
#include "sim/css/color_spaces.hpp"
#include "sim/css/units.hpp"

#include <limits>

namespace gesso::css {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

double withinTurn(double degrees) { return std::fmod(std::fmod(degrees, 360) + 360, 360); }

std::optional<ExactColor> readFunction(std::string_view name, Scanner& scanner, int depth);

std::optional<ExactColor> readInner(Scanner& scanner, int depth) {
  if (const std::string_view name = scanner.function(); !name.empty()) return readFunction(name, scanner, depth + 1);
  const std::optional<Color> plain = readColor(scanner);
  return plain ? std::optional(ExactColor::of(*plain)) : std::nullopt;
}

struct Arguments {
  std::array<Numeric, 4> values{};
  bool commas = false;
};

std::optional<Arguments> readArguments(Scanner& scanner, std::span<const NamedNumber> names) {
  Arguments arguments;
  arguments.values[3].value = names.empty() ? 1 : names[3].value;
  bool anyNone = false;
  const auto read = [&](int index) {
    const bool isNone = scanner.keyword("none");
    const std::optional<Numeric> value = isNone ? Numeric{none} : readCalculated(scanner, names);
    arguments.values[index] = value.value_or(Numeric{});
    anyNone = anyNone || isNone;
    return value.has_value();
  };
  if (!read(0)) return std::nullopt;
  arguments.commas = scanner.delimiter(',');
  if (!read(1) || scanner.delimiter(',') != arguments.commas || !read(2)) return std::nullopt;
  if (scanner.delimiter(arguments.commas ? ',' : '/') && !read(3)) return std::nullopt;
  if (!scanner.closeFunction() || (arguments.commas && (anyNone || !names.empty()))) return std::nullopt;
  return arguments;
}

/// The older syntax.
bool allowsCommas(const ColorSpace& space, const std::array<Numeric, 4>& values) {
  if (space.name == "rgb") return values[0].unit == values[1].unit && values[1].unit == values[2].unit;
  return space.name == "hsl" && values[1].isPercentage() && values[2].isPercentage();
}

std::optional<double> resolve(const Numeric& value, double hundredPercent) {
  if (value.isNumber()) return value.value;
  if (hundredPercent == 0) return toDegrees(value);
  if (value.isPercentage()) return value.value * hundredPercent / 100;
  return std::nullopt;
}

std::optional<ExactColor> readCoordinates(std::string_view name, Scanner& scanner, int depth) {
  const bool relative = scanner.keyword("from");
  std::optional<ExactColor> origin = relative ? readInner(scanner, depth) : std::nullopt;
  const bool generic = matches(name, "color");
  if (matches(name, "rgba") || matches(name, "hsla")) name.remove_suffix(1);
  const ColorSpace* const space = findColorSpace(generic ? scanner.identifier() : name);
  if (!space || space->isFunction() == generic || (relative && !origin)) return std::nullopt;
  NamedNumber names[4];
  if (origin) origin = origin->in(*space);
  for (int i = 0; origin && i < 4; ++i) {
    const double value = i < 3 ? origin->coordinates[i] : origin->alpha;
    names[i] = {i < 3 ? space->axes.substr(i, 1) : "alpha", std::isnan(value) ? 0 : value};
  }
  const std::optional<Arguments> arguments = readArguments(scanner, std::span(names).first(relative ? 4 : 0));
  if (!arguments || (arguments->commas && !allowsCommas(*space, arguments->values))) return std::nullopt;

  ExactColor color{space};
  for (int i = 0; i < 4; ++i) {
    std::optional<double> value = resolve(arguments->values[i], i < 3 ? space->hundredPercent[i] : 1);
    if (!value) return std::nullopt;
    if (i == space->hueAxis()) value = withinTurn(*value);
    const bool bounded = i == 3 || (i == 0 && space->axes[0] == 'l') || (space->name == "rgb" && !relative);
    (i < 3 ? color.coordinates[i] : color.alpha) =
        bounded ? std::clamp(*value, 0.0, i < 3 ? space->hundredPercent[i] : 1) : *value;
  }
  return color;
}

enum class HueWay { Shorter, Longer, Increasing, Decreasing };

/// How far the hue turns from `from` to `to`.
double turnBetween(double from, double to, HueWay way) {
  const double up = withinTurn(to - from);
  const bool nearerUp = up < 180 || (up == 180 && withinTurn(from) < withinTurn(to));
  if (up == 0) return way == HueWay::Longer ? 360 : 0;
  return (way == HueWay::Shorter  ? nearerUp
          : way == HueWay::Longer ? nearerUp == (up == 180)
                                  : way == HueWay::Increasing)
             ? up
             : up - 360;
}

/// With premultiplied alpha. What one lacks, it takes from the other.
ExactColor mix(ExactColor a, ExactColor b, double shareOfB, HueWay way) {
  const auto fillIn = [](double& one, double& other) {
    if (std::isnan(one)) one = other;
    if (std::isnan(other)) other = one;
  };
  fillIn(a.alpha, b.alpha);
  ExactColor mixed{a.space, {}, a.alpha + (b.alpha - a.alpha) * shareOfB};
  const double weightOfB = mixed.alpha > 0 ? shareOfB * b.alpha / mixed.alpha : shareOfB;
  for (int i = 0; i < 3; ++i) {
    fillIn(a.coordinates[i], b.coordinates[i]);
    const double from = a.coordinates[i];
    const double to = b.coordinates[i];
    mixed.coordinates[i] =
        from + (i == a.space->hueAxis() ? turnBetween(from, to, way) * shareOfB : (to - from) * weightOfB);
  }
  return mixed;
}

/// Takes a percentage, if one comes next and there is none yet. False if it is out of range.
bool readShare(Scanner& scanner, std::optional<double>& share) {
  Scanner ahead = scanner;
  const std::optional<Numeric> read = share ? std::nullopt : readCalculated(ahead);
  if (!read) return true;
  const bool literal = Scanner(scanner).numeric().has_value();
  scanner = ahead;
  share = clampToUnit(read->value / 100);
  return read->isPercentage() && (!literal || (read->value >= 0 && read->value <= 100));
}

std::optional<ExactColor> readMix(Scanner& scanner, int depth) {
  const ColorSpace* space = findColorSpace("oklab");
  HueWay way = HueWay::Shorter;
  if (scanner.keyword("in")) {
    space = findColorSpace(scanner.identifier());
    if (!space || space->name == "rgb") return std::nullopt;
    constexpr std::string_view ways[] = {"shorter", "longer", "increasing", "decreasing"};
    for (int i = 0; i < 4 && space->hueAxis() >= 0; ++i) {
      if (!scanner.keyword(ways[i])) continue;
      if (!scanner.keyword("hue")) return std::nullopt;
      way = static_cast<HueWay>(i);
      break;
    }
    if (!scanner.delimiter(',')) return std::nullopt;
  }
  std::optional<ExactColor> colors[2];
  std::optional<double> shares[2];
  for (const int i : {0, 1}) {
    if (!readShare(scanner, shares[i])) return std::nullopt;
    colors[i] = readInner(scanner, depth);
    if (!colors[i] || !readShare(scanner, shares[i])) return std::nullopt;
    if (!(i == 0 ? scanner.delimiter(',') : scanner.closeFunction())) return std::nullopt;
  }
  const double second = shares[1].value_or(1 - shares[0].value_or(0.5));
  const double total = shares[0].value_or(1 - second) + second;
  ExactColor mixed = mix(colors[0]->in(*space), colors[1]->in(*space), total > 0 ? second / total : 0.5, way);
  mixed.alpha *= std::min(total, 1.0);
  return mixed;
}

std::optional<ExactColor> readFunction(std::string_view name, Scanner& scanner, int depth) {
  if (depth > maxNesting) return std::nullopt;
  if (matches(name, "color-mix")) return readMix(scanner, depth);
  if (!matches(name, "light-dark")) return readCoordinates(name, scanner, depth);
  const std::optional<ExactColor> light = readInner(scanner, depth);
  return light && scanner.delimiter(',') && readInner(scanner, depth) && scanner.closeFunction() ? light : std::nullopt;
}

}  // namespace

std::optional<Color> readColorFunction(std::string_view name, Scanner& scanner) {
  const std::optional<ExactColor> color = readFunction(name, scanner, 1);
  return color ? std::optional(color->rounded()) : std::nullopt;
}

}  // namespace gesso::css
