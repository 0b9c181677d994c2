#pragma once

// The colour spaces of CSS Color 4. They convert through sRGB, extended beyond 0 and 1.

#include "sim/css/scanner.hpp"
#include "sim/math/color_math.hpp"

namespace gesso::css {

struct ColorSpace {
  std::string_view name;
  /// A letter for each axis, as relative colours name them.
  std::string_view axes;
  Channels (*toSrgb)(const Channels&);
  Channels (*fromSrgb)(const Channels&);
  Channels hundredPercent{1, 1, 1};  ///< What 100% is worth on each axis; 0 for the hue.

  /// -1 if it has none.
  int hueAxis() const { return hundredPercent[0] == 0 ? 0 : hundredPercent[2] == 0 ? 2 : -1; }
  /// Whether it is written with its own name, and not within `color()`.
  bool isFunction() const { return hundredPercent[1] != 1; }
};

/// Null if there is none. "rgb" is sRGB from 0 to 255.
const ColorSpace* findColorSpace(std::string_view name);

/// A colour as it was written. NaN stands for `none`.
struct ExactColor {
  const ColorSpace* space = nullptr;
  Channels coordinates{};
  double alpha = 1;

  static ExactColor of(Color color);
  /// A grey has no hue.
  ExactColor in(const ColorSpace& other) const;
  /// Clipped to sRGB, as a browser's canvas clips it.
  Color rounded() const;
};

}  // namespace gesso::css
