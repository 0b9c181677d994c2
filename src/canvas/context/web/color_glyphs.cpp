#include "canvas/context/color_glyphs.hpp"

namespace gesso {

/// The browser paints them all.
text::GlyphPicture pictureOfGlyph(const text::Glyph& glyph, double /*pixelsPerEm*/, Color /*foreground*/) {
  return text::glyphPicture(*glyph.face, glyph.id);
}

}  // namespace gesso
