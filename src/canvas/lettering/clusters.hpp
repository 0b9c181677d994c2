#pragma once

// A line of text, taken apart. Each provider of fonts has its own way to do that.

#include <gesso/canvas/text/text_shapes.hpp>

#include "canvas/text/text.hpp"

namespace gesso::lettering {

/// In pixels from the left end of the line's alphabetic baseline.
struct Cluster {
  std::size_t start = 0;  ///< In bytes.
  std::size_t end = 0;
  double left = 0;
  double right = 0;
  Path2D outline{};
  std::vector<TextPicture> pictures{};

  /// Adds one that is `shift` further right than it says. `scale` is how large a picture is likely to be shown.
  void add(const text::Glyph& glyph, double shift, double scale);
};

/// As it is drawn: valid UTF-8, with spaces for tabs and line ends.
std::string asOneLine(std::string_view utf8);

/// Whether a cluster is a space of any width.
bool isSpace(std::string_view cluster);

/// In reading order. Spaces may be left out. `utf8` is valid, within the limit on a line, and has no tab or line end.
std::vector<Cluster> clustersOf(std::string_view utf8, const text::Style& style, double scale);

}  // namespace gesso::lettering
