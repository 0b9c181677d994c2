#include "sim/css/filter.hpp"

#include <algorithm>

#include "sim/css/color.hpp"
#include "sim/css/units.hpp"

namespace gesso::css {
namespace {

constexpr std::size_t maxFunctions = 64;
/// A wide blur costs many passes over a padded canvas. An outline made of drop shadows takes eight.
constexpr int maxBlurs = 12;
constexpr std::size_t maxPalettePairs = 256;
constexpr double maxBloomStrength = 8;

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

/// A number or a percentage that is not negative.
std::optional<double> readAmount(Scanner& scanner, double leftOut) {
  const Numeric given = scanner.numeric().value_or(Numeric{leftOut});
  if (given.value < 0 || !(given.isNumber() || given.isPercentage())) return std::nullopt;
  return given.isPercentage() ? given.value / 100 : given.value;
}

std::optional<FilterFunction> readRatio(const RatioFilter& filter, Scanner& scanner) {
  const std::optional<double> ratio = readAmount(scanner, 1);
  if (!ratio) return std::nullopt;
  return FilterFunction{.kind = filter.kind, .amount = filter.stopsAtOne ? std::min(*ratio, 1.0) : *ratio};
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

std::optional<FilterFunction> readFill(Scanner& scanner) {
  Color color;
  const std::optional<double> amount = takeColor(scanner, color) ? readAmount(scanner, 1) : std::nullopt;
  if (!amount) return std::nullopt;
  return FilterFunction{.kind = FilterKind::Fill, .amount = std::min(*amount, 1.0), .color = color};
}

std::optional<FilterFunction> readOutline(Scanner& scanner) {
  Color color;
  const bool colorFirst = takeColor(scanner, color);
  const std::optional<double> width = toPixels(scanner.numeric().value_or(Numeric{1, "px"}), defaultFontSize);
  if (!width || *width < 0) return std::nullopt;
  if (!colorFirst) takeColor(scanner, color);
  return FilterFunction{.kind = FilterKind::Outline, .amount = *width, .color = color};
}

std::optional<FilterFunction> readBloom(Scanner& scanner) {
  const std::optional<double> deviation = toPixels(scanner.numeric().value_or(Numeric{8, "px"}), defaultFontSize);
  const std::optional<double> threshold = readAmount(scanner, 0.6);
  const std::optional<double> strength = readAmount(scanner, 1);
  if (!deviation || *deviation < 0 || !threshold || !strength) return std::nullopt;
  return FilterFunction{.kind = FilterKind::Bloom,
                        .amount = *deviation,
                        .numbers = {std::min(*threshold, 1.0), std::min(*strength, maxBloomStrength)}};
}

std::optional<FilterFunction> readColorMatrix(Scanner& scanner) {
  FilterFunction function{.kind = FilterKind::ColorMatrix};
  while (function.numbers.size() < 20) {
    const std::optional<Numeric> number = scanner.numeric();
    if (!number || !number->isNumber()) return std::nullopt;
    function.numbers.push_back(number->value);
    scanner.delimiter(',');
  }
  return function;
}

std::optional<FilterFunction> readPalette(Scanner& scanner) {
  constexpr std::size_t numbersInPair = 8;
  FilterFunction function{.kind = FilterKind::Palette};
  std::vector<double>& numbers = function.numbers;
  for (Color color; numbers.size() < numbersInPair * maxPalettePairs && takeColor(scanner, color);) {
    for (const int channel : {color.r, color.g, color.b, color.a}) numbers.push_back(channel / 255.0);
    if (numbers.size() % numbersInPair == 0) scanner.delimiter(',');
  }
  if (numbers.empty() || numbers.size() % numbersInPair != 0) return std::nullopt;
  return function;
}

std::optional<FilterFunction> readFunction(Scanner& scanner) {
  const std::string_view name = scanner.function();
  if (matches(name, "blur")) return readBlur(scanner);
  if (matches(name, "drop-shadow")) return readDropShadow(scanner);
  if (matches(name, "hue-rotate")) return readHueRotate(scanner);
  if (matches(name, "bloom")) return readBloom(scanner);
  if (matches(name, "color-matrix")) return readColorMatrix(scanner);
  if (matches(name, "fill")) return readFill(scanner);
  if (matches(name, "outline")) return readOutline(scanner);
  if (matches(name, "palette")) return readPalette(scanner);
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
    blurs += function->spreads();
    if (blurs > maxBlurs) return std::nullopt;
    functions.push_back(*function);
  } while (!scanner.atEnd());
  return functions;
}

}  // namespace gesso::css
