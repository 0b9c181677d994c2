#include <gesso/engine/draw/particles.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

// Particles pass to the canvas in runs that stay in the processor's nearest cache.
constexpr int runLength = 512;

void drawAsImages(Canvas& canvas, std::span<const CircleInstance> shapes, const Image& image) {
  const Rect whole{0, 0, static_cast<double>(image.width()), static_cast<double>(image.height())};
  std::array<SpriteInstance, runLength / 4> sprites;
  std::size_t count = 0;
  for (const CircleInstance& shape : shapes) {
    if (shape.radius == 0) continue;
    const double scale = 2 * shape.radius / whole.width;
    sprites[count++] = {
        whole, {scale, 0, 0, scale, shape.x - shape.radius, shape.y - scale * whole.height / 2}, shape.color};
    if (count == sprites.size()) canvas.drawSprites(image, std::span(sprites).first(std::exchange(count, 0)));
  }
  if (count > 0) canvas.drawSprites(image, std::span(sprites).first(count));
}

}  // namespace

void drawParticles(Canvas& canvas, const Particles& particles, const Frame& frame, const ParticleLook& look) {
  if (particles.empty()) return;
  canvas.save();
  if (look.additive) canvas.setGlobalCompositeOperation(CompositeOperation::Lighter);
  alignas(64) std::array<CircleInstance, runLength> shapes;
  for (int first = 0; first < particles.size(); first += runLength) {
    const auto run = std::span(shapes).first(particles.shapes(frame, first, shapes));
    if (look.image.empty()) {
      canvas.fillCircles(run);
    } else {
      drawAsImages(canvas, run, look.image);
    }
  }
  canvas.restore();
}

const Image& softDot() {
  static const Image image = [] {
    constexpr int side = 64;
    ImageData pixels(side, side);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const Vec2 offset = Vec2{x + 0.5, y + 0.5} / (side / 2.0) - Vec2{1, 1};
        const double falloff = std::max(0.0, 1 - dot(offset, offset));
        pixels.setPixel(x, y, Color(255, 255, 255).withAlpha(falloff * falloff * falloff));
      }
    }
    return Image(pixels);
  }();
  return image;
}

void fadeTrails(Canvas& canvas, const Frame& frame, const TrailLook& look) {
  if (!expect(isAmount(look.rate), "fadeTrails: rate must be finite and not negative") || !(frame.dt > 0)) return;
  // Each fade rounds to 8 bits, which many faint ones would add up. So a fast display still fades 60 times a second.
  const bool fast = frame.dt < 1.0 / 100 && frame.time > 0;
  const auto tickAt = [](double time) { return std::floor(time * 60 + 0.4); };
  const double elapsed = fast ? (tickAt(frame.time) - tickAt(frame.time - frame.dt)) / 60 : frame.dt;
  if (elapsed == 0) return;
  canvas.save();
  canvas.resetTransform();
  canvas.setGlobalAlpha(1);
  canvas.setGlobalCompositeOperation(CompositeOperation::SourceOver);
  canvas.setFillStyle(look.color.withAlpha(1 - math::exp(-look.rate * elapsed)));
  canvas.fillRect(0, 0, canvas.width(), canvas.height());
  canvas.restore();
}

}  // namespace gesso
