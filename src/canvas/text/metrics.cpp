#include <algorithm>
#include <cmath>
#include <limits>

#include "canvas/text/pixel_setter.hpp"
#include "canvas/text/provider.hpp"

namespace gesso::text {
namespace {

/// The first font's vertical metrics in pixels, from the alphabetic baseline, with descents positive.
struct Heights {
  double ascent = 0;
  double descent = 0;
  double emAscent = 0;
  double emDescent = 0;

  explicit Heights(const Style& style) {
    const PixelSetter* const pixels = pixelSetterFor(style);
    if (const std::optional<PixelSetter::Heights> own = pixels ? pixels->heightsOf(style) : std::nullopt) {
      ascent = emAscent = own->ascent;
      descent = emDescent = own->descent;
      return;
    }
    const FaceMetrics metrics = metricsOf(style);
    const double size = fontOf(style).size;
    // Whole pixels, as in Chromium, which takes one from the ascent rather than cut off descenders.
    descent = std::ceil(metrics.descent * size);
    ascent = std::max(0.0, std::round(metrics.ascent * size) + std::round(metrics.descent * size) - descent);
    // It leaves tiny fonts alone, which are meant to be scaled up.
    if (metrics.ascent * size < 3) ascent = metrics.ascent * size, descent = metrics.descent * size;
    emAscent = metrics.emAscent * size;
    emDescent = size - emAscent;
  }

  /// How far `baseline` is above the alphabetic one.
  double of(TextBaseline baseline) const {
    constexpr double hangingShareOfAscent = 0.8;
    switch (baseline) {
      case TextBaseline::Top: return emAscent;
      case TextBaseline::Hanging: return ascent * hangingShareOfAscent;
      case TextBaseline::Middle: return (emAscent - emDescent) / 2;
      case TextBaseline::Ideographic: return -descent;
      case TextBaseline::Bottom: return -emDescent;
      case TextBaseline::Alphabetic: break;
    }
    return 0;
  }
};

/// How much of the line lies left of the anchor.
double shareOnTheLeft(const Style& style) {
  const bool rightToLeft = style.direction == TextDirection::Rtl;
  switch (style.align) {
    case TextAlign::Start: return rightToLeft ? 1 : 0;
    case TextAlign::End: return rightToLeft ? 0 : 1;
    case TextAlign::Right: return 1;
    case TextAlign::Center: return 0.5;
    case TextAlign::Left: break;
  }
  return 0;
}

Rect inkBounds(const Line& line) {
  constexpr double far = std::numeric_limits<double>::max();
  Vec2 least{far, far};
  Vec2 most{-far, -far};
  for (const Glyph& glyph : line.glyphs) {
    const Rect box = glyphBounds(*glyph.face, glyph.id);
    if (box.width == 0) continue;
    least = {std::min(least.x, glyph.x + box.x * glyph.size), std::min(least.y, glyph.y + box.y * glyph.size)};
    most = {std::max(most.x, glyph.x + box.right() * glyph.size),
            std::max(most.y, glyph.y + box.bottom() * glyph.size)};
  }
  return least.x == far ? Rect{} : Rect{least.x, least.y, most.x - least.x, most.y - least.y};
}

Extent extentOf(std::string_view utf8, const Style& style) {
  if (const PixelSetter* const pixels = pixelSetterFor(style)) return pixels->extentOf(utf8, style);
  const std::shared_ptr<const Line> line = shape(utf8, style);
  return {line->width, inkBounds(*line)};
}

}  // namespace

double advanceOf(std::string_view utf8, const Style& style) {
  const PixelSetter* const pixels = pixelSetterFor(style);
  return pixels ? pixels->extentOf(utf8, style).width : shape(utf8, style)->width;
}

Vec2 lineOrigin(double width, const Style& style) {
  const double down = style.baseline == TextBaseline::Alphabetic ? 0 : Heights(style).of(style.baseline);
  const Vec2 origin{-width * shareOnTheLeft(style), down};
  const PixelSetter* const pixels = pixelSetterFor(style);
  return pixels ? pixels->snapped(origin, style) : origin;
}

TextMetrics measure(std::string_view utf8, const Style& style) {
  const auto [width, ink] = extentOf(utf8, style);
  const Heights heights(style);
  const Vec2 origin = lineOrigin(width, style);
  const double left = -origin.x;
  const double down = origin.y;
  return {.width = width,
          .actualBoundingBoxLeft = left - ink.x,
          .actualBoundingBoxRight = ink.right() - left,
          .actualBoundingBoxAscent = 0 - ink.y - down,
          .actualBoundingBoxDescent = ink.bottom() + down,
          .fontBoundingBoxAscent = heights.ascent - down,
          .fontBoundingBoxDescent = heights.descent + down,
          .emHeightAscent = heights.emAscent - down,
          .emHeightDescent = heights.emDescent + down,
          .hangingBaseline = heights.of(TextBaseline::Hanging) - down,
          .alphabeticBaseline = 0 - down,
          .ideographicBaseline = heights.of(TextBaseline::Ideographic) - down};
}

}  // namespace gesso::text
