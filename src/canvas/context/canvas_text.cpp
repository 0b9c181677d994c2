// Drawing and measuring text.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/paragraph.hpp"
#include "canvas/context/text_painter.hpp"
#include "canvas/text/pixel_setter.hpp"

namespace gesso {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// What a dry run measures, whatever fonts the machine has: half an em for each byte.
TextMetrics nominalMetrics(std::string_view utf8, const text::Style& style) {
  const double size = fontSize(style);
  const double width = size / 2 * static_cast<double>(utf8.size());
  const double ascent = size * 0.8;
  const double descent = size - ascent;
  return {width, 0, width, ascent, descent, ascent, descent, ascent, descent, ascent, 0, -descent};
}

/// How far across a box the point lies that the text is aligned to.
double alignedShare(const text::Style& style) {
  const bool leftToRight = style.direction != TextDirection::Rtl;
  switch (style.align) {
    case TextAlign::Start: return leftToRight ? 0 : 1;
    case TextAlign::End: return leftToRight ? 1 : 0;
    case TextAlign::Left: return 0;
    case TextAlign::Right: return 1;
    default: return 0.5;
  }
}

/// Pixel text is drawn with other calls of the canvas, and observers see those, since a trace holds no fonts.
bool tryPixelText(Canvas& canvas, std::string_view utf8, Vec2 at, double maxWidth, bool outlined) {
  const CanvasAccess::Impl& impl = CanvasAccess::impl(canvas);
  const text::PixelSetter* const pixels = impl.dryRun ? nullptr : text::pixelSetterFor(impl.state.text);
  if (!pixels || !allFinite(at.x, at.y)) return false;
  pixels->draw(canvas, utf8, at, maxWidth, outlined);
  return true;
}

}  // namespace

void Canvas::Impl::drawText(std::string_view utf8, Vec2 at, double maxWidth, bool outlined) {
  if (dryRun || utf8.empty() || !(maxWidth > 0)) return;
  const std::shared_ptr<const text::Line> line = text::shape(utf8, state.text);
  const double squeeze = line->width > maxWidth ? maxWidth / line->width : 1;
  if (squeeze < 1e-9) return;
  const Vec2 origin = at + text::lineOrigin(line->width * squeeze, state.text);
  // As in Chromium, the pen and the paint are squeezed with the letters.
  const Transform unsqueezed = state.toDevice;
  if (squeeze < 1) state.toDevice = unsqueezed * Transform::scaling({squeeze, 1});
  const Transform toUser = Transform::translation({origin.x / squeeze, origin.y});
  draw(Content::Other, [&](Painter& painter) {
    TextPainter text(painter, *line, toUser, scratchPath);
    outlined
        ? text.stroke(strokeStyle(), painter.resolve(state.stroke))
        : text.fill(painter.resolve(state.fill), renderer, state.text.rendering == TextRendering::GeometricPrecision);
  });
  state.toDevice = unsqueezed;
}

void Canvas::fillText(std::string_view text, double x, double y) {
  if (tryPixelText(*this, text, {x, y}, unlimited, false)) return;
  impl_->note("fillText", text, x, y);
  if (Impl::accepts("fillText", x, y)) impl_->drawText(text, {x, y}, unlimited, false);
}

void Canvas::fillText(std::string_view text, double x, double y, double maxWidth) {
  if (allFinite(maxWidth) && tryPixelText(*this, text, {x, y}, maxWidth, false)) return;
  impl_->note("fillText", text, x, y, maxWidth);
  if (Impl::accepts("fillText", x, y, maxWidth)) impl_->drawText(text, {x, y}, maxWidth, false);
}

void Canvas::strokeText(std::string_view text, double x, double y) {
  if (tryPixelText(*this, text, {x, y}, unlimited, true)) return;
  impl_->note("strokeText", text, x, y);
  if (Impl::accepts("strokeText", x, y)) impl_->drawText(text, {x, y}, unlimited, true);
}

void Canvas::strokeText(std::string_view text, double x, double y, double maxWidth) {
  if (allFinite(maxWidth) && tryPixelText(*this, text, {x, y}, maxWidth, true)) return;
  impl_->note("strokeText", text, x, y, maxWidth);
  if (Impl::accepts("strokeText", x, y, maxWidth)) impl_->drawText(text, {x, y}, maxWidth, true);
}

TextMetrics Canvas::measureText(std::string_view text) const {
  return impl_->dryRun ? nominalMetrics(text, impl_->state.text) : text::measure(text, impl_->state.text);
}

Paragraph::Paragraph(std::string_view utf8, const Rect& box, double lineHeight, const text::Style& style, bool dryRun,
                     std::span<const text::Widening> widenings) {
  const double step = lineHeight * fontSize(style);
  const double x = box.x + box.width * alignedShare(style);
  for (const std::string_view line : dryRun ? std::vector{utf8} : text::wrap(utf8, box.width, style, widenings)) {
    if (height == 0 || height + step <= box.height + 1e-6) lines.emplace_back(line, Vec2{x, box.y + height + step / 2});
    height += step;
  }
}

bool Canvas::Impl::acceptsParagraph(const char* method, const Rect& box, double lineHeight) {
  if (!accepts(method, box.x, box.y, box.width, box.height, lineHeight)) return false;
  return lineHeight > 0 || refuse(method, "the line height is not above 0");
}

double Canvas::fillParagraph(std::string_view text, const Rect& box, double lineHeight) {
  if (!Impl::acceptsParagraph("fillParagraph", box, lineHeight)) return 0;
  const Paragraph paragraph(text, box, lineHeight, impl_->state.text, impl_->dryRun);
  const TextBaseline baseline = impl_->state.text.baseline;
  setTextBaseline(Paragraph::baseline);
  for (const auto& [line, at] : paragraph.lines) fillText(line, at);
  setTextBaseline(baseline);
  return paragraph.height;
}

}  // namespace gesso
