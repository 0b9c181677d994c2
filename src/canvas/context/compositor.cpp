#include "canvas/context/compositor.hpp"

#include <cstring>

#include "canvas/context/color_filters.hpp"
#include "canvas/context/pixel_sources.hpp"

namespace gesso {
namespace {

/// How far, in device pixels, a chain of filters may carry a pixel. What would travel further is lost.
constexpr int maxFilterReach = 1024;

int wholePixels(double distance) {
  return floorToInt(std::clamp<double>(distance, -maxFilterReach, maxFilterReach) + 0.5);
}

int reachOf(const Filter& filter, double deviceScale) {
  int reach = 0;
  for (const css::FilterFunction& function : filter.functions) {
    if (function.kind != css::FilterKind::Blur && function.kind != css::FilterKind::DropShadow) continue;
    const double offset = std::max(std::abs(function.offset.x), std::abs(function.offset.y));
    reach += BlurKernel::forSigma(function.amount * deviceScale).radius + wholePixels(offset * deviceScale);
  }
  return std::min(reach, maxFilterReach);
}

Box sizeOf(const Box& box) { return {0, 0, box.width(), box.height()}; }
Vec2 cornerOf(const Box& box) { return {1.0 * box.left, 1.0 * box.top}; }

}  // namespace

void Compositor::draw(const Drawing& drawing, bool plainShape) {
  if (state_.castsShadow() && state_.operation != CompositeOperation::Copy) drawShadow(drawing, plainShape);
  if (state_.filter || isUnbounded(state_.operation)) return composite(renderFiltered(drawing, {}, state_.clip.box));
  Painter painter(list_, state_, state_.clip, state_.operation);
  drawing(painter);
}

void Compositor::drawShadow(const Drawing& drawing, bool plainShape) {
  const ShadowStyle style{state_.shadowColor, BlurKernel::forSigma(state_.shadowBlur / 2 * deviceScale_)};
  const Vec2 offset = state_.shadowOffset * deviceScale_;
  if (plainShape && !state_.filter && !isUnbounded(state_.operation)) {
    Painter painter(list_, state_, state_.clip, state_.operation, offset, &style);
    return drawing(painter);
  }

  const Layer caster = renderFiltered(drawing, offset, state_.clip.box.inflated(style.kernel.radius));
  if (caster.box.empty()) return composite(caster);
  const Mask mask = blurredAlpha(list_, caster, style.kernel);
  const Box place = caster.box.inflated(style.kernel.radius);
  const auto drawMask = [&](Painter& painter) {
    const Vec2 corner = cornerOf(place) + painter.shift();
    painter.fillMask(mask, floorToInt(corner.x), floorToInt(corner.y), {premultiply(style.color, style.color.a)});
  };
  if (isUnbounded(state_.operation)) return composite(render(Drawing(drawMask), {}, state_.clip.box, 0));
  Painter painter(list_, state_, state_.clip, state_.operation);
  drawMask(painter);
}

/// Draws what lies in `wanted` into a layer that has `margin` to spare around it, as far as that is wanted too.
Layer Compositor::render(const Drawing& drawing, Vec2 shift, const Box& wanted, int margin) {
  const auto record = [&](const Box& box) {
    const ClipRegion all = ClipRegion::of(sizeOf(box));
    Painter painter(layerList_, state_, all, CompositeOperation::SourceOver, shift - cornerOf(box));
    drawing(painter);
  };

  // Recording is cheap, so the drawing's extent is found by recording it once and looking at the commands.
  record(wanted);
  Bounds extent;
  for (const Command& command : layerList_.commands()) {
    extent.add(cornerOf(command.bounds));
    extent.add({1.0 * command.bounds.right, 1.0 * command.bounds.bottom});
  }
  layerList_.clear();
  const Box box = pixelsTouched(extent.moved(cornerOf(wanted)).inflated(margin), wanted);
  if (box.empty()) return {};

  const std::ptrdiff_t stride = paddedStride(box.width());
  const std::size_t count = stride * box.height();
  const Plane<Pixel> pixels{list_.arena().allocate<Pixel>(count, 64), stride, box.width(), box.height()};
  std::memset(pixels.data, 0, count * sizeof(Pixel));
  record(box);
  renderer_.render(layerList_, pixels);
  layerList_.clear();
  return {pixels, box};
}

Layer Compositor::renderFiltered(const Drawing& drawing, Vec2 shift, const Box& wanted) {
  if (!state_.filter) return render(drawing, shift, wanted, 0);
  const int reach = reachOf(*state_.filter, deviceScale_);
  const Layer layer = render(drawing, shift, wanted.inflated(reach), reach);
  if (layer.box.empty()) return layer;
  for (const css::FilterFunction& function : state_.filter->functions) applyFilter(function, layer);
  return layer;
}

void Compositor::applyFilter(const css::FilterFunction& function, const Layer& layer) {
  if (function.kind != css::FilterKind::Blur && function.kind != css::FilterKind::DropShadow) {
    return raster::applyColorMatrix(layer.pixels, colorMatrixOf(function));
  }
  const BlurKernel kernel = BlurKernel::forSigma(function.amount * deviceScale_);
  if (function.kind == css::FilterKind::Blur) {
    if (kernel.radius > 0) raster::blurPixels(layer.pixels, kernel, renderer_.scratch());
    return;
  }
  const ClipRegion all = ClipRegion::of(sizeOf(layer.box));
  const Vec2 offset = function.offset * deviceScale_;
  Painter(layerList_, state_, all, CompositeOperation::DestinationOver)
      .fillMask(blurredAlpha(layerList_, layer, kernel), wholePixels(offset.x) - kernel.radius,
                wholePixels(offset.y) - kernel.radius, {premultiply(function.color, function.color.a)});
  renderer_.render(layerList_, layer.pixels);
  layerList_.clear();
}

/// Larger than the layer by the kernel's radius on every side, and in the memory of `list`.
Mask Compositor::blurredAlpha(DisplayList& list, const Layer& layer, const BlurKernel& kernel) {
  const Box box = layer.box.inflated(kernel.radius);
  const Mask blurred = list.allocateMask(box.width(), box.height());
  raster::Scratch& scratch = renderer_.scratch();
  const Mask sharp =
      kernel.radius > 0 ? raster::maskIn(scratch.sharpMask, layer.box.width(), layer.box.height()) : blurred;
  raster::extractChannel(layer.pixels, 3, sharp);
  if (kernel.radius > 0) raster::blurMask(sharp, kernel, blurred, scratch);
  return blurred;
}

void Compositor::composite(const Layer& layer) {
  const Box& box = layer.box;
  if (!box.empty()) {
    Painter(list_, state_, state_.clip, state_.operation)
        .fillBlock(box, {opaqueWhite, makeBlitSource(list_, layer.pixels, box)});
  }
  if (!isUnbounded(state_.operation)) return;
  const Box all = state_.clip.box;
  Painter eraser(list_, state_, state_.clip, CompositeOperation::Copy);
  if (box.empty()) return eraser.fillBlock(all, {});
  eraser.fillBlock({all.left, all.top, all.right, box.top}, {});
  eraser.fillBlock({all.left, box.top, box.left, box.bottom}, {});
  eraser.fillBlock({box.right, box.top, all.right, box.bottom}, {});
  eraser.fillBlock({all.left, box.bottom, all.right, all.bottom}, {});
}

}  // namespace gesso
