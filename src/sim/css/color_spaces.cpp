#include "sim/css/color_spaces.hpp"

#include <gesso/sim/math/vec2.hpp>

#include <limits>

namespace gesso::css {
namespace {

using Matrix = std::array<Channels, 3>;

Channels operator*(const Matrix& matrix, const Channels& v) {
  const auto row = [&](int i) { return matrix[i][0] * v[0] + matrix[i][1] * v[1] + matrix[i][2] * v[2]; };
  return {row(0), row(1), row(2)};
}

/// The inverse of `matrix` times `v`.
Channels solve(const Matrix& m, const Channels& v) {
  Matrix adjugate;
  for (int i = 0; i < 9; ++i) {
    const int a = (i + 1) % 3, b = (i + 2) % 3, c = (i / 3 + 1) % 3, d = (i / 3 + 2) % 3;
    adjugate[i / 3][i % 3] = m[a][c] * m[b][d] - m[a][d] * m[b][c];
  }
  const double determinant = (m * Channels{adjugate[0][0], adjugate[1][0], adjugate[2][0]})[0];
  const Channels scaled = adjugate * v;
  return {scaled[0] / determinant, scaled[1] / determinant, scaled[2] / determinant};
}

Channels each(const Channels& v, double (*function)(double)) {
  return {function(v[0]), function(v[1]), function(v[2])};
}

/// From a stored value to light: a straight line up to `knee`, and then a power. It is mirrored below 0.
struct Curve {
  double gamma, offset, slope, knee;

  Channels decode(Channels v) const {
    for (double& x : v)
      x = std::abs(x) <= knee ? x / slope : std::copysign(math::pow((std::abs(x) + offset) / (1 + offset), gamma), x);
    return v;
  }
  Channels encode(Channels v) const {
    for (double& x : v)
      x = std::abs(x) * slope <= knee ? x * slope
                                      : std::copysign((1 + offset) * math::pow(std::abs(x), 1 / gamma) - offset, x);
    return v;
  }
};
constexpr Curve srgbCurve{2.4, 0.055, 12.92, 0.04045};
constexpr Curve straight{1, 0, 1, std::numeric_limits<double>::infinity()};
constexpr Curve adobeCurve{563.0 / 256, 0, 1, 0};
constexpr Curve proPhotoCurve{1.8, 0, 16, 1.0 / 32};
constexpr Curve rec2020Curve{1 / 0.45, 0.09929683, 4.5, 0.08124286};

// To XYZ with a D65 white.
constexpr Matrix srgbPrimaries{
    {{0.41239080, 0.35758434, 0.18048079}, {0.21263901, 0.71516868, 0.07219232}, {0.01933082, 0.11919478, 0.95053215}}};
constexpr Matrix p3Primaries{
    {{0.48657095, 0.26566769, 0.19821729}, {0.22897456, 0.69173852, 0.07928691}, {0, 0.04511338, 1.04394437}}};
constexpr Matrix adobePrimaries{
    {{0.57666904, 0.18555824, 0.18822865}, {0.29734498, 0.62736357, 0.07529146}, {0.02703136, 0.07068885, 0.99133754}}};
constexpr Matrix rec2020Primaries{
    {{0.63695805, 0.14461690, 0.16888098}, {0.26270021, 0.67799807, 0.05930172}, {0, 0.02807269, 1.06098506}}};
constexpr Matrix proPhotoPrimaries{{{0.75559074, 0.11271984, 0.08214534},
                                    {0.26832184, 0.71511526, 0.01656290},
                                    {0.00391597, -0.01293344, 1.09807522}}};
constexpr Matrix d65White{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr Matrix d50White{{{0.95547342, -0.02309845, 0.06325924},
                           {-0.02836971, 1.00999540, 0.02104144},
                           {0.01231401, -0.02050765, 1.33036593}}};

Channels rgbToSrgb(const Matrix& primaries, const Curve& curve, const Channels& v) {
  return srgbCurve.encode(solve(srgbPrimaries, primaries * curve.decode(v)));
}
Channels srgbToRgb(const Matrix& primaries, const Curve& curve, const Channels& v) {
  return curve.encode(solve(primaries, srgbPrimaries * srgbCurve.decode(v)));
}

template <const Matrix& Primaries, const Curve& Transfer>
constexpr ColorSpace rgbSpace(std::string_view name, std::string_view axes = "rgb") {
  return {name, axes, [](const Channels& v) { return rgbToSrgb(Primaries, Transfer, v); },
          [](const Channels& v) { return srgbToRgb(Primaries, Transfer, v); }};
}

constexpr Channels labWhite{0.96429568, 1, 0.82510460};
double cube(double x) { return x * x * x; }
double cubeRoot(double x) { return std::copysign(math::pow(std::abs(x), 1.0 / 3), x); }

Channels fromLab(const Channels& lab) {
  const double y = (lab[0] + 16) / 116;
  const Channels relative = each({y + lab[1] / 500, y, y - lab[2] / 200},
                                 [](double f) { return f > 6.0 / 29 ? cube(f) : (116 * f - 16) * 27 / 24389; });
  return rgbToSrgb(d50White, straight, {relative[0] * labWhite[0], relative[1], relative[2] * labWhite[2]});
}

Channels toLab(const Channels& rgb) {
  const Channels xyz = srgbToRgb(d50White, straight, rgb);
  const Channels f = each({xyz[0] / labWhite[0], xyz[1], xyz[2] / labWhite[2]},
                          [](double x) { return x > 216.0 / 24389 ? cubeRoot(x) : (x * 24389 / 27 + 16) / 116; });
  return {116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])};
}

constexpr Matrix oklabToCones{
    {{1, 0.39633778, 0.21580376}, {1, -0.10556135, -0.06385417}, {1, -0.08948418, -1.29148555}}};
constexpr Matrix conesToLinear{{{4.07674166, -3.30771159, 0.23096993},
                                {-1.26843800, 2.60975740, -0.34131940},
                                {-0.00419609, -0.70341861, 1.70761470}}};

Channels fromOklab(const Channels& lab) { return srgbCurve.encode(conesToLinear * each(oklabToCones * lab, cube)); }
Channels toOklab(const Channels& rgb) {
  return solve(oklabToCones, each(solve(conesToLinear, srgbCurve.decode(rgb)), cubeRoot));
}

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();

Channels unpolar(const Channels& lch) {
  const Vec2 ab = fromPolar(std::fmod(lch[2], 360) * (pi / 180), std::max(lch[1], 0.0));
  return {lch[0], ab.x, ab.y};
}

Channels polar(const Channels& lab) {
  constexpr double leastChroma = 0.02;  // Chromium takes less for grey.
  const double chroma = math::hypot(lab[1], lab[2]);
  return {lab[0], chroma,
          chroma < leastChroma ? noValue : std::fmod(math::atan2(lab[2], lab[1]) * (180 / pi) + 360, 360)};
}

Channels fromHwb(const Channels& hwb) {
  const double white = std::max(hwb[1], 0.0) / 100;
  const double covered = white + std::max(hwb[2], 0.0) / 100;
  Channels rgb = hslToRgb(hwb[0], 1, 0.5);
  for (double& pure : rgb) pure = covered >= 1 ? white / covered : pure * (1 - covered) + white;
  return rgb;
}

Channels toHwb(const Channels& rgb) {
  const auto [least, most] = std::minmax({rgb[0], rgb[1], rgb[2]});
  const int top = most == rgb[0] ? 0 : most == rgb[1] ? 1 : 2;
  const double sixths = 2 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / (most - least);
  return {most - least < 1e-5 ? noValue : std::fmod(60 * sixths + 360, 360), 100 * least, 100 - 100 * most};
}

Channels toHsl(const Channels& rgb) {
  const auto [hue, white, black] = toHwb(rgb);
  const double lightness = (white + 100 - black) / 2;
  const double room = std::min(lightness, 100 - lightness);
  return {hue, room > 1e-3 ? 100 * (lightness - white) / room : 0, lightness};
}

constexpr auto unchanged = [](const Channels& v) { return v; };

constexpr ColorSpace spaces[] = {
    {"rgb",
     "rgb",
     [](const Channels& v) { return each(v, [](double x) { return x / 255; }); },
     [](const Channels& v) { return each(v, [](double x) { return x * 255; }); },
     {255, 255, 255}},
    {"hsl", "hsl", [](const Channels& v) { return hslToRgb(v[0], v[1] / 100, v[2] / 100); }, toHsl, {0, 100, 100}},
    {"hwb", "hwb", fromHwb, toHwb, {0, 100, 100}},
    {"lab", "lab", fromLab, toLab, {100, 125, 125}},
    {"lch",
     "lch",
     [](const Channels& v) { return fromLab(unpolar(v)); },
     [](const Channels& v) { return polar(toLab(v)); },
     {100, 150, 0}},
    {"oklab", "lab", fromOklab, toOklab, {1, 0.4, 0.4}},
    {"oklch",
     "lch",
     [](const Channels& v) { return fromOklab(unpolar(v)); },
     [](const Channels& v) { return polar(toOklab(v)); },
     {1, 0.4, 0}},
    {"srgb", "rgb", unchanged, unchanged},
    rgbSpace<srgbPrimaries, straight>("srgb-linear"),
    rgbSpace<p3Primaries, srgbCurve>("display-p3"),
    rgbSpace<p3Primaries, straight>("display-p3-linear"),
    rgbSpace<adobePrimaries, adobeCurve>("a98-rgb"),
    rgbSpace<proPhotoPrimaries, proPhotoCurve>("prophoto-rgb"),
    rgbSpace<rec2020Primaries, rec2020Curve>("rec2020"),
    rgbSpace<d65White, straight>("xyz", "xyz"),
    rgbSpace<d65White, straight>("xyz-d65", "xyz"),
    rgbSpace<d50White, straight>("xyz-d50", "xyz"),
};

double orZero(double value) { return std::isnan(value) ? 0 : value; }

/// Axes of one kind have one letter: red and x, saturation and chroma, and so on.
char kindOfAxis(const ColorSpace& space, int axis) {
  if (space.axes == "rgb" || space.axes == "xyz") return "xyz"[axis];
  if (space.axes == "hwb") return "hwk"[axis];
  return space.axes[axis] == 's' ? 'c' : space.axes[axis];
}

}  // namespace

const ColorSpace* findColorSpace(std::string_view name) {
  for (const ColorSpace& space : spaces) {
    if (matches(name, space.name)) return &space;
  }
  return nullptr;
}

ExactColor ExactColor::of(Color color) {
  return {spaces, {1.0 * color.r, 1.0 * color.g, 1.0 * color.b}, color.a / 255.0};
}

ExactColor ExactColor::in(const ColorSpace& other) const {
  if (&other == space) return *this;
  ExactColor converted{&other, other.fromSrgb(space->toSrgb(each(coordinates, orZero))), alpha};
  for (int i = 0; i < 9; ++i) {
    if (std::isnan(coordinates[i / 3]) && kindOfAxis(*space, i / 3) == kindOfAxis(other, i % 3))
      converted.coordinates[i % 3] = noValue;
  }
  return converted;
}

Color ExactColor::rounded() const { return toColor(space->toSrgb(each(coordinates, orZero)), alpha); }

}  // namespace gesso::css
