#pragma once

// The seam between the canvas and whatever provides fonts. Everything here is safe on any thread.

#include <gesso/canvas/image/image.hpp>
#include <gesso/canvas/text/text_style.hpp>
#include <gesso/sim/math/rect.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "canvas/path/path.hpp"

namespace gesso::text {

/// One typeface, with any synthetic bold or slant. Faces live as long as the program, so an address identifies one.
class Face;

/// A parsed CSS font string.
struct FontStyle;

/// Null if `css` is not a valid font. A repeated string costs one hash lookup, and no font file is opened.
std::shared_ptr<const FontStyle> parseFont(std::string_view css);
/// The string as a browser's `font` getter gives it.
std::string serialize(const FontStyle& font);
double sizeOf(const FontStyle& font);
FontStretch stretchOf(const FontStyle& font);
FontVariantCaps capsOf(const FontStyle& font);

/// The value of `letterSpacing` or `wordSpacing`.
struct Spacing {
  double value = 0;
  std::string_view unit = "px";  ///< Views a constant.

  /// Nothing if `css` is not a CSS length.
  static std::optional<Spacing> parse(std::string_view css);
  std::string toString() const;
};

/// A copy of a BCP 47 tag that lasts as long as the program. Null if it is none, or past the limits.
const std::string* keepLanguage(std::string_view tag);

/// The text attributes of a canvas.
struct Style {
  std::shared_ptr<const FontStyle> font;  ///< Null means the default, "10px sans-serif".
  Spacing letterSpacing;
  Spacing wordSpacing;
  TextAlign align = TextAlign::Start;
  TextBaseline baseline = TextBaseline::Alphabetic;
  TextDirection direction = TextDirection::Inherit;
  FontKerning kerning = FontKerning::Auto;
  FontStretch stretch = FontStretch::Normal;
  FontVariantCaps caps = FontVariantCaps::Normal;
  TextRendering rendering = TextRendering::Auto;
  const std::string* language = nullptr;  ///< Null for the system's.

  std::string_view languageTag() const { return language ? std::string_view(*language) : std::string_view(); }
};

struct Glyph {
  const Face* face = nullptr;
  std::uint32_t id = 0;
  float size = 0;        ///< Pixels per em.
  float x = 0;           ///< From the left end of the line.
  float y = 0;           ///< Down from the alphabetic baseline.
  bool colored = false;  ///< It is a picture, and not `glyphOutline`.
  bool wide = false;     ///< It stands for a whole stretch of text, and so may reach any distance from its origin.
};

struct Line {
  std::vector<Glyph> glyphs;
  double width = 0;
};

/// Shapes UTF-8 as one line. Lines are cached: a repeated call allocates nothing.
std::shared_ptr<const Line> shape(std::string_view utf8, const Style& style);

/// Where the left end of the alphabetic baseline lies, from the point passed to `fillText`, for a line `width` wide.
Vec2 lineOrigin(double width, const Style& style);

TextMetrics measure(std::string_view utf8, const Style& style);

/// The width of `measure` alone.
double advanceOf(std::string_view utf8, const Style& style);

/// A character that takes more room than its font gives it, or less.
struct Widening {
  std::size_t offset = 0;
  double by = 0;
};

/// Splits `utf8` into lines no wider than `width`, by Unicode's line breaking rules. The results view `utf8`.
/// `widenings` are in the order of the text.
std::vector<std::string_view> wrap(std::string_view utf8, double width, const Style& style,
                                   std::span<const Widening> widenings = {});

/// In ems, with y down and the origin on the baseline, for the non-zero rule. Never null; cached.
std::shared_ptr<const Path> glyphOutline(const Face& face, std::uint32_t id);

struct GlyphPicture {
  Image image;      ///< Empty if the glyph has none.
  Transform toEms;  ///< From its pixels to the units of `glyphOutline`.
};
/// Of a glyph that its font keeps as pixels.
GlyphPicture glyphPicture(const Face& face, std::uint32_t id);

}  // namespace gesso::text
