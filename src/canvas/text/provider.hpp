#pragma once

// What the portable part of this module needs from whatever provides fonts. That also defines `shape`, `glyphOutline`
// and `glyphPicture`.

#include <gesso/canvas/text/font.hpp>

#include "canvas/text/font_style.hpp"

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

struct OpenedFont {
  int number = 0;
  std::string family{};  ///< Its own; empty if it has none in English.
  bool regular = false;  ///< Neither bold, light, slanted, narrow nor wide.
};
/// Keeps one font of a file for as long as the program runs. An error gives only the cause. Calls come one at a time.
Result<OpenedFont> openFont(std::span<const std::uint8_t> bytes, int index);
/// Makes it known to every canvas as a member of `family`. It wins over earlier members with the same traits.
void nameFont(int number, std::string_view family);

}  // namespace gesso::text
