#pragma once

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/math/color.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace gesso {

/// The most pixels along a side of an image or a canvas.
inline constexpr int maxImageSide = 32767;
/// The most pixels in an image or a canvas.
inline constexpr std::int64_t maxImagePixels = std::int64_t{1} << 28;

/// Whether an image or a canvas may have this size: at least 1 x 1, and within the limits above.
Result<void> checkImageSize(std::int64_t width, std::int64_t height);

/// Pixels to read and write: rows of red, green, blue and straight alpha bytes, as on the web.
class ImageData {
 public:
  ImageData() = default;
  /// Transparent black. The size must pass `checkImageSize`.
  ImageData(int width, int height);

  /// In pixels.
  int width() const { return width_; }
  /// In pixels.
  int height() const { return height_; }
  /// Whether it has no pixels.
  bool empty() const { return data_.empty(); }
  /// Four bytes a pixel, from the top left, with no gap between rows.
  std::span<std::uint8_t> data() { return data_; }
  std::span<const std::uint8_t> data() const { return data_; }

  /// Transparent black outside the image.
  Color pixel(int x, int y) const;
  /// Does nothing outside the image.
  void setPixel(int x, int y, Color color);

  friend bool operator==(const ImageData&, const ImageData&) = default;

 private:
  bool gessoFinishLoad() const;

  int width_ = 0;
  int height_ = 0;
  std::vector<std::uint8_t> data_;
  GESSO_FIELDS(width_, height_, data_)
};

}  // namespace gesso
