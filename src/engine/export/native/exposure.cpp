#include "engine/export/native/exposure.hpp"

#include "engine/export/native/exposure_kernels.hpp"

#include <algorithm>
#include <cstring>

namespace gesso {

Exposure::Exposure(int width, int height)
    : width_(width),
      height_(height),
      stripsPerRow_((width + stripWidth - 1) / stripWidth),
      strips_(std::size_t{1} * stripsPerRow_ * height),
      latest_(strips_.size() * stripWidth),
      sums_(latest_.size() * sizeof latest_[0]) {}

void Exposure::add(const PixelView& sample) {
  std::size_t index = 0;
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; x += stripWidth, ++index) {
      const std::uint32_t* const pixels = sample.pixels + y * sample.stride + x;
      const std::size_t bytes = std::min(stripWidth, width_ - x) * sizeof *pixels;
      std::uint32_t* const latest = &latest_[index * stripWidth];
      if (std::memcmp(latest, pixels, bytes) == 0) continue;
      Strip& strip = strips_[index];
      if (samples_ > 0) addToSums({latest, stripWidth}, samples_ - strip.since, &sums_[index * stripWidth * 4]);
      strip.since = samples_;
      std::memcpy(latest, pixels, bytes);
    }
  }
  ++samples_;
}

PixelView Exposure::develop() {
  for (std::size_t index = 0; index < strips_.size(); ++index) {
    const int since = std::exchange(strips_[index].since, 0);
    if (since == 0) continue;
    const std::span<std::uint32_t> latest(&latest_[index * stripWidth], stripWidth);
    std::uint16_t* const sums = &sums_[index * stripWidth * 4];
    addToSums(latest, samples_ - since, sums);
    takeMeans(sums, samples_, latest);
    blurred_ = true;
  }
  samples_ = 0;
  return {latest_.data(), width_, height_, std::ptrdiff_t{stripsPerRow_} * stripWidth};
}

}  // namespace gesso
