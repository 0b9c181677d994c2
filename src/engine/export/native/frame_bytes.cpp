#include "engine/export/native/frame_bytes.hpp"

#include "canvas/image/surface.hpp"

#include <algorithm>
#include <cstring>

namespace gesso {

bool packOverBlack(const PixelView& picture, std::span<std::uint8_t> bytes) {
  const std::size_t rowBytes = picture.width * sizeof(Pixel);
  Pixel common = ~Pixel{0};
  for (int y = 0; y < picture.height; ++y) {
    const Pixel* const row = picture.pixels + y * picture.stride;
    std::memcpy(&bytes[y * rowBytes], row, rowBytes);
    int x = 0;
    for (; x + 4 <= picture.width; x += 4) common &= (row[x] & row[x + 1]) & (row[x + 2] & row[x + 3]);
    for (; x < picture.width; ++x) common &= row[x];
  }
  return alphaOf(common) == 255;
}

void packStraight(const PixelView& picture, std::span<std::uint8_t> bytes) {
  if (packOverBlack(picture, bytes)) return;
  std::uint8_t* to = bytes.data();
  for (int y = 0; y < picture.height; ++y) {
    for (const Pixel pixel : std::span(picture.pixels + y * picture.stride, picture.width)) {
      if (pixel != 0 && alphaOf(pixel) != 255) {
        const Color color = unpremultiply(pixel);
        std::memcpy(to, &color, sizeof color);
      }
      to += sizeof(Pixel);
    }
  }
}

void spreadColors(std::span<std::uint8_t> bytes, int width, int height) {
  const auto at = [&](int x, int y) {
    return &bytes[sizeof(Pixel) * (std::size_t{1} * std::min(y, height - 1) * width + std::min(x, width - 1))];
  };
  const auto alpha = [](const std::uint8_t* pixel) { return pixel[3]; };
  for (int y = 0; y < height; y += 2) {
    for (int x = 0; x < width; x += 2) {
      std::uint8_t* const block[] = {at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)};
      const std::uint8_t* const solid = std::ranges::max(block, {}, alpha);
      if (alpha(solid) == 0) continue;
      for (std::uint8_t* const pixel : block) {
        if (alpha(pixel) == 0) std::copy_n(solid, 3, pixel);
      }
    }
  }
}

bool hardenAlpha(std::span<std::uint8_t> bytes) {
  bool wasHard = true;
  bool anyClear = false;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(Pixel)) {
    const std::uint8_t alpha = bytes[at + 3];
    anyClear = anyClear || alpha < 128;
    if (alpha == 0 || alpha == 255) continue;
    wasHard = false;
    if (alpha >= 128) {
      bytes[at + 3] = 255;
    } else {
      std::fill_n(&bytes[at], sizeof(Pixel), 0);
    }
  }
  // ffmpeg never wipes a frame that has no clear pixel, so it would show through all the later ones.
  if (!anyClear) std::fill_n(bytes.begin(), sizeof(Pixel), 0);
  return wasHard;
}

}  // namespace gesso
