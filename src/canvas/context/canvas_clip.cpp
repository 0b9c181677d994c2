// Narrowing a canvas's clip.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/keywords.hpp"

namespace gesso {
namespace {

constexpr std::size_t maxClipMaskBytes = std::size_t{512} << 20;

/// Forgives the last bits of a transform that was meant to land on whole pixels.
Bounds snapped(const Bounds& bounds) {
  const auto snap = [](double x) {
    return std::abs(x) < 1e9 && std::abs(x - floorToInt(x + 0.5)) < 1e-3 ? floorToInt(x + 0.5) : x;
  };
  return {snap(bounds.left), snap(bounds.top), snap(bounds.right), snap(bounds.bottom)};
}

}  // namespace

void Canvas::Impl::clip(PathView devicePath, FillRule rule) {
  if (!state.invertible || dryRun) return;
  ClipRegion& region = state.clip;
  if (const std::optional<Bounds> rectangle = asRectangle(devicePath)) return region.narrowTo(snapped(*rectangle));

  region.narrowTo(Bounds::of(pixelsTouched(looseBounds(devicePath).value_or(Bounds{}), region.box)));
  const Box area = region.box;
  if (area.empty()) return;
  const std::size_t bytes = (saved.empty() ? 0 : saved.back().clip.maskBytes) + area.area();
  if (bytes > maxClipMaskBytes)
    return warnOnce("clip: only the path's bounds were used, as the saved clips have reached the limit of 512 MB");

  const std::shared_ptr<ClipMask> made = clipMasks.take();
  made->area = area;
  made->mask = raster::maskIn(made->storage, area.width(), area.height());
  renderer.fillMask({.path = devicePath, .rule = rule, .area = area}, made->mask);
  if (const ClipMask* outer = region.mask.get()) {
    raster::multiplyMask(
        made->mask, {outer->mask.at(area.left - outer->area.left, area.top - outer->area.top), outer->mask.stride});
  }
  region.mask = made;
  region.maskBytes = bytes;
}

void Canvas::clip(FillRule rule) {
  impl_->note("clip", keywordOf(rule));
  impl_->clip(impl_->path().view(), rule);
}

void Canvas::clip(std::string_view rule) {
  if (const auto parsed = parseKeyword<FillRule>("clip", rule)) clip(*parsed);
}

void Canvas::clip(const Path2D& path, FillRule rule) {
  impl_->note("clip", &path, keywordOf(rule));
  impl_->scratchPath.clear();
  impl_->scratchPath.append(PathAccess::view(path), impl_->state.toDevice);
  impl_->clip(impl_->scratchPath.view(), rule);
}

void Canvas::clip(const Path2D& path, std::string_view rule) {
  if (const auto parsed = parseKeyword<FillRule>("clip", rule)) clip(path, *parsed);
}

}  // namespace gesso
