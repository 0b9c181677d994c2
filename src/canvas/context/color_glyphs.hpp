#pragma once

#include "canvas/text/text.hpp"

namespace gesso {

/// The picture of a glyph that is `colored`. One made of shapes is painted with at least `pixelsPerEm`, and may use the
/// text's own colour.
text::GlyphPicture pictureOfGlyph(const text::Glyph& glyph, double pixelsPerEm, Color foreground);

}  // namespace gesso
