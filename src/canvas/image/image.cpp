#include <gesso/canvas/image/image.hpp>

#include <cstring>

#include "canvas/image/surface.hpp"

namespace gesso {

Image::Image(const ImageData& pixels) : surface_(pixels.empty() ? nullptr : std::make_shared<Surface>(pixels)) {}

int Image::width() const { return surface_ ? surface_->width() : 0; }

int Image::height() const { return surface_ ? surface_->height() : 0; }

ImageData Image::toImageData() const {
  if (!surface_) return {};
  ImageData result(width(), height());
  std::uint8_t* bytes = result.data().data();
  for (int y = 0; y < height(); ++y) {
    for (const Pixel pixel : std::span(surface_->pixels().row(y), width())) {
      const Color color = unpremultiply(pixel);
      std::memcpy(bytes, &color, sizeof color);
      bytes += sizeof color;
    }
  }
  return result;
}

}  // namespace gesso
