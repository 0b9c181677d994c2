#include "canvas/bitmap_font/faces.hpp"
#include "canvas/bitmap_font/targa.hpp"
#include "canvas/lettering/pixel_art.hpp"
#include "canvas/text/letters.hpp"
#include "fuzz.hpp"
#include "two_files.hpp"

/// A loaded font is never freed, so this stops at the face.
void fuzz(std::string_view input) {
  using namespace gesso;
  for (std::size_t start = 0; start < input.size();) {
    const std::size_t end = text::letterEnd(input, start);
    GESSO_ASSERT(end > start && end <= input.size(), "a letter is empty or too long");
    start = end;
  }
  const std::optional<TwoFiles> files = TwoFiles::from(input);
  if (!files) return;
  (void)bitmap_font::decodeTarga(files->bytes);
  const Result<text::BitmapFace> face = bitmap_font::readBmFont(files->bytes, files->path);
  if (!face) return;
  GESSO_ASSERT(face->size > 0, "a font has no size");
  for (const auto& [character, glyph] : face->glyphs) {
    if (!glyph.image.empty()) lettering::traceShape(lettering::borderOf(glyph.image, 1, character % 2 == 0));
  }
}
