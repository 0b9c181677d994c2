#pragma once

// What a BMFont file says, in any of its three forms. The names are those of AngelCode's "File format".

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace gesso::bitmap_font {

inline constexpr std::size_t maxDescriptorBytes = 16 << 20;
inline constexpr std::size_t maxGlyphs = 65536;

struct Descriptor {
  /// What a channel of the pages holds.
  enum Holds { Glyph, Outline, GlyphAndOutline, Zero, One };

  struct Char {
    char32_t id = 0;
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    int xoffset = 0;
    int yoffset = 0;
    int xadvance = 0;
    int page = 0;
    int chnl = 0;  ///< 1 is blue, 2 green, 4 red and 8 alpha.
  };
  struct Kerning {
    char32_t first = 0;
    char32_t second = 0;
    int amount = 0;
  };

  std::string face;
  int size = 0;         ///< Negative if it is the height of the em, and not of the line.
  std::string charset;  ///< Empty for Unicode.
  int outline = 0;
  int lineHeight = -1;
  int base = 0;
  int scaleW = 0;  ///< The size of a page; 0 if it is not given.
  int scaleH = 0;
  int count = 0;  ///< How many characters it claims.
  bool packed = false;
  int alphaChnl = Glyph;
  std::map<int, std::string> pages;
  std::vector<Char> chars;
  std::vector<Kerning> kernings;
};

/// An error gives the place and the cause, but not the file.
Result<Descriptor> readDescriptor(std::span<const std::uint8_t> bytes);

}  // namespace gesso::bitmap_font
