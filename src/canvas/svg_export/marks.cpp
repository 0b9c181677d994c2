#include "canvas/svg_export/marks.hpp"

#include "canvas/context/color_glyphs.hpp"
#include "canvas/context/keywords.hpp"
#include "canvas/path/analysis.hpp"
#include "canvas/path/path_builder.hpp"
#include "canvas/text/font_style.hpp"

namespace gesso::svg_export {
namespace {

/// In device pixels per em. Up to here, a canvas sets a level baseline on a pixel's edge.
constexpr double largestSnappedGlyph = 160;

std::string penAttributes(const StrokeStyle& pen, double scale) {
  std::string text = attribute("stroke-width", pen.width * scale);
  if (pen.cap != LineCap::Butt) text += attribute("stroke-linecap", keywordOf(pen.cap));
  text += pen.join == LineJoin::Miter ? attribute("stroke-miterlimit", std::max(pen.miterLimit, 1.0))
                                      : attribute("stroke-linejoin", keywordOf(pen.join));
  if (pen.dashes.empty()) return text;
  std::string dashes;
  for (const double dash : pen.dashes) dashes.append(dashes.empty() ? "" : " ").append(real(dash * scale));
  return text + attribute("stroke-dasharray", dashes) + attribute("stroke-dashoffset", pen.dashOffset * scale);
}

double alphaOfPaint(const Paint& paint) {
  const Color* const color = std::get_if<Color>(&paint);
  return color ? color->a / 255.0 : 1;
}

}  // namespace

void append(Mark& mark, const Mark& more) {
  mark.markup += more.markup;
  if (more.bounds.empty()) return;
  mark.bounds.add({more.bounds.left, more.bounds.top});
  mark.bounds.add({more.bounds.right, more.bounds.bottom});
}

std::string MarkMaker::paintAttributes(std::string_view name, const Paint& paint, const Bounds& bounds,
                                       const Transform& toShape) {
  const std::string value =
      definitions_.addPaint(paint, {toDevice_, toShape, pixelsTouched(bounds, area_), state_.smoothing});
  return attribute(name, value) + opacityAttribute(std::string(name) + "-opacity", alpha_ * alphaOfPaint(paint));
}

Mark MarkMaker::fill(PathView path, FillRule rule) {
  const Bounds bounds = looseBounds(path).value_or(Bounds{});
  if (!wantsMarkup(bounds) || alphaOfPaint(state_.fill) == 0) return {"", bounds};
  return {"<path" + attribute("d", pathData(path)) + paintAttributes("fill", state_.fill, bounds, {}) +
              (rule == FillRule::EvenOdd ? " fill-rule=\"evenodd\"/>\n" : "/>\n"),
          bounds};
}

Mark MarkMaker::stroke(PathView path, const StrokeStyle& pen) {
  const double scale = largestScale(toDevice_);
  const Bounds spine = looseBounds(path).value_or(Bounds{});
  if (!(spine.width() > 0 || spine.height() > 0)) return {};  // A canvas gives a lone point no caps, and SVG would.
  const Bounds bounds = spine.inflated(pen.reach() * scale);
  if (!wantsMarkup(bounds) || alphaOfPaint(state_.stroke) == 0) return {"", bounds};
  // A pen that is not round in device pixels needs a space in which it is. That one has lengths of about their size.
  const Transform& t = toDevice_;
  const Transform fromShape =
      commonScale({t.a, t.b}, {t.c, t.d}) ? Transform{} : Transform{t.a / scale, t.b / scale, t.c / scale, t.d / scale};
  const Transform toShape = fromShape.inverse().value_or(Transform{});
  Path shape;
  shape.append(path, toShape);
  return {"<path" + attribute("d", pathData(shape.view())) + attribute("transform", fromShape) + R"( fill="none")" +
              paintAttributes("stroke", state_.stroke, bounds, toShape) + penAttributes(pen, scale) + "/>\n",
          bounds};
}

/// Letters are outlines, so that no font is needed. Over them lies the text itself, unseen, to be found and copied.
Mark MarkMaker::text(std::string_view utf8, Vec2 at, double maxWidth, const StrokeStyle* pen) {
  const std::shared_ptr<const text::Line> line = text::shape(utf8, state_.text);
  const double squeeze = line->width > maxWidth ? maxWidth / line->width : 1;
  if (!(squeeze >= 1e-9)) return {};
  const Vec2 origin = at + text::lineOrigin(line->width * squeeze, state_.text);
  toDevice_ = state_.toDevice * Transform::scaling({squeeze, 1});
  const Transform fromLine = toDevice_ * Transform::translation({origin.x / squeeze, origin.y});
  const Paint& paint = pen ? state_.stroke : state_.fill;
  const bool snaps = !pen && state_.text.rendering != TextRendering::GeometricPrecision;

  Mark mark;
  Path outlines;
  for (const text::Glyph& glyph : line->glyphs) {
    Transform placement = fromLine * Transform{glyph.size, 0, 0, glyph.size, glyph.x, glyph.y};
    if (glyph.colored) {
      const Color* const color = std::get_if<Color>(&paint);
      const auto [picture, toEms] = pictureOfGlyph(glyph, largestScale(placement), color ? *color : Color());
      const Bounds all = Bounds::of(Box{0, 0, picture.width(), picture.height()});
      append(mark, placedImage(picture, all, placement * toEms, alpha_ * alphaOfPaint(paint), true));
    } else if (outlines.view().points.size() < maxPathPoints) {
      if (snaps && placement.b == 0 && largestScale(placement) <= largestSnappedGlyph)
        placement.f = std::floor(placement.f + 0.5);
      outlines.append(text::glyphOutline(*glyph.face, glyph.id)->view(), placement);
    }
  }
  append(mark, pen ? stroke(outlines.view(), *pen) : fill(outlines.view(), FillRule::NonZero));
  if (mark.markup.empty()) return mark;
  mark.markup += "<text" + attribute("transform", fromLine) + attribute("font-size", text::fontOf(state_.text).size) +
                 attribute("textLength", std::max(line->width, 0.0)) +
                 R"( lengthAdjust="spacingAndGlyphs" fill-opacity="0" xml:space="preserve">)" + escaped(utf8) +
                 "</text>\n";
  return mark;
}

Mark MarkMaker::image(const Image& image, const Rect& source, const Rect& destination) {
  const Bounds from = Bounds::of(source);
  const Bounds to = Bounds::of(destination);
  const Bounds part = intersect(from, Bounds::of(Box{0, 0, image.width(), image.height()}));
  if (part.empty() || to.empty()) return {};
  const Vec2 scale{to.width() / from.width(), to.height() / from.height()};
  Transform toDevice =
      toDevice_ * Transform{scale.x, 0, 0, scale.y, to.left - from.left * scale.x, to.top - from.top * scale.y};

  // As on a canvas, an upright image ends on the edges of pixels, so that tiles abut.
  const Bounds exact = part.mapped(toDevice);
  if (keepsAxes(toDevice) && exact.width() >= 1 && exact.height() >= 1) {
    const auto edge = [](double x) { return std::floor(x + 0.5 + 1e-7); };
    const Bounds snapped{edge(exact.left), edge(exact.top), edge(exact.right), edge(exact.bottom)};
    toDevice = Transform::translation({snapped.left, snapped.top}) *
               Transform::scaling({snapped.width() / exact.width(), snapped.height() / exact.height()}) *
               Transform::translation({-exact.left, -exact.top}) * toDevice;
  }
  return placedImage(image, part, toDevice, alpha_, state_.smoothing);
}

Mark MarkMaker::placedImage(const Image& image, const Bounds& part, const Transform& toDevice, double alpha,
                            bool smooth) {
  if (part.empty() || !isFinite(toDevice)) return {};
  const Bounds bounds = part.mapped(toDevice);
  if (!wantsMarkup(bounds)) return {"", bounds};
  const Box texels = pixelsTouched(part, {0, 0, image.width(), image.height()});
  const Vec2 corner{1.0 * texels.left, 1.0 * texels.top};
  std::string markup = "<use" + attribute("xlink:href", '#' + definitions_.addImage(image, texels, smooth)) +
                       attribute("transform", toDevice * Transform::translation(corner)) +
                       opacityAttribute("opacity", alpha);
  if (part != Bounds::of(texels)) {
    const std::string clip = definitions_.add("clipPath", "><rect" + boxAttributes(part.moved(-corner)) + "/>");
    markup += attribute("clip-path", urlOf(clip));
  }
  return {markup + "/>\n", bounds};
}

}  // namespace gesso::svg_export
