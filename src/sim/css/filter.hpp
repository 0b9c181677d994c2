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
  Sepia,
  // gesso's own
  Bloom,
  ColorMatrix,
  Fill,
  Outline,
  Palette
};

struct FilterFunction {
  FilterKind kind = FilterKind::Blur;
  /// A standard deviation or an outline's width in pixels, a hue's turn in radians, or else a ratio, clamped as CSS
  /// says.
  double amount = 0;
  Vec2 offset{};  ///< Of a drop shadow.
  Color color{};  ///< Of a drop shadow, a fill or an outline.
  /// A matrix's 20, row by row; a bloom's threshold and strength; or a palette's colours, as channels from 0 to 1.
  std::vector<double> numbers{};

  /// Whether a pixel's result depends on other pixels.
  bool spreads() const {
    using enum FilterKind;
    return kind == Blur || kind == DropShadow || kind == Bloom || kind == Outline;
  }
};

/// Reads the value of a canvas's `filter`. "none" gives no functions. An invalid value gives nothing, and so does one
/// with more than 64 functions, more than 12 that spread, or a palette of more than 256 pairs.
std::optional<std::vector<FilterFunction>> parseFilter(std::string_view css);

}  // namespace gesso::css
