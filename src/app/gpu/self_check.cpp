#include "app/gpu/self_check.hpp"

#include "canvas/context/canvas_access.hpp"

namespace gesso::gpu {
namespace {

constexpr int side = 48;
/// The renderers round differently, and hardware filters with as few as six bits. A fault is far worse than either.
constexpr int slack = 16;

/// Nothing in it lies on a tie that a GPU may fairly break the other way.
void drawSample(Canvas& canvas, const Image& image) {
  const CanvasGradient gradient = [] {
    CanvasGradient made = Canvas::createRadialGradient(8, 8, 0, 12, 8, 40);
    made.addColorStop(0, Color(250, 40, 0));
    made.addColorStop(1, Color(0, 90, 250));
    return made;
  }();
  canvas.setFillStyle(gradient);
  canvas.fillRect(0, 0, side, side / 2.0);
  canvas.setFillStyle(Color(40, 220, 90, 200));
  canvas.moveTo(2, 3);
  canvas.lineTo(45, 9);
  canvas.lineTo(20, 44);
  canvas.fill();
  canvas.setGlobalCompositeOperation(CompositeOperation::Difference);
  canvas.fillRect(30.5, 2.5, 12, 20);
  canvas.setGlobalCompositeOperation(CompositeOperation::SourceOver);
  canvas.drawImage(image, 1.3, 26.3, 14, 20);
  // Enough of each to be drawn as a whole run. Nearly all are clear, so that no rounding adds up.
  constexpr int inRun = 600;
  for (int i = 0; i < inRun; ++i) {
    const CircleInstance disc{38, 34, 7, Color(250, 220, 0, i == inRun / 2 ? 255 : 0)};
    canvas.fillCircles({&disc, 1});
  }
  canvas.rotate(0.2);
  for (int i = 0; i < inRun; ++i) {
    canvas.setGlobalAlpha(i == inRun / 2 ? 1 : 0);
    canvas.drawImage(image, 24, 26, 10, 12);
  }
}

}  // namespace

bool drawsCorrectly(Device& device) {
  ImageData texels(2, 2);
  texels.setPixel(0, 0, {255, 0, 0});
  texels.setPixel(1, 0, {0, 255, 0, 128});
  texels.setPixel(1, 1, {0, 0, 255});
  const Image image(texels);
  Canvas expected(side, side, {.threads = 1});
  Canvas actual(side, side, {.threads = 1});
  CanvasAccess::useDevice(actual, &device);
  drawSample(expected, image);
  drawSample(actual, image);
  const PixelView a = CanvasAccess::pixels(expected);
  const PixelView b = CanvasAccess::pixels(actual);
  for (std::ptrdiff_t i = 0; i < std::ptrdiff_t{4} * side * side; ++i) {
    const auto channel = [&](const PixelView& view) {
      return static_cast<int>(view.pixels[i / 4 / side * view.stride + i / 4 % side] >> i % 4 * 8 & 255);
    };
    if (std::abs(channel(a) - channel(b)) > slack) return false;
  }
  return !device.failed();
}

}  // namespace gesso::gpu
