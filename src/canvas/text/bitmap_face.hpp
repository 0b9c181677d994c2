#pragma once

#include <gesso/canvas/image/image.hpp>
#include <gesso/canvas/text/font.hpp>

#include <unordered_map>

namespace gesso::text {

/// In the font's own pixels.
struct BitmapGlyph {
  Image image{};  ///< Empty for a space. The fill colour multiplies it.
  int left = 0;   ///< From the pen.
  int top = 0;    ///< Down from the baseline.
  int advance = 0;
};

/// A bitmap font, whatever file it came from.
struct BitmapFace {
  /// The glyph that stands for all that the font lacks. Most fonts have none.
  static constexpr char32_t missing = 0xffffffff;
  static std::uint64_t pairOf(char32_t first, char32_t second) { return std::uint64_t{first} << 32 | second; }

  std::string family{};      ///< Its own.
  std::uint64_t digest = 0;  ///< Of all that it was made from.
  int size = 1;
  int ascent = 0;
  int descent = 0;
  bool soft = false;  ///< Whether any of its pixels is translucent.
  std::unordered_map<char32_t, BitmapGlyph> glyphs{};
  std::unordered_map<std::uint64_t, int> kerning{};

  const BitmapGlyph* find(char32_t character) const {
    const auto found = glyphs.find(character);
    return found == glyphs.end() ? nullptr : &found->second;
  }
};

// Safe on any thread.

/// Keeps it for as long as the program runs, and makes it known as the origin's family.
Font addBitmapFont(const detail::FontOrigin& origin, BitmapFace&& face);
/// Null unless the family is a bitmap font.
const BitmapFace* findBitmapFace(std::string_view family);
/// Changes whenever what that gives may have.
std::uint32_t familiesVersion();

}  // namespace gesso::text
