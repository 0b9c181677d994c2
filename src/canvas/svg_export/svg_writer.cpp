#include "canvas/svg_export/svg_writer.hpp"

#include "canvas/context/canvas_impl.hpp"

namespace gesso {
namespace {

using svg_export::attribute;
using svg_export::Definitions;
using svg_export::Mark;
using svg_export::MarkMaker;

constexpr std::size_t maxMarkupBytes = std::size_t{256} << 20;
// Each clip and each patch of pixels may nest the file one deeper, and readers of XML stop at 256 or sooner.
constexpr int maxClipsInARow = 16;
constexpr int maxPatches = 48;
/// In canvases.
constexpr int maxPatchedArea = 4;

double numberAt(std::span<const CallArgument> arguments, std::size_t i) { return std::get<double>(arguments[i]); }

Rect rectAt(std::span<const CallArgument> arguments, std::size_t i) {
  return {numberAt(arguments, i), numberAt(arguments, i + 1), numberAt(arguments, i + 2), numberAt(arguments, i + 3)};
}

bool hasFiniteNumbers(std::span<const CallArgument> arguments) {
  return std::ranges::all_of(arguments, [](const CallArgument& argument) {
    return !std::holds_alternative<double>(argument) || std::isfinite(std::get<double>(argument));
  });
}

FillRule ruleIn(std::span<const CallArgument> arguments) {
  const auto* const word = arguments.empty() ? nullptr : std::get_if<std::string_view>(&arguments.back());
  return word && *word == "evenodd" ? FillRule::EvenOdd : FillRule::NonZero;
}

/// The `Path2D` among the arguments, or else the current path, in device pixels.
Path pathIn(std::span<const CallArgument> arguments, CanvasAccess::Impl& canvas) {
  const auto* const given = arguments.empty() ? nullptr : std::get_if<const Path2D*>(&arguments.front());
  Path path;
  given ? path.append(PathAccess::view(**given), canvas.state.toDevice) : path.append(canvas.path().view());
  return path;
}

bool isClipped(const State& state, const Box& whole) { return !state.clip.passes(whole); }

/// The box around those of the pixels in `box` that are not transparent, and whether all in `box` are opaque.
std::pair<Box, bool> surveyInk(const PixelView& view, const Box& box) {
  Box ink;
  bool opaque = true;
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      const int alpha = alphaOf(view.pixels[y * view.stride + x]);
      opaque &= alpha == 255;
      if (alpha > 0) ink = unite(ink, {x, y, x + 1, y + 1});
    }
  }
  return {ink, opaque};
}

}  // namespace

SvgWriter::SvgWriter(const Canvas& canvas)
    : canvas_(canvas), whole_(impl().allPixels()), sheets_(impl().layers.size() + 1), awaitingPixels_(whole_) {
  // What came before is known only by its pixels.
  for (svg_export::Sheet& sheet : sheets_) {
    sheet.needsPixels = &sheet != &sheets_.front();
    sheet.cover(Bounds::of(whole_));
  }
  for (const State& state : impl().saved) levels_.push_back({.clipNeedsPixels = isClipped(state, whole_)});
  levels_.push_back({.clipNeedsPixels = isClipped(impl().state, whole_)});
}

void SvgWriter::onStateReset() {
  levels_.assign(1, {});
  sheets_.resize(1);
  if (std::exchange(whole_, impl().allPixels()) == impl().allPixels()) return;
  clear();
  usePixels(whole_);
}

void SvgWriter::onCall(std::string_view name, Arguments arguments) {
  if (!hasFiniteNumbers(arguments)) return;
  if (name == "fill" || name == "stroke") return drawPath(name == "fill", arguments);
  if (name == "fillRect" || name == "strokeRect" || name == "clearRect") return drawRect(name, rectAt(arguments, 0));
  if (name == "fillText" || name == "strokeText") return drawText(name == "fillText", arguments);
  if (name == "drawImage") return drawImage(arguments);
  if (name == "putImageData") return putPixels(arguments);
  if (name == "clip") return clip(arguments);
  if (name == "beginLayer") return beginLayer();
  if (name == "endLayer") return endLayer();
  followState(name, arguments);
}

void SvgWriter::followState(std::string_view name, Arguments arguments) {
  if (name == "save") return levels_.push_back({levels_.back().clip, levels_.back().clipNeedsPixels});
  if (name == "restore" && levels_.size() > 1) return levels_.pop_back();
  if (name == "reset") {
    onStateReset();
    return clear();
  }
  if (levels_.size() == impl().saved.size() + impl().unsavedDepth + 1) return;
  Level& level = levels_.back();
  if (name == "globalAlpha=") level.alpha = numberAt(arguments, 0);
  if (name == "fillStyle=" && std::holds_alternative<Color>(arguments[0])) level.fill = std::get<Color>(arguments[0]);
  if (name == "transform") {
    const Rect linear = rectAt(arguments, 0);
    level.transform = {linear.x, linear.y, linear.width, linear.height, numberAt(arguments, 4), numberAt(arguments, 5)};
  }
}

void SvgWriter::clip(Arguments arguments) {
  if (!impl().state.invertible) return;
  const Path path = pathIn(arguments, impl());
  const std::optional<Bounds> rectangle = asRectangle(path.view());
  if (rectangle && rectangle->contains(impl().state.clip.edges)) return;
  Level& level = levels_.back();
  const int length = level.clip ? level.clip->length + 1 : 1;
  level.clipNeedsPixels |= length > maxClipsInARow;
  if (level.clipNeedsPixels || !looseBounds(path.view())) return;
  level.clip = std::make_shared<svg_export::ClipChain>(
      svg_export::ClipChain{level.clip, svg_export::pathData(path.view()), ruleIn(arguments), length});
}

void SvgWriter::beginLayer() {
  settlePixels();
  levels_.emplace_back();
  sheets_.emplace_back().filter = impl().layers.back().filter;
}

void SvgWriter::endLayer() {
  svg_export::Sheet layer = std::move(sheets_.back());
  sheets_.pop_back();
  levels_.pop_back();
  const State& state = impl().saved.back();
  const Filter* const own = layer.filter.get();
  const bool expressible =
      !layer.needsPixels && hasMarkupFor(state) && (!own || Definitions::canFilter(own->functions));
  Mark mark = layer.whole();
  if (!mark.markup.empty()) mark.markup = "<g style=\"isolation:isolate\">\n" + mark.markup + "</g>\n";
  if (own) filter(mark, own->functions, state.toDevice, expressible);
  place(std::move(mark), state, state.alpha, expressible);
}

void SvgWriter::drawPath(bool fills, Arguments arguments) {
  const Path path = pathIn(arguments, impl());
  if (path.empty()) return;
  draw([&](MarkMaker& maker) {
    return fills ? maker.fill(path.view(), ruleIn(arguments)) : maker.stroke(path.view(), impl().strokeStyle());
  });
}

void SvgWriter::drawRect(std::string_view name, const Rect& rect) {
  const State& state = impl().state;
  if (!impl().canDraw()) return;
  const Bounds box = Bounds::of(rect);
  const Bounds placed = box.mapped(state.toDevice);
  const bool coversAll = sheets_.size() == 1 && keepsAxes(state.toDevice) && !isClipped(state, whole_) &&
                         placed.inflated(1e-3).contains(Bounds::of(whole_));
  if (name == "clearRect") {
    if (coversAll) return clear();
    return usePixels(pixelsTouched(intersect(placed, sheets_.back().bounds()), state.clip.box));
  }
  // So that a game's frames do not pile up.
  const Color* const color = std::get_if<Color>(&state.fill);
  if (name == "fillRect" && coversAll && color && color->a == 255 && state.alpha == 1 &&
      state.operation == CompositeOperation::SourceOver && !Compositor::needed(state))
    clear();

  Path path;
  PathBuilder(path, state.toDevice).rect({box.left, box.top, box.width(), box.height()});
  draw([&](MarkMaker& maker) {
    return name == "fillRect" ? maker.fill(path.view(), FillRule::NonZero)
                              : maker.stroke(path.view(), impl().strokeStyle());
  });
}

void SvgWriter::drawText(bool fills, Arguments arguments) {
  const StrokeStyle pen = impl().strokeStyle();
  const double maxWidth = arguments.size() > 3 ? numberAt(arguments, 3) : std::numeric_limits<double>::infinity();
  draw([&](MarkMaker& maker) {
    return maker.text(std::get<std::string_view>(arguments[0]), {numberAt(arguments, 1), numberAt(arguments, 2)},
                      maxWidth, fills ? nullptr : &pen);
  });
}

void SvgWriter::drawImage(Arguments arguments) {
  const Image& image = *std::get<const Image*>(arguments[0]);
  const Rect source =
      arguments.size() > 5 ? rectAt(arguments, 1) : Rect{0, 0, 1.0 * image.width(), 1.0 * image.height()};
  draw([&](MarkMaker& maker) { return maker.image(image, source, rectAt(arguments, arguments.size() - 4)); });
}

void SvgWriter::putPixels(Arguments arguments) {
  const ImageData& pixels = *std::get<const ImageData*>(arguments[0]);
  const Bounds part =
      intersect(Bounds::of(rectAt(arguments, 3)), Bounds::of(Box{0, 0, pixels.width(), pixels.height()}));
  if (part.empty()) return;
  usePixels(
      pixelsTouched(part.moved({numberAt(arguments, 1), numberAt(arguments, 2)}).mapped(impl().deviceScale), whole_));
}

void SvgWriter::draw(const MakeMark& make) {
  if (!impl().canDraw()) return;
  State state = impl().state;
  const Level& level = levels_.back();
  if (level.transform) state.toDevice = state.toDevice * *level.transform;
  if (level.fill) state.fill = *level.fill;
  const double alpha = level.alpha.value_or(state.alpha);

  const bool expressible = hasMarkupFor(state);
  if (expressible) settlePixels();
  // An effect may carry it into sight from outside. A filter comes before the alpha.
  const Box area = Compositor::needed(state) ? whole_.inflated(maxFilterReach) : state.clip.box;
  MarkMaker maker(definitions_, state, area, state.filter ? 1 : alpha, expressible);
  place(make(maker), state, state.filter ? alpha : 1, expressible);
}

bool SvgWriter::hasMarkupFor(const State& state) const {
  const bool blends = state.operation >= CompositeOperation::Multiply && !state.castsShadow();
  return (state.operation == CompositeOperation::SourceOver || blends) && !state.shader &&
         (!state.filter || Definitions::canFilter(state.filter->functions)) && !levels_.back().clipNeedsPixels &&
         !sheets_.back().needsPixels && !overflowed_;
}

void SvgWriter::filter(Mark& mark, FilterFunctions functions, const Transform& lengths, bool writes) {
  if (mark.bounds.empty()) return;
  const int reach = reachOf(functions, lengths) + 1;
  const Box region = pixelsTouched(mark.bounds.inflated(reach), whole_.inflated(reach + maxFilterReach));
  mark.bounds = Bounds::of(region);
  if (!writes || mark.markup.empty()) return;
  const std::string id = definitions_.addFilter(functions, lengths, mark.bounds);
  mark.markup = "<g" + attribute("filter", svg_export::urlOf(id)) + ">\n" + mark.markup + "</g>\n";
}

void SvgWriter::place(Mark mark, const State& state, double alpha, bool expressible) {
  if (state.filter) filter(mark, state.filter->functions, impl().deviceScale, expressible);
  if (state.shader) mark.bounds = mark.bounds.inflated(state.shader->reach * impl().deviceScale.a);
  if (alpha < 1 && !mark.markup.empty())
    mark.markup = "<g" + svg_export::opacityAttribute("opacity", alpha) + ">\n" + mark.markup + "</g>\n";
  if (state.castsShadow()) {
    const css::FilterFunction shadow{css::FilterKind::DropShadow, state.shadowBlur / 2, state.shadowOffset,
                                     state.shadowColor};
    filter(mark, {&shadow, 1}, impl().deviceScale, expressible);
  }
  const Box seen =
      isUnbounded(state.operation) ? state.clip.box : pixelsTouched(mark.bounds.inflated(1), state.clip.box);
  if (seen.empty()) return;
  if (!expressible) return usePixels(seen);
  if (mark.markup.empty()) return;
  mark.bounds = Bounds::of(seen);
  sheets_.back().add(mark, levels_.back().clip, state.operation, definitions_);

  if (definitions_.bytes() + sheets_.back().bytes() <= maxMarkupBytes) return;
  warnOnce("an SVG picture has reached the limit of 256 MiB, so it is written as an image");
  clear();
  overflowed_ = true;
  awaitingPixels_ = whole_;
}

void SvgWriter::usePixels(const Box& box) {
  if (box.empty()) return;
  sheets_.back().cover(Bounds::of(box));
  // A layer's pixels cannot be read until it has ended.
  if (sheets_.size() > 1) {
    sheets_.back().needsPixels = true;
  } else {
    awaitingPixels_ = unite(awaitingPixels_, box);
  }
}

/// Past the limits the pixels go on waiting, and so in the end cover the later vectors there too.
void SvgWriter::settlePixels() {
  const bool withinLimits = patches_ < maxPatches && patchedArea_ < maxPatchedArea * whole_.area() && !overflowed_;
  if (sheets_.size() == 1 && withinLimits) layPixels();
}

void SvgWriter::layPixels() {
  const Box box = std::exchange(awaitingPixels_, {});
  if (box.empty()) return;
  ++patches_;
  patchedArea_ += box.area();
  svg_export::Sheet& sheet = sheets_.front();
  const auto [ink, opaque] = surveyInk(CanvasAccess::pixels(canvas_), box);
  if (box == whole_) {
    sheet = {};
    if (sheets_.size() == 1) definitions_ = {};
  }
  if (!opaque && sheet.bytes() > 0) sheet.cutOut(box, whole_, definitions_);
  if (ink.empty()) return;
  const Bounds bounds = Bounds::of(ink);
  const std::string image = svg_export::imageMarkup(svg_export::pixelsOf(canvas_.toImage(), ink), bounds, true);
  sheet.add({"<image" + image, bounds}, nullptr, CompositeOperation::SourceOver, definitions_);
}

void SvgWriter::clear() {
  sheets_.assign(sheets_.size(), {});
  definitions_ = {};
  awaitingPixels_ = {};
  patches_ = 0;
  patchedArea_ = 0;
  overflowed_ = false;
}

std::string SvgWriter::text() {
  layPixels();
  if (overflowed_) awaitingPixels_ = whole_;
  std::string file = R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink")";
  file += attribute("width", canvas_.width()) + attribute("height", canvas_.height());
  file += attribute("viewBox", "0 0 " + std::to_string(whole_.right) + ' ' + std::to_string(whole_.bottom)) + ">\n";
  if (definitions_.bytes() > 0) file.append("<defs>\n").append(definitions_.text()).append("</defs>\n");
  file.append("<g style=\"isolation:isolate\">\n").append(sheets_.front().whole().markup).append("</g>\n</svg>\n");
  return file;
}

}  // namespace gesso
