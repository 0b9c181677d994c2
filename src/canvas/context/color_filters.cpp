#include "canvas/context/color_filters.hpp"

#include <algorithm>

namespace gesso {
namespace {

using Mixing = std::array<std::array<double, 3>, 3>;

constexpr Mixing unchanged{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr Mixing grey{{{0.2126, 0.7152, 0.0722}, {0.2126, 0.7152, 0.0722}, {0.2126, 0.7152, 0.0722}}};
constexpr Mixing sepia{{{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}}};
constexpr Mixing quarterTurnOfHue{{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}};

/// `own` parts of each channel, plus `share` parts of `mixing`, plus `offset`.
ColorMatrix combine(double own, const Mixing& mixing, double share, double offset = 0) {
  ColorMatrix matrix{};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column)
      matrix[4 * row + column] = own * unchanged[row][column] + share * mixing[row][column];
    matrix[16 + row] = offset;
  }
  matrix[15] = 1;
  return matrix;
}

ColorMatrix hueRotation(double angle) {
  const Vec2 turn = fromPolar(angle);
  ColorMatrix matrix = combine(turn.x, grey, 1 - turn.x);
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column)
      matrix[4 * row + column] += turn.y * quarterTurnOfHue[row][column];
  }
  return matrix;
}

ColorMatrix filling(Color color, double amount) {
  const double share = amount * color.a / 255;
  ColorMatrix matrix = combine(1 - share, unchanged, 0);
  matrix[16] = share * color.r / 255;
  matrix[17] = share * color.g / 255;
  matrix[18] = share * color.b / 255;
  return matrix;
}

/// From rows of five, as SVG's feColorMatrix has them.
ColorMatrix fromRows(const std::vector<double>& numbers) {
  ColorMatrix matrix{};
  for (std::size_t i = 0; i < matrix.size(); ++i)
    matrix[i % 5 == 4 ? 16 + i / 5 : i / 5 * 4 + i % 5] = std::clamp(numbers[i], -1e6, 1e6);
  return matrix;
}

}  // namespace

ColorMatrix colorMatrixOf(const css::FilterFunction& function) {
  const double amount = std::clamp(function.amount, -1e6, 1e6);
  switch (function.kind) {
    case css::FilterKind::Brightness: return combine(amount, unchanged, 0);
    case css::FilterKind::Contrast: return combine(amount, unchanged, 0, (1 - amount) / 2);
    case css::FilterKind::Invert: return combine(1 - 2 * amount, unchanged, 0, amount);
    case css::FilterKind::Grayscale: return combine(1 - amount, grey, amount);
    case css::FilterKind::Saturate: return combine(amount, grey, 1 - amount);
    case css::FilterKind::Sepia: return combine(1 - amount, sepia, amount);
    case css::FilterKind::HueRotate: return hueRotation(amount);
    case css::FilterKind::Fill: return filling(function.color, amount);
    case css::FilterKind::ColorMatrix: return fromRows(function.numbers);
    default: break;
  }
  ColorMatrix opacity = combine(1, unchanged, 0);
  opacity[15] = amount;
  return opacity;
}

}  // namespace gesso
