#include <gesso/canvas/bitmap_font/bitmap_font.hpp>

#include "canvas/bitmap_font/descriptor.hpp"
#include "canvas/bitmap_font/faces.hpp"
#include "canvas/lettering/pixel_art.hpp"
#include "canvas/lettering/pixel_text.hpp"
#include "canvas/text/font_origin.hpp"
#include "system/file.hpp"
#include "system/loaded_files.hpp"

namespace gesso {
namespace bitmap_font {
namespace {

using detail::FontOrigin;

Result<text::BitmapFace> readFace(const std::string& path, const std::optional<FontOrigin::Grid>& grid) {
  if (grid) {
    const auto& [width, height, descent, proportional, characters, margin, spacing] = *grid;
    return readGridFont(path, {"", width, height, descent, proportional, characters, margin, spacing});
  }
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(path, maxDescriptorBytes);
  if (!bytes) return bytes.error();
  return readBmFont(*bytes, path);
}

Font add(const std::string& path, FontOrigin origin, text::BitmapFace face) {
  if (origin.family.empty()) origin.family = face.family;
  origin.file = os::savedNameOf(path);
  origin.bitmap = true;
  lettering::linkPixelText();
  return text::addBitmapFont(origin, std::move(face));
}

Result<Font> load(std::string_view path, const FontOrigin& origin) {
  const std::string found = os::findGameFile(path);
  Result<text::BitmapFace> face = readFace(found, origin.grid);
  if (!face) return face.error();
  return add(found, origin, *std::move(face));
}

Result<Font> restore(const std::string& path, const FontOrigin& origin, detail::LoadBudget& budget) {
  Result<text::BitmapFace> face = readFace(path, origin.grid);
  if (!face) return face.error();
  // One file could be asked for under any number of names and grids, and fonts are never freed.
  std::uint64_t bytes = 1 << 20;
  for (const auto& [character, glyph] : face->glyphs) bytes += lettering::memoryOf(glyph.image);
  if (!budget.spend(bytes, 1)) return Error{detail::LoadBudget::exceeded};
  return add(path, origin, *std::move(face));
}

[[maybe_unused]] const bool loaderIsLinked = (text::linkedBitmapLoader = restore) != nullptr;

}  // namespace
}  // namespace bitmap_font

Result<Font> loadBitmapFont(std::string_view path, const BitmapFontOptions& options) {
  return bitmap_font::load(path, {.family = options.family});
}

Result<Font> loadGridFont(std::string_view path, const GridFontOptions& options) {
  const auto& [family, width, height, descent, proportional, characters, margin, spacing] = options;
  const detail::FontOrigin::Grid grid{width, height, descent, proportional, characters, margin, spacing};
  return bitmap_font::load(path, {.family = family, .grid = grid});
}

}  // namespace gesso
