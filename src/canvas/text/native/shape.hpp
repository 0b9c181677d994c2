#pragma once

#include "canvas/text/text.hpp"

namespace gesso::text {

/// What a glyph stands for, and the room that it takes.
struct GlyphSource {
  std::size_t offset = 0;  ///< Of the first byte of its cluster.
  double left = 0;
  double right = 0;
};

/// As `shape`, but not cached, and with a source for each glyph.
Line shapeWithSources(std::string_view utf8, const Style& style, std::vector<GlyphSource>& sources);

}  // namespace gesso::text
