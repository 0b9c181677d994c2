#include <gesso/canvas/image/image_data.hpp>

namespace gesso {

Result<void> checkImageSize(std::int64_t width, std::int64_t height) {
  const auto refuse = [&](const char* reason) {
    return Error{std::to_string(width) + " x " + std::to_string(height) + " pixels " + reason};
  };
  if (width < 1 || height < 1) return refuse("is empty; the least is 1 x 1");
  if (width > maxImageSide || height > maxImageSide) return refuse("is over the limit of 32,767 a side");
  if (width * height > maxImagePixels) return refuse("is over the limit of 268,435,456 in all");
  return {};
}

ImageData::ImageData(int width, int height) : width_(width), height_(height) {
  const Result<void> size = checkImageSize(width, height);
  GESSO_ASSERT(size, size.error().message.c_str());
  data_.resize(std::size_t{4} * width * height);
}

Color ImageData::pixel(int x, int y) const {
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return {0, 0, 0, 0};
  const std::uint8_t* bytes = &data_[(static_cast<std::size_t>(y) * width_ + x) * 4];
  return {bytes[0], bytes[1], bytes[2], bytes[3]};
}

void ImageData::setPixel(int x, int y, Color color) {
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
  std::uint8_t* bytes = &data_[(static_cast<std::size_t>(y) * width_ + x) * 4];
  bytes[0] = color.r;
  bytes[1] = color.g;
  bytes[2] = color.b;
  bytes[3] = color.a;
}

bool ImageData::gessoFinishLoad() const {
  if (data_.empty()) return width_ == 0 && height_ == 0;
  return checkImageSize(width_, height_) && data_.size() == std::size_t{4} * width_ * height_;
}

}  // namespace gesso
