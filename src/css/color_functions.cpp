// The colour functions of CSS Color 4. Colours outside sRGB are clipped to it, as a browser's canvas clips them.

#include <gesso/math/vec2.hpp>

#include "css/color.hpp"
#include "css/units.hpp"
#include "math/color_math.hpp"

namespace gesso::css {
namespace {

using Matrix = std::array<Channels, 3>;

Channels operator*(const Matrix& matrix, const Channels& v) {
  const auto row = [&](int i) { return matrix[i][0] * v[0] + matrix[i][1] * v[1] + matrix[i][2] * v[2]; };
  return {row(0), row(1), row(2)};
}

template <typename Function>
Channels each(const Channels& v, Function function) {
  return {function(v[0]), function(v[1]), function(v[2])};
}

double cube(double x) { return x * x * x; }

Channels fromLinear(const Channels& rgb) {
  return each(rgb, [](double x) { return x <= 0.0031308 ? 12.92 * x : 1.055 * math::pow(x, 1 / 2.4) - 0.055; });
}

Channels fromXyzD65(const Channels& xyz) {
  constexpr Matrix toLinear{{{3.24096994, -1.53738318, -0.49861076},
                             {-0.96924364, 1.87596750, 0.04155506},
                             {0.05563008, -0.20397696, 1.05697151}}};
  return fromLinear(toLinear * xyz);
}

Channels fromXyzD50(const Channels& xyz) {
  constexpr Matrix bradford{{{0.95547342, -0.02309845, 0.06325924},
                             {-0.02836971, 1.00999540, 0.02104144},
                             {0.01231401, -0.02050765, 1.33036593}}};
  return fromXyzD65(bradford * xyz);
}

Channels fromDisplayP3(const Channels& rgb) {
  constexpr Matrix toXyz{
      {{0.48657095, 0.26566769, 0.19821729}, {0.22897456, 0.69173852, 0.07928691}, {0, 0.04511338, 1.04394437}}};
  const auto decode = [](double x) {
    const double size = std::abs(x);
    return std::copysign(size <= 0.04045 ? size / 12.92 : math::pow((size + 0.055) / 1.055, 2.4), x);
  };
  return fromXyzD65(toXyz * each(rgb, decode));
}

Channels fromLab(const Channels& lab) {
  const double y = (std::clamp(lab[0], 0.0, 100.0) + 16) / 116;
  const Channels relative = each({y + lab[1] / 500, y, y - lab[2] / 200},
                                 [](double f) { return f > 6.0 / 29 ? cube(f) : (116 * f - 16) * 27 / 24389; });
  return fromXyzD50({relative[0] * 0.96429568, relative[1], relative[2] * 0.82510460});
}

Channels fromOklab(const Channels& lab) {
  constexpr Matrix toCones{{{1, 0.39633778, 0.21580376}, {1, -0.10556135, -0.06385417}, {1, -0.08948418, -1.29148555}}};
  constexpr Matrix toLinear{{{4.07674166, -3.30771159, 0.23096993},
                             {-1.26843800, 2.60975740, -0.34131940},
                             {-0.00419609, -0.70341861, 1.70761470}}};
  return fromLinear(toLinear * each(toCones * Channels{clampToUnit(lab[0]), lab[1], lab[2]}, cube));
}

Channels polarToLab(const Channels& lch) {
  const Vec2 ab = fromPolar(std::fmod(lch[2], 360) * (pi / 180), std::max(lch[1], 0.0));
  return {lch[0], ab.x, ab.y};
}

Channels fromLch(const Channels& lch) { return fromLab(polarToLab(lch)); }
Channels fromOklch(const Channels& lch) { return fromOklab(polarToLab(lch)); }
Channels fromSrgb(const Channels& rgb) { return rgb; }
Channels fromBytes(const Channels& rgb) { return {rgb[0] / 255, rgb[1] / 255, rgb[2] / 255}; }
Channels fromHsl(const Channels& hsl) { return hslToRgb(hsl[0], hsl[1] / 100, hsl[2] / 100); }

Channels fromHwb(const Channels& hwb) {
  const double white = std::max(hwb[1], 0.0) / 100;
  const double covered = white + std::max(hwb[2], 0.0) / 100;
  return each(hslToRgb(hwb[0], 1, 0.5),
              [&](double pure) { return covered >= 1 ? white / covered : pure * (1 - covered) + white; });
}

/// What the older syntax, with commas, asks of a function's arguments.
enum class Commas { Refused, AllAlike, HueAndPercentages };

constexpr double hue = 0;

struct ColorSpace {
  std::string_view name;
  Channels (*toSrgb)(const Channels&) = nullptr;
  Channels hundredPercent{1, 1, 1};  ///< What 100% is worth on each axis, or `hue` for an angle.
  Commas commas = Commas::Refused;
};

constexpr ColorSpace functions[] = {
    {"rgb", fromBytes, {255, 255, 255}, Commas::AllAlike},
    {"rgba", fromBytes, {255, 255, 255}, Commas::AllAlike},
    {"hsl", fromHsl, {hue, 100, 100}, Commas::HueAndPercentages},
    {"hsla", fromHsl, {hue, 100, 100}, Commas::HueAndPercentages},
    {"hwb", fromHwb, {hue, 100, 100}},
    {"lab", fromLab, {100, 125, 125}},
    {"lch", fromLch, {100, 150, hue}},
    {"oklab", fromOklab, {1, 0.4, 0.4}},
    {"oklch", fromOklch, {1, 0.4, hue}},
};

constexpr ColorSpace predefinedSpaces[] = {
    {"srgb", fromSrgb},  {"srgb-linear", fromLinear}, {"display-p3", fromDisplayP3},
    {"xyz", fromXyzD65}, {"xyz-d65", fromXyzD65},     {"xyz-d50", fromXyzD50},
};

template <std::size_t count>
const ColorSpace* find(const ColorSpace (&spaces)[count], std::string_view name) {
  for (const ColorSpace& space : spaces) {
    if (matches(name, space.name)) return &space;
  }
  return nullptr;
}

struct Arguments {
  std::array<Numeric, 4> values{Numeric{}, Numeric{}, Numeric{}, Numeric{1}};
  bool commas = false;
};

std::optional<Arguments> readArguments(Scanner& scanner) {
  Arguments arguments;
  bool anyNone = false;
  const auto read = [&](int index) {
    const std::optional<Numeric> value = scanner.numeric();
    arguments.values[index] = value.value_or(Numeric{});
    anyNone |= !value;
    return value || scanner.keyword("none");
  };
  if (!read(0)) return std::nullopt;
  arguments.commas = scanner.delimiter(',');
  if (!read(1) || scanner.delimiter(',') != arguments.commas || !read(2)) return std::nullopt;
  if (scanner.delimiter(arguments.commas ? ',' : '/') && !read(3)) return std::nullopt;
  if (!scanner.closeFunction() || (arguments.commas && anyNone)) return std::nullopt;
  return arguments;
}

bool allowsCommas(Commas rule, const std::array<Numeric, 4>& values) {
  if (rule == Commas::AllAlike) return values[0].unit == values[1].unit && values[1].unit == values[2].unit;
  return rule == Commas::HueAndPercentages && values[1].isPercentage() && values[2].isPercentage();
}

std::optional<double> resolve(const Numeric& value, double hundredPercent) {
  if (value.isNumber()) return value.value;
  if (hundredPercent == hue) return toDegrees(value);
  if (value.isPercentage()) return value.value * hundredPercent / 100;
  return std::nullopt;
}

}  // namespace

std::optional<Color> readColorFunction(std::string_view name, Scanner& scanner) {
  const ColorSpace* space =
      matches(name, "color") ? find(predefinedSpaces, scanner.identifier()) : find(functions, name);
  if (!space) return std::nullopt;
  const std::optional<Arguments> arguments = readArguments(scanner);
  if (!arguments || (arguments->commas && !allowsCommas(space->commas, arguments->values))) return std::nullopt;

  Channels coordinates{};
  for (int i = 0; i < 3; ++i) {
    const std::optional<double> value = resolve(arguments->values[i], space->hundredPercent[i]);
    if (!value) return std::nullopt;
    coordinates[i] = *value;
  }
  const std::optional<double> alpha = resolve(arguments->values[3], 1);
  if (!alpha) return std::nullopt;
  return toColor(space->toSrgb(coordinates), *alpha);
}

}  // namespace gesso::css
