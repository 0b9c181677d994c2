#include "canvas/context/keywords.hpp"
#include "canvas/context/paint_data.hpp"
#include "canvas/context/recycler.hpp"
#include "canvas/path/bounds.hpp"
#include "sim/core/per_thread.hpp"

namespace gesso {

CanvasGradient PaintAccess::make(const GradientData& data) {
  thread_local PerThread<Recycler<GradientData, 16>> keptRecycler;
  auto& recycler = keptRecycler.get();
  CanvasGradient gradient;
  gradient.data_ = recycler.take();
  *gradient.data_ = data;
  return gradient;
}

CanvasPattern PaintAccess::make(PatternData data) {
  CanvasPattern pattern;
  pattern.data_ = std::make_shared<PatternData>(std::move(data));
  return pattern;
}

void CanvasGradient::addColorStop(double offset, Color color) {
  if (!data_) return;
  if (!(offset >= 0) || offset > 1) return warnOnce("addColorStop: ignored, as the offset is not between 0 and 1");
  std::vector<ColorStop>& stops = data_->stops;
  if (stops.size() == maxGradientStops)
    return warnOnce("addColorStop: ignored, as the gradient has reached the limit of 65,536 stops");
  stops.insert(std::ranges::upper_bound(stops, offset, {}, &ColorStop::offset), {offset, color});
}

void CanvasGradient::addColorStop(double offset, std::string_view css) {
  const std::optional<Color> color = Color::parse(css);
  color ? addColorStop(offset, *color) : warnOfBadString("addColorStop", css, "a CSS colour");
}

void CanvasPattern::setTransform(const Transform& transform) {
  if (!isFinite(transform)) return warnOnce("setTransform: ignored, as an argument is not finite");
  if (data_) data_->transform = transform;
}

CanvasGradient Canvas::createLinearGradient(double x0, double y0, double x1, double y1) {
  if (allFinite(x0, y0, x1, y1))
    return PaintAccess::make({.kind = GradientData::Kind::Linear, .from = {x0, y0}, .to = {x1, y1}});
  warnOnce("createLinearGradient: an argument is not finite");
  return {};
}

CanvasGradient Canvas::createRadialGradient(double x0, double y0, double r0, double x1, double y1, double r1) {
  if (allFinite(x0, y0, r0, x1, y1, r1) && r0 >= 0 && r1 >= 0) {
    return PaintAccess::make(
        {.kind = GradientData::Kind::Radial, .from = {x0, y0}, .to = {x1, y1}, .fromRadius = r0, .toRadius = r1});
  }
  warnOnce("createRadialGradient: a radius is negative, or an argument is not finite");
  return {};
}

CanvasGradient Canvas::createConicGradient(double startAngle, double x, double y) {
  if (allFinite(startAngle, x, y))
    return PaintAccess::make({.kind = GradientData::Kind::Conic, .from = {x, y}, .startAngle = startAngle});
  warnOnce("createConicGradient: an argument is not finite");
  return {};
}

CanvasPattern Canvas::createPattern(const Image& image, Repetition repetition) {
  if (!image.empty()) return PaintAccess::make(PatternData{image, repetition});
  warnOnce("createPattern: the image is empty");
  return {};
}

CanvasPattern Canvas::createPattern(const Image& image, std::string_view repetition) {
  const auto parsed = repetition.empty() ? Repetition::Repeat : parseKeyword<Repetition>("createPattern", repetition);
  return parsed ? createPattern(image, *parsed) : CanvasPattern();
}

CanvasPattern Canvas::createPattern(const Canvas& canvas, std::string_view repetition) {
  const auto parsed = repetition.empty() ? Repetition::Repeat : parseKeyword<Repetition>("createPattern", repetition);
  return parsed ? createPattern(canvas, *parsed) : CanvasPattern();
}

CanvasPattern Canvas::createPattern(const Canvas& canvas, Repetition repetition) {
  CanvasPattern pattern = createPattern(canvas.toImage(), repetition);
  // The snapshot is in device pixels, and the pattern is as large as the canvas.
  const Image& image = PaintAccess::data(pattern).image;
  pattern.setTransform(
      Transform::scaling({1.0 * canvas.width() / image.width(), 1.0 * canvas.height() / image.height()}));
  return pattern;
}

}  // namespace gesso
