// Drawing images, other canvases and sprites.

#include <bit>

#include "canvas/context/canvas_impl.hpp"

namespace gesso {
namespace {

constexpr Color untinted{255, 255, 255};

Box texelsOf(const Image& image) { return {0, 0, image.width(), image.height()}; }
Rect toRect(const Bounds& bounds) { return {bounds.left, bounds.top, bounds.width(), bounds.height()}; }

Image cutOut(const Image& image, const Box& texels, Color tint) {
  const Plane<const Pixel> pixels = ImageAccess::surface(image)->pixels();
  ImageData part(texels.width(), texels.height());
  const auto scaled = [](int channel, int factor) { return static_cast<std::uint8_t>((channel * factor + 127) / 255); };
  for (int y = 0; y < part.height(); ++y) {
    for (int x = 0; x < part.width(); ++x) {
      const Color color = unpremultiply(*pixels.at(texels.left + x, texels.top + y));
      part.setPixel(x, y, {scaled(color.r, tint.r), scaled(color.g, tint.g), scaled(color.b, tint.b), color.a});
    }
  }
  return Image(part);
}

}  // namespace

void Canvas::Impl::drawImage(const Image& image, Rect source, Rect destination) {
  if (image.empty()) return warnOnce("drawImage: ignored, as the image is empty");
  if (!accepts("drawImage", source.x, source.y, source.width, source.height, destination.x, destination.y,
               destination.width, destination.height))
    return;
  // Negative sizes name the same rectangles from another corner: they do not flip the image.
  const Bounds from = Bounds::of(source);
  const Bounds to = Bounds::of(destination);
  const Bounds part = intersect(from, Bounds::of(texelsOf(image)));
  if (part.empty() || to.empty()) return;
  const Vec2 scale{std::abs(destination.width / source.width), std::abs(destination.height / source.height)};
  const Transform toUser{scale.x, 0, 0, scale.y, to.left - from.left * scale.x, to.top - from.top * scale.y};
  draw(nullptr, [&](Painter& painter) {
    painter.drawImage({image, part, painter.toTarget() * toUser, state.smoothing, true, state.smoothingQuality},
                      painter.resolve(untinted).color);
  });
}

void Canvas::drawImage(const Image& image, double dx, double dy) {
  drawImage(image, dx, dy, image.width(), image.height());
}

void Canvas::drawImage(const Image& image, double dx, double dy, double dw, double dh) {
  if (!image.empty()) impl_->note("drawImage", &image, dx, dy, dw, dh);
  impl_->drawImage(image, toRect(Bounds::of(texelsOf(image))), {dx, dy, dw, dh});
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
  drawImage(canvas.toImage(), dx, dy, dw, dh);
}

void Canvas::drawImage(const Canvas& canvas, double sx, double sy, double sw, double sh, double dx, double dy,
                       double dw, double dh) {
  const double k = canvas.impl_->deviceScale.a;
  Box place;
  // What an observer sees must not depend on earlier frames.
  const Image image =
      impl_->observer ? canvas.toImage() : canvas.impl_->imageAround({sx * k, sy * k, sw * k, sh * k}, place);
  drawImage(image, sx * k - place.left, sy * k - place.top, sw * k, sh * k, dx, dy, dw, dh);
}

Image Canvas::Impl::imageAround(const Rect& part, Box& place) {
  fetchPixels();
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

void Canvas::drawSprites(const Image& image, std::span<const SpriteInstance> sprites) {
  if (image.empty()) return warnOnce("drawSprites: ignored, as the image is empty");
  for (const SpriteInstance& sprite : sprites) {
    const Rect& source = sprite.source;
    const Transform toUser = sprite.transform * Transform::translation({-source.x, -source.y});
    if (!Impl::accepts("drawSprites", toUser.a, toUser.b, toUser.c, toUser.d, toUser.e, toUser.f, source.width,
                       source.height))
      continue;
    const Bounds part = intersect(Bounds::of(source), Bounds::of(texelsOf(image)));
    if (part.empty()) continue;
    if (impl_->observer) impl_->noteSprite(image, sprite, pixelsTouched(part, texelsOf(image)));
    impl_->draw(nullptr, [&](Painter& painter) {
      painter.drawImage({image, part, painter.toTarget() * toUser, impl_->state.smoothing},
                        painter.resolve(sprite.tint).color);
    });
  }
}

/// Standard calls can neither tint nor keep a sprite's neighbours out, so observers get a picture of the sprite alone.
void Canvas::Impl::noteSprite(const Image& image, const SpriteInstance& sprite, const Box& texels) {
  constexpr std::size_t maxCutSprites = 4096;
  if (cutSprites.size() >= maxCutSprites) cutSprites.clear();
  const Color tint{sprite.tint.r, sprite.tint.g, sprite.tint.b};
  // The entry holds the sheet too, so that its address cannot be reused.
  auto& [sheet, cut] = cutSprites[{ImageAccess::surface(image).get(), texels.left, texels.top, texels.right,
                                   texels.bottom, std::bit_cast<std::uint32_t>(tint)}];
  if (cut.empty()) {
    sheet = image;
    cut = cutOut(image, texels, tint);
  }
  const Rect& source = sprite.source;
  const Transform& t = sprite.transform;
  note("save");
  note("transform", t.a, t.b, t.c, t.d, t.e, t.f);
  if (sprite.tint.a != 255) note("globalAlpha=", state.alpha * sprite.tint.a / 255);
  note("drawImage", static_cast<const Image*>(&cut), source.x - texels.left, source.y - texels.top, source.width,
       source.height, 0.0, 0.0, source.width, source.height);
  note("restore");
}

}  // namespace gesso
