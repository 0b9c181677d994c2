#pragma once

#include <gesso/canvas/image/image.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/core/mutex.hpp"

namespace gesso {

/// Premultiplied red, green, blue and alpha bytes, in that order in memory.
using Pixel = std::uint32_t;

/// The most pixels that one vector holds. Kernels load and store whole vectors, so rows have this much slack.
inline constexpr int maxLanes = 16;

constexpr int alphaOf(Pixel pixel) { return static_cast<int>(pixel >> 24); }

/// `alpha`, from 0 to 255, replaces the colour's own.
constexpr Pixel premultiply(Color color, std::uint32_t alpha) {
  // Each channel has 16 bits to itself: red, blue, green and then alpha.
  constexpr std::uint64_t low = 0x00ff'00ff'00ff'00ff;
  const std::uint64_t bytes = std::bit_cast<std::uint32_t>(color) | 0xff000000;
  const std::uint64_t product = ((bytes & 0x00ff00ff) | (bytes & 0xff00ff00) << 24) * alpha + 0x0080'0080'0080'0080;
  const std::uint64_t scaled = (product + (product >> 8 & low)) >> 8 & low;
  return static_cast<Pixel>(scaled | scaled >> 24);
}

constexpr Color unpremultiply(Pixel pixel) {
  const std::uint32_t alpha = pixel >> 24;
  const auto channel = [&](int shift) {
    const std::uint32_t value = pixel >> shift & 255;
    return static_cast<std::uint8_t>(alpha == 255 ? value : value >= alpha ? 255 : (value * 255 + alpha / 2) / alpha);
  };
  return alpha == 0 ? Color{0, 0, 0, 0} : Color{channel(0), channel(8), channel(16), static_cast<std::uint8_t>(alpha)};
}

/// Writes four bytes for each pixel, as an `ImageData` has them.
void unpremultiplyRow(std::span<const Pixel> pixels, std::uint8_t* bytes);

/// Rows of values that someone else owns.
template <typename T>
struct Plane {
  T* data = nullptr;
  std::ptrdiff_t stride = 0;
  int width = 0;
  int height = 0;

  T* row(int y) const { return data + y * stride; }
  T* at(int x, int y) const { return row(y) + x; }
  operator Plane<const T>() const { return {data, stride, width, height}; }
};

/// An odd number of cache lines, so that the rows of a column do not compete for the same cache sets.
constexpr std::ptrdiff_t paddedStride(int width) {
  return std::ptrdiff_t{maxLanes} * ((width + 2 * maxLanes - 1) / maxLanes | 1);
}

using detail::Surface;

/// The pixels of an image or a canvas.
class detail::Surface {
 public:
  /// Transparent black. The size must pass `checkImageSize`.
  Surface(int width, int height);
  explicit Surface(const ImageData& pixels);
  Surface(const Surface& other);
  Surface& operator=(const Surface&) = delete;

  int width() const { return pixels_.width; }
  int height() const { return pixels_.height; }
  Plane<const Pixel> pixels() const { return pixels_; }
  /// Forgets what was known about the pixels.
  Plane<Pixel> editPixels();

  /// Changes with the pixels, and is never that of another surface.
  std::uint64_t version() const { return version_; }
  /// True only if every pixel is known to be opaque.
  bool opaque() const { return opaque_; }
  /// True only if these pixels, which lie within the surface, are known to be opaque.
  bool opaqueIn(int left, int top, int right, int bottom) const;
  /// A copy at half the size, rounded up, made on first use. Safe on any thread.
  const Surface& halved() const;
  /// A copy that is blended with `halved` by 1 to 3 quarters, made on first use. Safe on any thread.
  const Surface& softened(int quarters) const;
  /// Its shape in plain white, made on first use. Safe on any thread.
  const Image& silhouette() const;

  /// As a save names it; empty if the pixels came from no file.
  std::string file;
  std::optional<Color> transparentColor;  ///< That was cleared from the file's pixels.

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  static std::uint64_t nextVersion();
  void surveyAlpha();

  std::unique_ptr<void, Free> memory_;
  Plane<Pixel> pixels_;
  std::uint64_t version_ = nextVersion();
  bool opaque_ = false;
  /// A summed-area table of the cells that hold a pixel which is not opaque. Empty if that is not known.
  std::vector<std::uint32_t> seeThroughCells_;
  mutable detail::Mutex copiesMutex_;
  mutable std::unique_ptr<Surface> halved_;
  mutable std::array<std::unique_ptr<Surface>, 3> softened_;
  mutable Image silhouette_;
};

/// The engine's way into an `Image`.
struct ImageAccess {
  static const std::shared_ptr<const Surface>& surface(const Image& image) { return image.surface_; }
  static Image wrap(std::shared_ptr<const Surface> surface) {
    Image image;
    image.surface_ = std::move(surface);
    return image;
  }
};

}  // namespace gesso
