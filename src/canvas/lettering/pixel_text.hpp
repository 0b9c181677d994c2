#pragma once

// Drawing text that is set in pixels. Its glyphs are sprites, so both renderers and all observers know them.

#include <gesso/canvas/context/canvas.hpp>

#include "canvas/lettering/pixel_line.hpp"

namespace gesso::lettering {

/// From now on, canvases ask whether their text is to be set in pixels.
void linkPixelText();

/// While it lives, the pieces of one text are drawn as one: they have one shadow, and pass through a filter together.
/// It also keeps the pixels of pixel text from being smoothed.
class TextInPieces {
 public:
  explicit TextInPieces(Canvas& canvas);
  TextInPieces(const TextInPieces&) = delete;
  TextInPieces& operator=(const TextInPieces&) = delete;
  ~TextInPieces();

 private:
  Canvas& canvas_;
  bool layered_;
  bool sharpened_;
};

/// `toUser` places the glyph's line.
void drawPixelGlyph(Canvas& canvas, const PixelGlyph& glyph, const Transform& toUser, const Paint& paint);

}  // namespace gesso::lettering
