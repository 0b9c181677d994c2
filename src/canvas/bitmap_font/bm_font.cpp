// A BMFont file and its pages, as a face.

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <bit>
#include <tuple>

#include "canvas/bitmap_font/descriptor.hpp"
#include "canvas/bitmap_font/faces.hpp"
#include "canvas/bitmap_font/pages.hpp"
#include "canvas/encoding/json_tree.hpp"
#include "sim/core/utf8.hpp"
#include "system/folder.hpp"

namespace gesso::bitmap_font {
namespace {

/// What a pixel looks like whose letter is all in one channel. With an outline, the lower half of the values is the
/// outline's alpha, and the upper half the letter on top of it.
Color colorOfLevel(int level, const Descriptor& font) {
  const auto byte = [](int value) { return static_cast<std::uint8_t>(std::clamp(value, 0, 255)); };
  if (font.alphaChnl != Descriptor::GlyphAndOutline || font.outline <= 0) return {255, 255, 255, byte(level)};
  const std::uint8_t grey = byte(2 * level - 255);
  return {grey, grey, grey, level >= 127 ? std::uint8_t{255} : byte(2 * level)};
}

/// Which one channel holds a character, or 0.
int channelOf(const Descriptor::Char& letter, const Descriptor& font) {
  return font.packed && std::has_single_bit(static_cast<unsigned>(letter.chnl)) ? letter.chnl : 0;
}

/// Many tools copy BMFont's channel flags whatever their pages hold, so where the pixels can tell, they decide.
ImageData lettersIn(ImageData page, int channel, const Descriptor& font) {
  const auto from = [&](const auto& levelOf) {
    return recolored(std::move(page), [&](Color c) { return colorOfLevel(levelOf(c), font); });
  };
  if (channel != 0)
    return from([&](Color c) { return channel == 1 ? c.b : channel == 2 ? c.g : channel == 4 ? c.r : c.a; });

  const int firstAlpha = page.pixel(0, 0).a;
  if (allPixels(page, [&](Color c) { return c.a == firstAlpha; })) {
    // A channel that is set to zero or one holds no letters.
    for (std::uint8_t Color::* const each : {&Color::r, &Color::g, &Color::b}) {
      const bool varies = !allPixels(page, [&, first = page.pixel(0, 0)](Color c) { return c.*each == first.*each; });
      const bool holdsLevels = font.alphaChnl == Descriptor::Zero || font.alphaChnl == Descriptor::One ||
                               allPixels(page, [](Color c) { return c.r == c.g && c.g == c.b; });
      if (varies && holdsLevels) return from([&](Color c) { return c.*each; });
    }
  }
  if (font.alphaChnl == Descriptor::GlyphAndOutline && font.outline > 0) return from([](Color c) { return c.a; });
  return tintable(std::move(page));
}

/// Outside Unicode, BMFont numbers characters as a Windows code page does. "ANSI" is Latin-1 but for these.
char32_t unicodeOf(char32_t id, const Descriptor& font) {
  constexpr std::u32string_view from0x80 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  return font.charset == "ANSI" && id >= 0x80 && id < 0xa0 ? from0x80[id - 0x80] : id;
}

Result<ImageData> readNumberedPage(FaceBuilder& builder, const Descriptor& font, int number, const std::string& path) {
  const std::string place = path + ": page " + std::to_string(number);
  const auto named = font.pages.find(number);
  if (named == font.pages.end() || named->second.empty()) return Error{place + " has characters but names no file"};
  std::string link = named->second;
  std::ranges::replace(link, '\\', '/');
  // Some tools write the whole path that a page had on the machine that made it.
  if (link.starts_with('/') || link.find(':') == 1) link.erase(0, link.find_last_of("/:") + 1);
  Result<ImageData> page = builder.readPage(os::joinPath(os::folderOf(path), link));
  if (!page) return Error{place + ": " + page.error().message};
  const int scale = font.scaleW > 0 ? page->width() / font.scaleW : 0;
  if (scale > 1 && page->width() == scale * font.scaleW && page->height() == scale * font.scaleH) {
    warnOnce(place + " is " + std::to_string(scale) +
             " times the size that its characters were measured on; export both again");
  }
  return page;
}

Result<void> addChars(FaceBuilder& builder, Descriptor& font, const std::string& path) {
  // So that each page is in memory once, and alone.
  const auto sourceOf = [&](const Descriptor::Char& letter) { return std::pair(letter.page, channelOf(letter, font)); };
  std::ranges::stable_sort(font.chars, {}, sourceOf);
  std::optional<std::pair<int, int>> source;
  ImageData page;
  ImageData letters;
  for (const Descriptor::Char& letter : font.chars) {
    text::BitmapGlyph& glyph = builder.face.glyphs[unicodeOf(letter.id, font)];
    glyph = {.left = letter.xoffset, .top = letter.yoffset - font.base, .advance = letter.xadvance};
    const Box part{letter.x, letter.y, letter.x + letter.width, letter.y + letter.height};
    if (part.empty()) continue;
    if (!source || source->first != letter.page) {
      Result<ImageData> read = readNumberedPage(builder, font, letter.page, path);
      if (!read) return read.error();
      page = *std::move(read);
    }
    if (source != sourceOf(letter)) letters = lettersIn(page, channelOf(letter, font), font);
    source = sourceOf(letter);
    const Box inside = intersect(part, {0, 0, page.width(), page.height()});
    if (inside.empty() || inside.area() != part.area())
      warnOnce(path + ": has characters that reach out of page " + std::to_string(letter.page) + ", and are cut off");
    glyph.left += inside.left - part.left;
    glyph.top += inside.top - part.top;
    if (const Result<void> cut = builder.cutGlyph(glyph, letters, inside); !cut) return cut;
  }
  return {};
}

}  // namespace

Result<text::BitmapFace> readBmFont(std::span<const std::uint8_t> bytes, const std::string& path) {
  Result<Descriptor> read = readDescriptor(bytes);
  if (!read) return Error{path + ": " + read.error().message};
  Descriptor font = *std::move(read);
  const bool beyondAscii =
      std::ranges::any_of(font.chars, [](const auto& each) { return each.id >= 0x80 && each.id <= 0xff; });
  if (beyondAscii && !font.charset.empty() && font.charset != "ANSI")
    warnOnce(path + ": its character set " + inQuotes(font.charset) + " is read as Unicode; export it as Unicode");
  if (font.count > std::ssize(font.chars) + 1) {  // Some tools miscount by one.
    warnOnce(path + ": has " + std::to_string(font.chars.size()) + " of the " + std::to_string(font.count) +
             " characters that it counts, so it may be cut short");
  }

  FaceBuilder builder(path);
  builder.note(bytes);
  text::BitmapFace& face = builder.face;
  if (!font.face.empty() && font.face.size() <= 256 && isUtf8(font.face)) face.family = font.face;
  face.size = font.size == 0 ? font.lineHeight : std::abs(font.size);
  face.ascent = font.base;
  face.descent = font.lineHeight - font.base;
  for (const Descriptor::Kerning& pair : font.kernings)
    face.kerning[text::BitmapFace::pairOf(unicodeOf(pair.first, font), unicodeOf(pair.second, font))] = pair.amount;
  if (const Result<void> added = addChars(builder, font, path); !added) return added.error();
  return std::move(builder).finish();
}

}  // namespace gesso::bitmap_font
