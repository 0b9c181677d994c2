// Reading and writing a canvas's pixels.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/pixel_sources.hpp"

namespace gesso {

ImageData Canvas::getImageData(int x, int y, int width, int height) const {
  const Bounds wanted = Bounds::of(Rect{1.0 * x, 1.0 * y, 1.0 * width, 1.0 * height});
  if (const Result<void> size = checkImageSize(std::abs(std::int64_t{width}), std::abs(std::int64_t{height})); !size) {
    warnOnce("getImageData: " + size.error().message);
    return {};
  }
  ImageData result(std::abs(width), std::abs(height));
  const Box part = pixelsTouched(wanted, {0, 0, impl_->width, impl_->height});
  if (part.empty() || impl_->dryRun) return result;

  Image image = toImage();
  Box source = part;
  if (impl_->deviceScale != Transform{}) {
    Canvas resampled(part.width(), part.height(), {.threads = 1});
    resampled.drawImage(image, -part.left, -part.top, impl_->width, impl_->height);
    image = resampled.toImage();
    source = part.moved(-part.left, -part.top);
  }
  const Plane<const Pixel> pixels = ImageAccess::surface(image)->pixels();
  const Box place = part.moved(-floorToInt(wanted.left), -floorToInt(wanted.top));
  for (int row = 0; row < part.height(); ++row) {
    std::uint8_t* bytes = &result.data()[(static_cast<std::size_t>(place.top + row) * result.width() + place.left) * 4];
    unpremultiplyRow(std::span(pixels.at(source.left, source.top + row), part.width()), bytes);
  }
  return result;
}

void Canvas::putImageData(const ImageData& pixels, int dx, int dy) {
  putImageData(pixels, dx, dy, 0, 0, pixels.width(), pixels.height());
}

void Canvas::putImageData(const ImageData& pixels, int dx, int dy, int dirtyX, int dirtyY, int dirtyWidth,
                          int dirtyHeight) {
  if (pixels.empty()) return;
  if (!impl_->layers.empty()) return warnOnce("putImageData: ignored, as a layer is open");
  const Vec2 offset{1.0 * dx, 1.0 * dy};
  const Rect dirty{1.0 * dirtyX, 1.0 * dirtyY, 1.0 * dirtyWidth, 1.0 * dirtyHeight};
  impl_->note("putImageData", &pixels, offset.x, offset.y, dirty.x, dirty.y, dirty.width, dirty.height);
  const Bounds onCanvas = Bounds::of(Box{0, 0, impl_->width, impl_->height}).moved(-offset);
  const Box part = pixelsTouched(intersect(Bounds::of(dirty), onCanvas), {0, 0, pixels.width(), pixels.height()});
  if (part.empty() || impl_->dryRun) return;

  DisplayList& list = impl_->list;
  if (list.full()) flush();
  const Plane<Pixel> copy{list.arena().allocate<Pixel>(part.area()), part.width(), part.width(), part.height()};
  for (int row = 0; row < part.height(); ++row) {
    const std::uint8_t* bytes =
        &pixels.data()[(static_cast<std::size_t>(part.top + row) * pixels.width() + part.left) * 4];
    for (Pixel& pixel : std::span(copy.row(row), part.width())) {
      pixel = premultiply({bytes[0], bytes[1], bytes[2]}, bytes[3]);
      bytes += 4;
    }
  }

  // Neither the clip nor any attribute applies.
  const Box place = part.moved(dx, dy);
  const ClipRegion all = ClipRegion::of(impl_->allPixels());
  Painter(list, impl_->state, all, CompositeOperation::Copy)
      .fillRect({1.0 * place.left, 1.0 * place.top, 1.0 * place.width(), 1.0 * place.height()}, impl_->deviceScale,
                {opaqueWhite, makeBlitSource(list, copy, place, impl_->deviceScale.a)}, true);
}

}  // namespace gesso
