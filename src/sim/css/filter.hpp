#pragma once

#include <gesso/sim/math/color.hpp>
#include <gesso/sim/math/vec2.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace gesso::css {

enum class FilterKind {
  Blur,
  Brightness,
  Contrast,
  DropShadow,
  Grayscale,
  HueRotate,
  Invert,
  Opacity,
  Saturate,
  Sepia
};

struct FilterFunction {
  FilterKind kind = FilterKind::Blur;
  /// A blur's or shadow's standard deviation in pixels, a hue's turn in radians, or else a ratio, clamped as CSS says.
  double amount = 0;
  Vec2 offset{};  ///< Of a drop shadow.
  Color color{};  ///< Of a drop shadow.
};

/// Reads the value of a canvas's `filter`. "none" gives no functions. An invalid value gives nothing, and so does one
/// with more than 64 functions, or more than 12 blurs and drop shadows.
std::optional<std::vector<FilterFunction>> parseFilter(std::string_view css);

}  // namespace gesso::css
