#include "engine/runner/kept_picture.hpp"

#include "canvas/image/surface.hpp"
#include "engine/runner/frame_renderer.hpp"

namespace gesso {
namespace {

void replaceWith(Canvas& canvas, const Image& image, Vec2 size) {
  canvas.clearRect(0, 0, size.x, size.y);
  canvas.drawImage(image, 0, 0, size.x, size.y);
}

}  // namespace

void KeptPicture::takeIn(const Canvas& canvas, Color background) {
  const Image now = canvas.toImage();
  const Vec2 size{1.0 * canvas.width(), 1.0 * canvas.height()};
  const Vec2 both{std::max(size.x, size_.x), std::max(size.y, size_.y)};
  if (whole_.empty() || !checkImageSize(std::llround(both.x), std::llround(both.y))) {
    whole_ = now;
    size_ = size;
    return;
  }
  const auto mask = std::make_shared<Surface>(now.width(), now.height());
  const auto changed = std::make_shared<Surface>(now.width(), now.height());
  const Plane<Pixel> maskPixels = mask->editPixels();
  const Plane<Pixel> changedPixels = changed->editPixels();
  for (int y = 0; y < now.height(); ++y) {
    const Pixel* const before = ImageAccess::surface(painted_)->pixels().row(y);
    const Pixel* const after = ImageAccess::surface(now)->pixels().row(y);
    for (int x = 0; x < now.width(); ++x) {
      if (before[x] != after[x]) *maskPixels.at(x, y) = ~Pixel{0}, *changedPixels.at(x, y) = after[x];
    }
  }
  const double scale = allowedScale(both, std::max(whole_.width() / size_.x, now.width() / size.x));
  Canvas merged(static_cast<int>(both.x), static_cast<int>(both.y), {scale, 1});
  merged.setFillStyle(background);
  merged.fillRect(0, 0, both.x, both.y);
  replaceWith(merged, whole_, size_);
  for (const auto& [part, operation] :
       {std::pair{mask, CompositeOperation::DestinationOut}, {changed, CompositeOperation::Lighter}}) {
    merged.setGlobalCompositeOperation(operation);
    merged.setImageSmoothingEnabled(false);
    merged.drawImage(ImageAccess::wrap(part), 0, 0, size.x, size.y);
  }
  whole_ = merged.toImage();
  size_ = both;
}

void KeptPicture::paintOnto(Canvas& canvas) {
  replaceWith(canvas, whole_, size_);
  painted_ = canvas.toImage();
}

}  // namespace gesso
