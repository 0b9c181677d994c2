#pragma once

// The way to text that is made of pixels: bitmap fonts, and any font that is "pixelated". It is opened by the calls
// that ask for such text, so a program with none links none of it.

#include <atomic>

#include "canvas/text/text.hpp"

namespace gesso {
class Canvas;
}

namespace gesso::text {

struct Extent {
  double width = 0;
  Rect ink{};  ///< From the left end of the alphabetic baseline.
};

struct PixelSetter {
  struct Heights {
    double ascent = 0;
    double descent = 0;
  };

  bool (*takes)(const Style& style);
  /// Nothing unless the font is a bitmap.
  std::optional<Heights> (*heightsOf)(const Style& style);
  Extent (*extentOf)(std::string_view utf8, const Style& style);
  Vec2 (*snapped)(Vec2 point, const Style& style);
  void (*draw)(Canvas& canvas, std::string_view utf8, Vec2 at, double maxWidth, bool outlined);
};

inline std::atomic<const PixelSetter*> linkedPixelSetter;

/// Null for text that is drawn from outlines.
inline const PixelSetter* pixelSetterFor(const Style& style) {
  const PixelSetter* const setter = linkedPixelSetter;
  return setter && setter->takes(style) ? setter : nullptr;
}

}  // namespace gesso::text
