#pragma once

// Reading and comparing what a canvas holds.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/math/random.hpp>

#include <algorithm>
#include <cmath>

#include "canvas/context/canvas_access.hpp"

namespace gesso::test {

inline std::string colorAt(const Canvas& canvas, int x, int y) {
  return canvas.getImageData(x, y, 1, 1).pixel(0, 0).toString();
}

inline int alphaAt(const Canvas& canvas, int x, int y) { return canvas.getImageData(x, y, 1, 1).pixel(0, 0).a; }

/// The premultiplied bytes of every device pixel.
inline std::vector<std::uint8_t> bytesOf(const Canvas& canvas) {
  const PixelView view = CanvasAccess::pixels(canvas);
  std::vector<std::uint8_t> bytes;
  for (int y = 0; y < view.height; ++y) {
    const auto* row = reinterpret_cast<const std::uint8_t*>(view.pixels + y * view.stride);
    bytes.insert(bytes.end(), row, row + 4 * view.width);
  }
  return bytes;
}

/// The area that is painted, in device pixels.
inline double inkOf(const Canvas& canvas) {
  const std::vector<std::uint8_t> bytes = bytesOf(canvas);
  double sum = 0;
  for (std::size_t i = 3; i < bytes.size(); i += 4) sum += bytes[i];
  return sum / 255;
}

inline int largestDifference(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
  if (a.size() != b.size()) return 256;
  int largest = 0;
  const std::uint8_t* other = b.data();
  for (const int value : a) largest = std::max(largest, std::abs(value - *other++));
  return largest;
}

inline int largestDifference(const Canvas& a, const Canvas& b) { return largestDifference(bytesOf(a), bytesOf(b)); }

inline int largestDifference(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

inline Color randomColor(Random& random, bool opaque = false) {
  const std::uint64_t bits = random.next();
  const auto byte = [&](int index) { return static_cast<std::uint8_t>(bits >> 8 * index); };
  return {byte(0), byte(1), byte(2), opaque || byte(4) < 80 ? std::uint8_t{255} : byte(3)};
}

template <typename ColorAt>
Image imageOf(int width, int height, const ColorAt& colorAt) {
  ImageData pixels(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) pixels.setPixel(x, y, colorAt(x, y));
  }
  return Image(pixels);
}

inline Image noiseImage(int width, int height, Random& random, bool opaque = false) {
  return imageOf(width, height, [&](int, int) { return randomColor(random, opaque); });
}

}  // namespace gesso::test
