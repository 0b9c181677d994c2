#include "canvas/lettering/pixel_text.hpp"

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/keywords.hpp"
#include "canvas/lettering/pixel_art.hpp"
#include "canvas/text/font_style.hpp"
#include "canvas/text/pixel_setter.hpp"

namespace gesso {
namespace lettering {
namespace {

/// In the font's pixels.
constexpr double widestBorder = 16;

bool wantsHardPixels(const text::Style& style) {
  const text::BitmapFace* const face = bitmapFaceOf(style);
  return style.rendering == TextRendering::Pixelated || (face && !face->soft);
}

std::optional<text::PixelSetter::Heights> bitmapHeightsOf(const text::Style& style) {
  const text::BitmapFace* const face = bitmapFaceOf(style);
  if (!face) return std::nullopt;
  const double pixel = text::fontOf(style).size / face->size;
  return text::PixelSetter::Heights{face->ascent * pixel, face->descent * pixel};
}

text::Extent pixelExtentOf(std::string_view utf8, const text::Style& style) {
  const PixelLine line = setInPixels(utf8, style);
  Bounds ink;
  for (const PixelGlyph& glyph : line.glyphs) {
    if (glyph.image.empty()) continue;
    ink.add(glyph.corner);
    ink.add(glyph.placement().map({1.0 * glyph.image.width(), 1.0 * glyph.image.height()}));
  }
  return {line.width, ink.empty() ? Rect{} : Rect{ink.left, ink.top, ink.width(), ink.height()}};
}

void replaceByBorder(PixelGlyph& glyph, const State& state) {
  const double radius = std::clamp(std::round(state.lineWidth / 2 / glyph.pixel), 1.0, widestBorder);
  glyph.image = borderOf(glyph.image, static_cast<int>(radius), state.join == LineJoin::Miter);
  glyph.corner -= Vec2{radius, radius} * glyph.pixel;
  glyph.colored = false;
}

void drawPixelText(Canvas& canvas, std::string_view utf8, Vec2 at, double maxWidth, bool outlined) {
  const State& state = CanvasAccess::impl(canvas).state;
  PixelLine line = setInPixels(utf8, state.text);
  const double squeeze = line.width > maxWidth ? maxWidth / line.width : 1;
  if (line.glyphs.empty() || !(maxWidth > 0) || squeeze < 1e-9) return;
  const Vec2 origin = snappedToPixels(at, state.text) + text::lineOrigin(line.width * squeeze, state.text);
  const Transform toUser{squeeze, 0, 0, 1, origin.x, origin.y};
  const Paint paint = outlined ? state.stroke : state.fill;
  const TextInPieces pieces(canvas);
  for (PixelGlyph& glyph : line.glyphs) {
    if (outlined && !glyph.image.empty()) replaceByBorder(glyph, state);
    drawPixelGlyph(canvas, glyph, toUser, paint);
  }
}

}  // namespace

void linkPixelText() {
  static constexpr text::PixelSetter setter{setsInPixels, bitmapHeightsOf, pixelExtentOf, snappedToPixels,
                                            drawPixelText};
  text::linkedPixelSetter = &setter;
}

TextInPieces::TextInPieces(Canvas& canvas) : canvas_(canvas) {
  const State& state = CanvasAccess::impl(canvas).state;
  layered_ = Compositor::needed(state);
  sharpened_ = state.smoothing && wantsHardPixels(state.text);
  if (layered_) canvas.beginLayer();
  if (sharpened_) canvas.setImageSmoothingEnabled(false);
}

TextInPieces::~TextInPieces() {
  if (sharpened_) canvas_.setImageSmoothingEnabled(true);
  if (layered_) canvas_.endLayer();
}

void drawPixelGlyph(Canvas& canvas, const PixelGlyph& glyph, const Transform& toUser, const Paint& paint) {
  if (glyph.image.empty()) return;
  const Transform placement = toUser * glyph.placement();
  const Color* const color = std::get_if<Color>(&paint);
  if (color || glyph.colored) {
    const Color tint = glyph.colored ? Color(255, 255, 255, color ? color->a : std::uint8_t{255}) : *color;
    const SpriteInstance sprite{{0, 0, 1.0 * glyph.image.width(), 1.0 * glyph.image.height()}, placement, tint};
    return canvas.drawSprites(glyph.image, {&sprite, 1});
  }
  canvas.save();
  canvas.setFillStyle(paint);
  canvas.fill(traceShape(glyph.image).transformed(placement));
  canvas.restore();
}

}  // namespace lettering

void Canvas::setTextRendering(TextRendering rendering) {
  impl_->note("textRendering=", keywordOf(rendering));
  impl_->state.text.rendering = rendering;
  if (rendering == TextRendering::Pixelated) lettering::linkPixelText();
}

void Canvas::setTextRendering(std::string_view keyword) {
  if (const auto rendering = parseKeyword<TextRendering>("setTextRendering", keyword)) setTextRendering(*rendering);
}

}  // namespace gesso
