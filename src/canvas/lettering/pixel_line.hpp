#pragma once

// Setting a line in pixels: in a bitmap font, or in any other that is "pixelated".

#include "canvas/lettering/clusters.hpp"
#include "canvas/text/bitmap_face.hpp"

namespace gesso::lettering {

/// Lengths are from the left end of the line's alphabetic baseline.
struct PixelGlyph {
  std::size_t start = 0;  ///< The bytes of its cluster, which may have several glyphs.
  std::size_t end = 0;
  double left = 0;
  double right = 0;
  Image image{};
  Vec2 corner{};
  double pixel = 1;      ///< How large one of the image's pixels is.
  bool colored = false;  ///< An emoji, which the fill colour does not multiply.

  Transform placement() const { return {pixel, 0, 0, pixel, corner.x, corner.y}; }
};

struct PixelLine {
  std::vector<PixelGlyph> glyphs;  ///< In reading order.
  double width = 0;
};

/// Null unless the first of the style's families is a bitmap font.
const text::BitmapFace* bitmapFaceOf(const text::Style& style);

inline bool setsInPixels(const text::Style& style) {
  return style.rendering == TextRendering::Pixelated || bitmapFaceOf(style);
}

/// The nearest whole pixel, before the transform.
Vec2 snappedToPixels(Vec2 point, const text::Style& style);

/// For a style that `setsInPixels`.
PixelLine setInPixels(std::string_view utf8, const text::Style& style);

/// The shapes of the glyphs' pixels.
std::vector<Cluster> outlinesOf(const PixelLine& line);

}  // namespace gesso::lettering
