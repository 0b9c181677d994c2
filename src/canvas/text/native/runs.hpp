#pragma once

#include "canvas/text/native/font_library.hpp"

namespace gesso::text {

/// A stretch of characters that one call to the shaper can take.
struct Run {
  std::size_t start = 0;
  std::size_t end = 0;
  const Face* face = nullptr;
  hb_script_t script = HB_SCRIPT_COMMON;
  int bidiLevel = 0;        ///< Odd for right to left.
  bool shrunkCaps = false;  ///< Small capitals that the face lacks, so its capitals are drawn smaller.
};

/// Splits a line by direction, script and face, and gives the runs from left to right. Letters of runs with
/// `shrunkCaps` are turned into capitals. Empty if there are no fonts.
void splitIntoRuns(std::u32string& text, const Style& style, std::vector<Run>& runs);

}  // namespace gesso::text
