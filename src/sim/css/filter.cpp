#include "sim/css/filter.hpp"

#include <algorithm>

#include "sim/css/color.hpp"
#include "sim/css/units.hpp"

namespace gesso::css {
namespace {

constexpr std::size_t maxFunctions = 64;
/// A wide blur costs many passes over a padded canvas. An outline made of drop shadows takes eight.
constexpr int maxBlurs = 12;

struct RatioFilter {
  std::string_view name;
  FilterKind kind;
  bool stopsAtOne;
};

constexpr RatioFilter ratioFilters[] = {
    {"brightness", FilterKind::Brightness, false},
    {"contrast", FilterKind::Contrast, false},
    {"grayscale", FilterKind::Grayscale, true},
    {"invert", FilterKind::Invert, true},
    {"opacity", FilterKind::Opacity, true},
    {"saturate", FilterKind::Saturate, false},
    {"sepia", FilterKind::Sepia, true},
};

std::optional<FilterFunction> readRatio(const RatioFilter& filter, Scanner& scanner) {
  const Numeric given = scanner.numeric().value_or(Numeric{1});
  if (given.value < 0 || !(given.isNumber() || given.isPercentage())) return std::nullopt;
  const double ratio = given.isPercentage() ? given.value / 100 : given.value;
  return FilterFunction{.kind = filter.kind, .amount = filter.stopsAtOne ? std::min(ratio, 1.0) : ratio};
}

/// A length that is not negative, and 0 when left out.
std::optional<double> readDeviation(Scanner& scanner) {
  const std::optional<double> pixels = toPixels(scanner.numeric().value_or(Numeric{}), defaultFontSize);
  return pixels && *pixels >= 0 ? pixels : std::nullopt;
}

std::optional<double> readOffset(Scanner& scanner) {
  const std::optional<Numeric> length = scanner.numeric();
  return length ? toPixels(*length, defaultFontSize) : std::nullopt;
}

bool takeColor(Scanner& scanner, Color& color) {
  Scanner ahead = scanner;
  const std::optional<Color> found = readColor(ahead);
  if (!found) return false;
  scanner = ahead;
  color = *found;
  return true;
}

std::optional<FilterFunction> readDropShadow(Scanner& scanner) {
  Color color;
  const bool colorFirst = takeColor(scanner, color);
  const std::optional<double> x = readOffset(scanner);
  const std::optional<double> y = readOffset(scanner);
  const std::optional<double> deviation = readDeviation(scanner);
  if (!x || !y || !deviation) return std::nullopt;
  if (!colorFirst) takeColor(scanner, color);
  return FilterFunction{.kind = FilterKind::DropShadow, .amount = *deviation, .offset = {*x, *y}, .color = color};
}

std::optional<FilterFunction> readBlur(Scanner& scanner) {
  const std::optional<double> deviation = readDeviation(scanner);
  if (!deviation) return std::nullopt;
  return FilterFunction{.kind = FilterKind::Blur, .amount = *deviation};
}

std::optional<FilterFunction> readHueRotate(Scanner& scanner) {
  const Numeric angle = scanner.numeric().value_or(Numeric{});
  const std::optional<double> degrees = angle.isNumber() && angle.value == 0 ? 0 : toDegrees(angle);
  if (!degrees) return std::nullopt;
  return FilterFunction{.kind = FilterKind::HueRotate, .amount = *degrees * (pi / 180)};
}

std::optional<FilterFunction> readFunction(Scanner& scanner) {
  const std::string_view name = scanner.function();
  if (matches(name, "blur")) return readBlur(scanner);
  if (matches(name, "drop-shadow")) return readDropShadow(scanner);
  if (matches(name, "hue-rotate")) return readHueRotate(scanner);
  for (const RatioFilter& filter : ratioFilters) {
    if (matches(name, filter.name)) return readRatio(filter, scanner);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<FilterFunction>> parseFilter(std::string_view css) {
  Scanner scanner(css);
  std::vector<FilterFunction> functions;
  if (scanner.keyword("none")) return scanner.atEnd() ? std::optional(functions) : std::nullopt;
  int blurs = 0;
  do {
    const std::optional<FilterFunction> function = readFunction(scanner);
    if (!function || !scanner.closeFunction() || functions.size() == maxFunctions) return std::nullopt;
    blurs += function->kind == FilterKind::Blur || function->kind == FilterKind::DropShadow;
    if (blurs > maxBlurs) return std::nullopt;
    functions.push_back(*function);
  } while (!scanner.atEnd());
  return functions;
}

}  // namespace gesso::css
