#pragma once

#include <gesso/base/result.hpp>
#include <gesso/math/color.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace gesso {

inline constexpr int maxImageSide = 32767;
inline constexpr std::int64_t maxImagePixels = std::int64_t{1} << 28;

/// Whether an image or a canvas may have this size: at least 1 x 1, and within the limits above.
Result<void> checkImageSize(std::int64_t width, std::int64_t height);

/// Pixels to read and write: rows of red, green, blue and straight alpha bytes, as on the web.
class ImageData {
 public:
  ImageData() = default;
  /// Transparent black. The size must pass `checkImageSize`.
  ImageData(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  bool empty() const { return data_.empty(); }
  std::span<std::uint8_t> data() { return data_; }
  std::span<const std::uint8_t> data() const { return data_; }

  /// Transparent black outside the image.
  Color pixel(int x, int y) const;
  /// Does nothing outside the image.
  void setPixel(int x, int y, Color color);

  friend bool operator==(const ImageData&, const ImageData&) = default;

 private:
  int width_ = 0;
  int height_ = 0;
  std::vector<std::uint8_t> data_;
};

}  // namespace gesso
