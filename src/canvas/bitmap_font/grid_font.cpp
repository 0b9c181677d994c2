// An image of letters in equal cells, as a face.

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <bit>
#include <map>

#include "canvas/bitmap_font/descriptor.hpp"
#include "canvas/bitmap_font/faces.hpp"
#include "canvas/bitmap_font/pages.hpp"
#include "sim/core/utf8.hpp"
#include "system/file.hpp"

namespace gesso::bitmap_font {
namespace {

ImageData withoutBackground(ImageData page) {
  if (!allPixels(page, [](Color c) { return c.a == 255; })) return page;
  std::map<std::uint32_t, int> counts;
  for (int y = 0; y < page.height(); ++y) {
    for (int x = 0; x < page.width(); ++x) ++counts[std::bit_cast<std::uint32_t>(page.pixel(x, y))];
  }
  const auto commonest = std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
  const auto background = std::bit_cast<Color>(commonest->first);
  return recolored(std::move(page), [&](Color c) { return c == background ? Color(0, 0, 0, 0) : c; });
}

std::optional<std::string> flawIn(const GridFontOptions& grid) {
  const auto isWithin = [](int length, int least, int most) { return length >= least && length <= most; };
  if (!isWithin(grid.cellWidth, 1, maxImageSide) || !isWithin(grid.cellHeight, 1, maxImageSide))
    return "cellWidth and cellHeight must be from 1 to 32,767";
  if (!isWithin(grid.margin, 0, maxImageSide) || !isWithin(grid.spacing, 0, maxImageSide))
    return "margin and spacing must be from 0 to 32,767";
  if (!isWithin(grid.descent, 0, grid.cellHeight)) return "descent must be from 0 to cellHeight";
  if (!isUtf8(grid.characters)) return "characters must be UTF-8";
  return std::nullopt;
}

/// One for each cell; 0 for a cell that is skipped.
std::u32string charactersOf(const GridFontOptions& grid, std::size_t columns, std::size_t rows) {
  std::u32string cells;
  if (grid.characters.empty()) {
    for (char32_t character = ' '; character <= '~' && cells.size() < columns * rows; ++character) cells += character;
  }
  std::size_t rowStart = 0;
  for (std::size_t position = 0; position < grid.characters.size() && cells.size() <= maxGlyphs;) {
    const char32_t character = decodeUtf8(grid.characters, position);
    if (character == '\r') continue;
    if (character != '\n') {
      cells += character;
      continue;
    }
    rowStart = std::max(rowStart + columns, (cells.size() + columns - 1) / columns * columns);
    cells.resize(rowStart);
  }
  return cells.substr(0, cells.find_last_not_of(char32_t{0}) + 1);
}

bool hasInkBeyond(const ImageData& page, int right, int bottom) {
  for (int y = 0; y < page.height(); ++y) {
    for (int x = y < bottom ? right : 0; x < page.width(); ++x) {
      if (page.pixel(x, y).a > 0) return true;
    }
  }
  return false;
}

}  // namespace

Result<text::BitmapFace> readGridFont(const std::string& path, const GridFontOptions& grid) {
  if (const std::optional<std::string> flaw = flawIn(grid)) return Error{path + ": " + *flaw};
  FaceBuilder builder(path);
  const int layout[] = {grid.cellWidth, grid.cellHeight, grid.descent, grid.proportional, grid.margin, grid.spacing};
  builder.note({reinterpret_cast<const std::uint8_t*>(layout), sizeof layout});
  builder.note(os::asBytes(grid.characters));
  Result<ImageData> read = builder.readPage(path);
  if (!read) return read.error();
  const ImageData page = tintable(withoutBackground(*std::move(read)));

  const int columns = (page.width() - grid.margin + grid.spacing) / (grid.cellWidth + grid.spacing);
  const int rows = (page.height() - grid.margin + grid.spacing) / (grid.cellHeight + grid.spacing);
  const std::string cells = " cells of " + std::to_string(grid.cellWidth) + " x " + std::to_string(grid.cellHeight);
  if (columns <= 0 || rows <= 0) return Error{path + ": is too small for" + cells};
  const std::u32string characters = charactersOf(grid, columns, rows);
  if (characters.size() > maxGlyphs) return Error{path + ": is over the limit of 65,536 characters"};
  if (std::ssize(characters) > std::int64_t{columns} * rows) {
    return Error{path + ": has " + std::to_string(columns * rows) + cells + ", but its characters need " +
                 std::to_string(characters.size())};
  }
  // The margin and the spacing may hold the lines of a grid.
  if (hasInkBeyond(page, 2 * grid.margin + columns * (grid.cellWidth + grid.spacing),
                   2 * grid.margin + rows * (grid.cellHeight + grid.spacing))) {
    warnOnce(path + ": has ink beyond its last whole" + cells + "; check their size, the margin and the spacing");
  }

  text::BitmapFace& face = builder.face;
  face.size = grid.cellHeight;
  face.ascent = grid.cellHeight - grid.descent;
  face.descent = grid.descent;
  const int blankAdvance = grid.proportional ? (grid.cellWidth + 1) / 2 : grid.cellWidth;
  for (int index = 0; index < std::ssize(characters); ++index) {
    if (characters[index] == 0 || face.find(characters[index])) continue;
    const int left = grid.margin + index % columns * (grid.cellWidth + grid.spacing);
    const int top = grid.margin + index / columns * (grid.cellHeight + grid.spacing);
    text::BitmapGlyph glyph{.top = -face.ascent, .advance = blankAdvance};
    const Result<void> cut = builder.cutGlyph(glyph, page, {left, top, left + grid.cellWidth, top + grid.cellHeight});
    if (!cut) return cut.error();
    if (grid.proportional && !glyph.image.empty()) {
      glyph.left = 0;
      glyph.advance = glyph.image.width() + 1;
    }
    face.glyphs[characters[index]] = std::move(glyph);
  }
  face.glyphs.try_emplace(U' ', text::BitmapGlyph{.advance = blankAdvance});
  return std::move(builder).finish();
}

}  // namespace gesso::bitmap_font
