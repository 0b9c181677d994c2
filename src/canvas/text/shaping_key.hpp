#pragma once

// What every provider of fonts does before it shapes a line.

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <bit>

#include "canvas/text/font_style.hpp"

namespace gesso::text {

inline std::string_view withinLineLimit(std::string_view utf8) {
  if (utf8.size() <= 65536) return utf8;
  warnOnce("a line of text is over the limit of 65,536 bytes, so it is left out");
  return {};
}

inline double spacingInPixels(const Spacing& spacing, const FontStyle& font) {
  // Far wider than any canvas, and small enough that positions stay finite as floats.
  constexpr double maxSpacing = 1e9;
  return spacing.value == 0 ? 0 : std::clamp(toPixels(spacing, font.size), -maxSpacing, maxSpacing);
}

/// All that shaping depends on, apart from the text.
struct ShapingKey {
  std::uint64_t font;
  std::uint64_t letterSpacing;
  std::uint64_t wordSpacing;
  std::uint64_t language;
  std::uint32_t libraryVersion;
  std::uint8_t direction;
  std::uint8_t kerning;
  std::uint8_t stretch;
  std::uint8_t caps;
};

inline ShapingKey shapingKey(const Style& style, std::uint32_t libraryVersion) {
  const FontStyle& font = fontOf(style);
  return {font.id,
          std::bit_cast<std::uint64_t>(spacingInPixels(style.letterSpacing, font)),
          std::bit_cast<std::uint64_t>(spacingInPixels(style.wordSpacing, font)),
          reinterpret_cast<std::uintptr_t>(style.language),
          libraryVersion,
          static_cast<std::uint8_t>(style.direction),
          static_cast<std::uint8_t>(style.kerning),
          static_cast<std::uint8_t>(style.stretch),
          static_cast<std::uint8_t>(style.caps)};
}

}  // namespace gesso::text
