// Carrying out a canvas's queued drawing, on the CPU or on a device, and moving its pixels between the two.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/shader_host.hpp"

namespace gesso {
namespace {

// A canvas that is drawn onto a device's moves there once it changes twice within a few frames. One that then stays
// the same for long goes back, where a lost context cannot take its picture.
constexpr std::int64_t framesBetweenChanges = 8;
constexpr std::int64_t framesUntilSettled = 120;

}  // namespace

const void* thisThread() {
  thread_local char mark;
  return &mark;
}

Plane<Pixel> Canvas::Impl::editSurface() {
  if (surface.use_count() > 1) surface = std::make_shared<Surface>(*surface);
  surfaceDrawn = true;
  return surface->editPixels();
}

void Canvas::Impl::drawOnCpu(std::span<const Command> commands, const PlacedPixels& pixels) {
  for (const Layer* layer : list.layers()) {
    if (layer->shader)
      ShaderHost::local().omit({layer->shader->call->shader->name + " is left out, as the GPU has failed"});
  }
  renderer.draw(list, commands, pixels);
}

void Canvas::Impl::render(std::span<const Command> commands) {
  if (Device* holder = commands.empty() ? nullptr : device()) {
    // A list that paints with the target must find it as it was.
    if (std::shared_ptr<DeviceTarget> copy = target.use_count() > 1 ? holder->copyOf(*target) : nullptr) target = copy;
    holder->render(list, commands, renderer, *target, allPixels());
    surfaceBehind = true;
  }
  if (target && !device()) leaveDevice();
  if (commands.empty()) return;
  if (!target) drawOnCpu(commands, PlacedPixels::of(editSurface()));
  changed = true;
}

Canvas::Impl::Rendered Canvas::Impl::renderApart(const Layer& layer) {
  Box box = layer.box;
  box.left &= -maxLanes;  // Tiles of coverage start at such columns.
  if (!checkImageSize(box.width(), box.height())) {
    warnOnce("a layer is over the limits of an image, so what it held when the canvas was flushed is left out");
    return {};
  }
  if (Device* holder = device()) {
    const std::shared_ptr<DeviceTarget> made = holder->makeTarget(box.width(), box.height(), nullptr);
    if (made) holder->render(list, layer.commands, renderer, *made, box);
    if (device()) return {made, {}, box};
  }
  const auto pixels = std::make_shared<Surface>(box.width(), box.height());
  drawOnCpu(layer.commands, PlacedPixels::of(pixels->editPixels(), box.left, box.top));
  return {nullptr, ImageAccess::wrap(pixels), box};
}

/// What each open layer holds so far becomes a picture, which it then goes on from.
void Canvas::Impl::flushUnderLayers() {
  std::vector<const Layer*> contents(layers.size());
  for (std::size_t depth = layers.size(); depth-- > 0;) contents[depth] = list.closeLayer(layers[depth].firstCommand);
  renderer.prepare(list);
  std::vector<Rendered> pictures(layers.size());
  for (std::size_t depth = 0; depth < layers.size(); ++depth) {
    if (contents[depth]) pictures[depth] = renderApart(*contents[depth]);
  }
  render(list.commands());
  renderer.finish();
  list.clear();
  for (std::size_t depth = 0; depth < layers.size(); ++depth) {
    layers[depth].firstCommand = list.openLayer();
    const auto& [held, image, box] = pictures[depth];
    if (box.empty()) continue;
    const Bitmap bitmap = held ? Bitmap{.layer = list.layerOf(held)} : hold(list, image);
    const ClipRegion clip = ClipRegion::of(box);
    Painter(list, state, clip, CompositeOperation::Copy)
        .drawImage({bitmap, Bounds::of(bitmap.box()), Transform::translation({1.0 * box.left, 1.0 * box.top}), false},
                   opaqueWhite);
  }
  list.forgiveBytes();
}

void Canvas::Impl::flush() {
  if (!layers.empty()) return flushUnderLayers();
  renderer.prepare(list);
  render(list.commands());
  renderer.finish();
  list.clear();
}

void Canvas::Impl::readTarget() {
  if (std::exchange(surfaceBehind, false) && !target->read(editSurface())) pixelsLost = true;
}

void Canvas::Impl::fetchForDrawing() {
  flush();
  if (target) isRead = true;
  pinned ? readTarget() : leaveDevice();
}

void Canvas::Impl::fetchPixels() {
  fetchForDrawing();
  isRead = true;
}

void Canvas::Impl::leaveDevice() {
  readTarget();
  target.reset();
  sizeList();
}

void Canvas::Impl::moveTo(Device& to) {
  leaveDevice();
  target = to.makeTarget(surface->width(), surface->height(), surfaceDrawn ? surface.get() : nullptr);
  changedAt = to.frame;
  sizeList();
}

std::shared_ptr<DeviceTarget> Canvas::Impl::borrowTarget(Impl& source) {
  if (&source != this && !source.layers.empty())
    warnOnce("drawImage: that canvas has an open layer, which is left out");
  if (observer || dryRun) return nullptr;
  if (!target && source.device() && mayMove()) moveTo(*source.device());
  Device* const holder = device();
  if (!holder) return nullptr;
  if (&source != this && !source.pinned) source.followUse(*holder);
  if (source.device() != holder) return nullptr;
  source.flush();
  source.changed = false;
  return source.device() ? source.target : nullptr;
}

/// Called as a canvas on `user` draws this one.
void Canvas::Impl::followUse(Device& user) {
  if (changed || !list.empty()) {
    if (!target && mayMove() && changedAt && user.frame - *changedAt <= framesBetweenChanges) moveTo(user);
    changedAt = user.frame;
    flush();
    changed = false;
  } else if (target && user.frame - changedAt.value_or(0) > framesUntilSettled) {
    leaveDevice();
  }
}

void Canvas::flush() {
  impl_->flush();
  if (Device* holder = impl_->pinned ? impl_->device() : nullptr) ++holder->frame;
}

void CanvasAccess::useDevice(Canvas& canvas, Device* device) {
  Canvas::Impl& impl = *canvas.impl_;
  impl.pinned = device != nullptr;
  if (device && device == impl.device()) return;
  impl.flush();
  device ? impl.moveTo(*device) : impl.leaveDevice();
}

bool CanvasAccess::lostPixels(const Canvas& canvas) {
  canvas.impl_->render({});
  return canvas.impl_->pixelsLost;
}

const DeviceTarget* CanvasAccess::target(const Canvas& canvas) {
  canvas.impl_->flush();
  return canvas.impl_->target.get();
}

DeviceTarget* CanvasAccess::editTarget(Canvas& canvas) {
  canvas.impl_->flush();
  canvas.impl_->surfaceBehind = canvas.impl_->target != nullptr;
  return canvas.impl_->target.get();
}

std::pair<int, int> CanvasAccess::deviceSize(const Canvas& canvas) {
  return {canvas.impl_->surface->width(), canvas.impl_->surface->height()};
}

}  // namespace gesso
