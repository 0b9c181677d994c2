// Drawing images and other canvases.

#include "canvas/context/canvas_impl.hpp"

namespace gesso {
namespace {

constexpr Color untinted{255, 255, 255};

}  // namespace

/// Sprites are drawn by the hundred thousand, so all of this is one function, with nothing passed through memory.
GESSO_ALWAYS_INLINE inline void Canvas::Impl::drawImage(const Image& image, const Rect& source,
                                                        const Rect& destination) {
  if (list.full()) [[unlikely]]
    flush();
  if (takesRuns() && !image.empty() && destination.width > 0 && destination.height > 0 &&
      (state.smoothingQuality == ImageSmoothingQuality::Low || !state.smoothing)) {
    const Transform& t = state.toDevice;
    const SpriteRecorder::Pose pose =
        SpriteRecorder::poseOf(state.clip, Vec2{t.a, t.b} * destination.width, Vec2{t.c, t.d} * destination.height,
                               source.size(), spriteManner() | sprite_manner::bleeds);
    if (pose.suits) {
      Run& run = spriteRecorder.runFor(list, state.clip);
      const auto outcome =
          spriteRecorder.place(list, run, state.clip, image, source, t.map({destination.x, destination.y}), pose,
                               state.scaledAlpha(255) * 0x01010101U, *list.roomForSprites(1));
      if (outcome == SpriteRecorder::Outcome::Added) list.keepSprites(run, 1);
      if (outcome != SpriteRecorder::Outcome::Refused) return;
    }
  }
  paintImage(&image, nullptr, source, destination);
}

/// It has an image or a target.
GESSO_NEVER_INLINE void Canvas::Impl::paintImage(const Image* image, const std::shared_ptr<DeviceTarget>& held,
                                                 Rect source, Rect destination) {
  if (image && image->empty()) return warnOnce("drawImage: ignored, as the image is empty");
  if (!accepts("drawImage", source.x, source.y, source.width, source.height, destination.x, destination.y,
               destination.width, destination.height))
    return;
  // Negative sizes name the same rectangles from another corner: they do not flip the image.
  const Bounds from = Bounds::of(source);
  const Bounds to = Bounds::of(destination);
  const Bounds part = intersect(from, Bounds::of(image ? Box{0, 0, image->width(), image->height()} : held->box()));
  if (part.empty() || to.empty()) return;
  const Vec2 scale{std::abs(destination.width / source.width), std::abs(destination.height / source.height)};
  const Transform toUser{scale.x, 0, 0, scale.y, to.left - from.left * scale.x, to.top - from.top * scale.y};
  draw(Content::Image, [&](Painter& painter) {
    const Bitmap bitmap = image ? hold(list, *image) : Bitmap{.layer = list.layerOf(held)};
    painter.drawImage(
        recolored({bitmap, part, painter.toTarget() * toUser, state.smoothing, true, state.smoothingQuality}),
        painter.resolve(untinted).color);
  });
}

void Canvas::drawImage(const Image& image, double dx, double dy) {
  drawImage(image, dx, dy, image.width(), image.height());
}

void Canvas::drawImage(const Image& image, double dx, double dy, double dw, double dh) {
  if (!image.empty()) impl_->note("drawImage", &image, dx, dy, dw, dh);
  impl_->drawImage(image, {0, 0, 1.0 * image.width(), 1.0 * image.height()}, {dx, dy, dw, dh});
}

void Canvas::drawImage(const Image& image, double sx, double sy, double sw, double sh, double dx, double dy, double dw,
                       double dh) {
  if (!image.empty()) impl_->note("drawImage", &image, sx, sy, sw, sh, dx, dy, dw, dh);
  impl_->drawImage(image, {sx, sy, sw, sh}, {dx, dy, dw, dh});
}

void Canvas::drawImage(const Canvas& canvas, double dx, double dy) {
  drawImage(canvas, dx, dy, canvas.width(), canvas.height());
}

void Canvas::drawImage(const Canvas& canvas, double dx, double dy, double dw, double dh) {
  if (const std::shared_ptr<DeviceTarget> held = impl_->borrowTarget(*canvas.impl_))
    return impl_->paintImage(nullptr, held, {0, 0, 1.0 * held->box().right, 1.0 * held->box().bottom},
                             {dx, dy, dw, dh});
  canvas.impl_->fetchForDrawing();
  drawImage(ImageAccess::wrap(canvas.impl_->surface), dx, dy, dw, dh);
}

void Canvas::drawImage(const Canvas& canvas, double sx, double sy, double sw, double sh, double dx, double dy,
                       double dw, double dh) {
  const double k = canvas.impl_->deviceScale.a;
  const Rect part{sx * k, sy * k, sw * k, sh * k};
  if (const std::shared_ptr<DeviceTarget> held = impl_->borrowTarget(*canvas.impl_))
    return impl_->paintImage(nullptr, held, part, {dx, dy, dw, dh});
  canvas.impl_->fetchForDrawing();
  Box place;
  // What an observer sees must not depend on earlier frames.
  const Image image =
      impl_->observer ? ImageAccess::wrap(canvas.impl_->surface) : canvas.impl_->imageAround(part, place);
  drawImage(image, part.x - place.left, part.y - place.top, part.width, part.height, dx, dy, dw, dh);
}

Image Canvas::Impl::imageAround(const Rect& part, Box& place) {
  if (std::exchange(stampedVersion, surface->version()) != surface->version()) stampedArea = 0;
  // The margin is for smoothing, and whole blocks shrink to the same texels as they would in place.
  constexpr int block = 16;
  Box box = allFinite(part.x, part.y, part.width, part.height)
                ? pixelsTouched(Bounds::of(part).inflated(2), allPixels())
                : Box{};
  box = intersect(
      {box.left & -block, box.top & -block, (box.right + block - 1) & -block, (box.bottom + block - 1) & -block},
      allPixels());
  stampedArea += box.area() + 4096;
  if (box.empty() || stampedArea > allPixels().area() / 4) return ImageAccess::wrap(surface);
  const auto copy = std::make_shared<Surface>(box.width(), box.height());
  const Plane<Pixel> pixels = copy->editPixels();
  for (int y = 0; y < box.height(); ++y)
    std::copy_n(surface->pixels().at(box.left, box.top + y), box.width(), pixels.row(y));
  place = box;
  return ImageAccess::wrap(copy);
}

}  // namespace gesso
