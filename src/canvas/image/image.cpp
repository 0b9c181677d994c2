#include <gesso/canvas/image/image.hpp>

#include "canvas/image/surface.hpp"

namespace gesso {

Image::Image(const ImageData& pixels) : surface_(pixels.empty() ? nullptr : std::make_shared<Surface>(pixels)) {}

int Image::width() const { return surface_ ? surface_->width() : 0; }

int Image::height() const { return surface_ ? surface_->height() : 0; }

ImageData Image::toImageData() const {
  if (!surface_) return {};
  ImageData result(width(), height());
  for (int y = 0; y < height(); ++y) {
    unpremultiplyRow(std::span(surface_->pixels().row(y), width()), &result.data()[std::size_t{4} * y * width()]);
  }
  return result;
}

}  // namespace gesso
