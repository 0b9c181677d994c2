#pragma once

// What the portable part of this module needs from whatever provides fonts. That also defines `shape`, `glyphOutline`
// and `glyphPicture`.

#include <gesso/text/font.hpp>

#include "text/font_style.hpp"

namespace gesso::text {

/// In ems. Descents are positive below the baseline.
struct FaceMetrics {
  double ascent = 0.8;
  double descent = 0.2;
  double emAscent = 0.8;  ///< How much of the em square is above the baseline.
};

/// Those of the style's first font.
FaceMetrics metricsOf(const Style& style);

/// What a glyph inks, in ems with y down. Empty for a space.
Rect glyphBounds(const Face& face, std::uint32_t id);

/// The end of a cluster, as a byte offset, and whether a line may or must end there.
struct Boundary {
  std::size_t offset = 0;
  bool canBreak = false;
  bool mustBreak = false;
};
std::vector<Boundary> findBoundaries(std::string_view utf8);

/// Makes a font file known to every canvas, and returns its family. An error gives only the cause.
Result<std::string> addFontFile(std::span<const std::uint8_t> bytes, const FontOptions& options);

}  // namespace gesso::text
