// Carrying out a canvas's queued drawing, on the CPU or on a device, and moving its pixels between the two.

#include "canvas/context/canvas_impl.hpp"

namespace gesso {

Plane<Pixel> Canvas::Impl::editSurface() {
  if (surface.use_count() > 1) surface = std::make_shared<Surface>(*surface);
  surfaceDrawn = true;
  return surface->editPixels();
}

void Canvas::Impl::flush() {
  if (device && !list.empty()) {
    device->render(list, renderer, *target);
    surfaceBehind = true;
  }
  if (device && device->failed()) leaveDevice();
  if (!device && !list.empty()) renderer.render(list, editSurface());
  list.clear();
}

void Canvas::Impl::readTarget() {
  if (std::exchange(surfaceBehind, false)) device->read(*target, editSurface());
}

void Canvas::Impl::fetchPixels() {
  flush();
  readTarget();
}

void Canvas::Impl::leaveDevice() {
  readTarget();
  target.reset();
  device.reset();
}

void CanvasAccess::useDevice(Canvas& canvas, std::shared_ptr<Device> device) {
  Canvas::Impl& impl = *canvas.impl_;
  if (device == impl.device) return;
  impl.flush();
  impl.leaveDevice();
  const Box all = impl.allPixels();
  if (device) impl.target = device->makeTarget(all.width(), all.height());
  if (!impl.target) return;
  impl.device = std::move(device);
  if (!impl.surfaceDrawn) return;
  impl.list.keepAlive(impl.surface, 0);
  Painter(impl.list, impl.state, ClipRegion::of(all), CompositeOperation::Copy)
      .fillBlock(all, {opaqueWhite, makeBlitSource(impl.list, impl.surface->pixels(), all)});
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
