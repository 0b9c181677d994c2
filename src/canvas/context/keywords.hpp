#pragma once

// The web's strings for the Canvas enums, in the order of their values.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace gesso {

template <typename... Words>
constexpr std::array<std::string_view, sizeof...(Words)> wordList(Words... words) {
  return {words...};
}

template <typename Enum>
inline constexpr auto keywords = nullptr;

template <>
inline constexpr auto keywords<CompositeOperation> =
    wordList("source-over", "lighter", "source-in", "source-out", "source-atop", "destination-over", "destination-in",
             "destination-out", "destination-atop", "copy", "xor", "clear", "multiply", "screen", "overlay", "darken",
             "lighten", "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", "hue",
             "saturation", "color", "luminosity");
template <>
inline constexpr auto keywords<FillRule> = wordList("nonzero", "evenodd");
template <>
inline constexpr auto keywords<LineCap> = wordList("butt", "round", "square");
template <>
inline constexpr auto keywords<LineJoin> = wordList("miter", "round", "bevel");
template <>
inline constexpr auto keywords<Repetition> = wordList("repeat", "repeat-x", "repeat-y", "no-repeat");
template <>
inline constexpr auto keywords<ImageSmoothingQuality> = wordList("low", "medium", "high");
template <>
inline constexpr auto keywords<TextAlign> = wordList("start", "end", "left", "right", "center");
template <>
inline constexpr auto keywords<TextBaseline> =
    wordList("alphabetic", "top", "hanging", "middle", "ideographic", "bottom");
template <>
inline constexpr auto keywords<TextDirection> = wordList("inherit", "ltr", "rtl");
template <>
inline constexpr auto keywords<FontKerning> = wordList("auto", "normal", "none");
template <>
inline constexpr auto keywords<FontStretch> =
    wordList("ultra-condensed", "extra-condensed", "condensed", "semi-condensed", "normal", "semi-expanded", "expanded",
             "extra-expanded", "ultra-expanded");
template <>
inline constexpr auto keywords<FontVariantCaps> =
    wordList("normal", "small-caps", "all-small-caps", "petite-caps", "all-petite-caps", "unicase", "titling-caps");
template <>
inline constexpr auto keywords<TextRendering> =
    wordList("auto", "optimizeSpeed", "optimizeLegibility", "geometricPrecision", "pixelated");

template <typename Enum>
constexpr std::string_view keywordOf(Enum value) {
  const auto index = static_cast<std::size_t>(value);
  GESSO_ASSERT(index < keywords<Enum>.size(), "an enum passed to the canvas holds none of its values");
  return keywords<Enum>[index];
}

/// Reports that `method` ignored the string `value`, which is not `expected`.
void warnOfBadString(const char* method, std::string_view value, std::string_view expected);

/// Warns if `word` is none of the enum's.
template <typename Enum>
std::optional<Enum> parseKeyword(const char* method, std::string_view word) {
  const auto found = std::ranges::find(keywords<Enum>, word);
  if (found != keywords<Enum>.end()) return static_cast<Enum>(found - keywords<Enum>.begin());
  std::string choices = "one of";
  for (const std::string_view choice : keywords<Enum>)
    choices.append(choice == keywords<Enum>.front() ? " " : ", ").append(choice);
  warnOfBadString(method, word, choices);
  return std::nullopt;
}

}  // namespace gesso
