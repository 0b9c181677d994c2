#pragma once

#include <gmock/gmock.h>

#include "app/sdl/headless_gpu.hpp"
#include "support/picture.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {

/// Needs EGL and any driver for it; Mesa's software one will do.
class GpuTest : public testing::Test {
 protected:
  void SetUp() override { open({}); }

  void open(const gpu::GpuOptions& options) {
    device.reset();
    const Result<std::shared_ptr<Device>> opened = desktop::openHeadlessGpu(options);
    ASSERT_TRUE(opened) << opened.error().message;
    device = *opened;
  }

  Canvas gpuCanvas(int width, int height) const {
    Canvas canvas(width, height);
    CanvasAccess::useDevice(canvas, device.get());
    return canvas;
  }

  /// The largest difference between the two renderers, in any channel of all but `spared` pixels.
  template <typename Draw>
  int differenceFromCpu(int width, int height, const Draw& draw, std::size_t spared = 0) const {
    Canvas onCpu(width, height);
    Canvas onGpu = gpuCanvas(width, height);
    draw(onCpu);
    draw(onGpu);
    const std::vector<std::uint8_t> expected = bytesOf(onCpu);
    const std::vector<std::uint8_t> actual = bytesOf(onGpu);
    EXPECT_FALSE(device->failed());
    if (spared == 0) return largestDifference(expected, actual);
    std::vector<int> differences;
    for (std::size_t i = 0; i < expected.size(); i += 4)
      differences.push_back(largestDifference(std::span(expected).subspan(i, 4), std::span(actual).subspan(i, 4)));
    std::nth_element(differences.begin(), differences.begin() + spared, differences.end(), std::greater());
    return differences[spared];
  }

  std::shared_ptr<Device> device;
};

inline Image plainImage(int width, int height, Color color) {
  Canvas canvas(width, height);
  canvas.setFillStyle(color);
  canvas.fillRect(0, 0, width, height);
  return canvas.toImage();
}

}  // namespace gesso::test
