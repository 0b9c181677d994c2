// The setters and getters of a canvas's attributes, but for those of text.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/keywords.hpp"
#include "sim/css/color.hpp"

namespace gesso {
namespace {

constexpr std::size_t maxDashes = 4096;

/// A gradient or a pattern as an observer sees it, unless it is invalid.
std::optional<CallArgument> asArgument(const Paint& paint) {
  if (const auto* gradient = std::get_if<CanvasGradient>(&paint))
    return gradient->valid() ? std::optional<CallArgument>(gradient) : std::nullopt;
  if (const auto* pattern = std::get_if<CanvasPattern>(&paint))
    return pattern->valid() ? std::optional<CallArgument>(pattern) : std::nullopt;
  return std::get<Color>(paint);
}

/// Through an optional, g++ would store the channels one by one, and stall on reading them back together.
Color asColor(std::int64_t bytes) { return std::bit_cast<Color>(static_cast<std::uint32_t>(bytes)); }

bool isPositive(double value) { return value > 0 && allFinite(value); }

}  // namespace

void Canvas::setGlobalAlpha(double alpha) {
  impl_->note("globalAlpha=", alpha);
  if ((alpha >= 0 && alpha <= 1) || Impl::refuse("setGlobalAlpha", "it is not between 0 and 1"))
    impl_->state.alpha = alpha;
}

double Canvas::globalAlpha() const { return impl_->state.alpha; }

void Canvas::setGlobalCompositeOperation(CompositeOperation operation) {
  impl_->note("globalCompositeOperation=", keywordOf(operation));
  impl_->state.operation = operation;
}

void Canvas::setGlobalCompositeOperation(std::string_view keyword) {
  if (const auto operation = parseKeyword<CompositeOperation>("setGlobalCompositeOperation", keyword))
    setGlobalCompositeOperation(*operation);
}

CompositeOperation Canvas::globalCompositeOperation() const { return impl_->state.operation; }

void Canvas::setFillStyle(std::string_view css) {
  const std::int64_t bytes = css::parseColorBytes(css);
  bytes >= 0 ? setFillStyle(asColor(bytes)) : warnOfBadString("setFillStyle", css, "a CSS colour");
}

void Canvas::setFillStyle(Color color) {
  impl_->note("fillStyle=", color);
  impl_->state.fill = color;
}

void Canvas::setFillStyle(const Paint& paint) {
  const std::optional<CallArgument> argument = asArgument(paint);
  if (!argument) return;
  impl_->note("fillStyle=", *argument);
  impl_->state.fill = paint;
}

Paint Canvas::fillStyle() const { return impl_->state.fill; }

void Canvas::setStrokeStyle(std::string_view css) {
  const std::int64_t bytes = css::parseColorBytes(css);
  bytes >= 0 ? setStrokeStyle(asColor(bytes)) : warnOfBadString("setStrokeStyle", css, "a CSS colour");
}

void Canvas::setStrokeStyle(Color color) {
  impl_->note("strokeStyle=", color);
  impl_->state.stroke = color;
}

void Canvas::setStrokeStyle(const Paint& paint) {
  const std::optional<CallArgument> argument = asArgument(paint);
  if (!argument) return;
  impl_->note("strokeStyle=", *argument);
  impl_->state.stroke = paint;
}

Paint Canvas::strokeStyle() const { return impl_->state.stroke; }

void Canvas::setLineWidth(double width) {
  impl_->note("lineWidth=", width);
  if (isPositive(width) || Impl::refuse("setLineWidth", "it is not a finite number above 0"))
    impl_->state.lineWidth = width;
}

double Canvas::lineWidth() const { return impl_->state.lineWidth; }

void Canvas::setLineCap(LineCap cap) {
  impl_->note("lineCap=", keywordOf(cap));
  impl_->state.cap = cap;
}

void Canvas::setLineCap(std::string_view keyword) {
  if (const auto cap = parseKeyword<LineCap>("setLineCap", keyword)) setLineCap(*cap);
}

LineCap Canvas::lineCap() const { return impl_->state.cap; }

void Canvas::setLineJoin(LineJoin join) {
  impl_->note("lineJoin=", keywordOf(join));
  impl_->state.join = join;
}

void Canvas::setLineJoin(std::string_view keyword) {
  if (const auto join = parseKeyword<LineJoin>("setLineJoin", keyword)) setLineJoin(*join);
}

LineJoin Canvas::lineJoin() const { return impl_->state.join; }

void Canvas::setMiterLimit(double limit) {
  impl_->note("miterLimit=", limit);
  if (isPositive(limit) || Impl::refuse("setMiterLimit", "it is not a finite number above 0"))
    impl_->state.miterLimit = limit;
}

double Canvas::miterLimit() const { return impl_->state.miterLimit; }

void Canvas::setLineDash(std::span<const double> segments) {
  if (segments.size() > maxDashes) return warnOnce("setLineDash: ignored, as it has more than 4,096 lengths");
  if (!std::ranges::all_of(segments, [](double length) { return length == 0 || isPositive(length); })) {
    return warnOnce("setLineDash: ignored, as a length is negative or not finite");
  }
  impl_->note("setLineDash", segments);
  State& state = impl_->state;
  std::vector<double>& dashes = impl_->dashes;
  state.dashStart = impl_->saved.empty() ? 0 : impl_->saved.back().dashStart + impl_->saved.back().dashCount;
  dashes.resize(state.dashStart);
  for (std::size_t copy = 0; copy <= segments.size() % 2; ++copy)
    dashes.insert(dashes.end(), segments.begin(), segments.end());
  state.dashCount = dashes.size() - state.dashStart;
}

std::vector<double> Canvas::getLineDash() const {
  const std::span<const double> dashes = impl_->strokeStyle().dashes;
  return {dashes.begin(), dashes.end()};
}

void Canvas::setLineDashOffset(double offset) {
  impl_->note("lineDashOffset=", offset);
  if (Impl::accepts("setLineDashOffset", offset)) impl_->state.dashOffset = offset;
}

double Canvas::lineDashOffset() const { return impl_->state.dashOffset; }

void Canvas::setShadowColor(std::string_view css) {
  const std::optional<Color> color = Color::parse(css);
  color ? setShadowColor(*color) : warnOfBadString("setShadowColor", css, "a CSS colour");
}

void Canvas::setShadowColor(Color color) {
  impl_->note("shadowColor=", color);
  impl_->state.shadowColor = color;
  impl_->makeShadow = makeShadow;
}

Color Canvas::shadowColor() const { return impl_->state.shadowColor; }

void Canvas::setShadowBlur(double blur) {
  impl_->note("shadowBlur=", blur);
  if (blur == 0 || isPositive(blur) || Impl::refuse("setShadowBlur", "it is negative or not finite"))
    impl_->state.shadowBlur = blur;
}

double Canvas::shadowBlur() const { return impl_->state.shadowBlur; }

void Canvas::setShadowOffsetX(double offset) {
  impl_->note("shadowOffsetX=", offset);
  if (Impl::accepts("setShadowOffsetX", offset)) impl_->state.shadowOffset.x = offset;
}

double Canvas::shadowOffsetX() const { return impl_->state.shadowOffset.x; }

void Canvas::setShadowOffsetY(double offset) {
  impl_->note("shadowOffsetY=", offset);
  if (Impl::accepts("setShadowOffsetY", offset)) impl_->state.shadowOffset.y = offset;
}

double Canvas::shadowOffsetY() const { return impl_->state.shadowOffset.y; }

std::optional<std::shared_ptr<const Filter>> Canvas::Impl::parseFilter(const char* method, std::string_view css) {
  if (lastFilter && lastFilter->css == css) return lastFilter;
  std::optional<std::vector<css::FilterFunction>> functions = css::parseFilter(css);
  if (!functions) {
    warnOfBadString(method, css, "a list of filter functions");
    return std::nullopt;
  }
  if (functions->empty()) return nullptr;
  return lastFilter = std::make_shared<Filter>(css, std::move(*functions));
}

void Canvas::setFilter(std::string_view css) {
  impl_->note("filter=", css);
  if (auto filter = impl_->parseFilter("setFilter", css)) impl_->state.filter = *std::move(filter);
}

std::string Canvas::filter() const { return impl_->state.filter ? impl_->state.filter->css : "none"; }

void Canvas::setImageSmoothingEnabled(bool enabled) {
  impl_->note("imageSmoothingEnabled=", enabled);
  impl_->state.smoothing = enabled;
}

bool Canvas::imageSmoothingEnabled() const { return impl_->state.smoothing; }

void Canvas::setImageSmoothingQuality(ImageSmoothingQuality quality) {
  impl_->note("imageSmoothingQuality=", keywordOf(quality));
  impl_->state.smoothingQuality = quality;
}

void Canvas::setImageSmoothingQuality(std::string_view keyword) {
  if (const auto quality = parseKeyword<ImageSmoothingQuality>("setImageSmoothingQuality", keyword))
    setImageSmoothingQuality(*quality);
}

ImageSmoothingQuality Canvas::imageSmoothingQuality() const { return impl_->state.smoothingQuality; }

}  // namespace gesso
