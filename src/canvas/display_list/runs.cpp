#include "canvas/display_list/runs.hpp"

namespace gesso {
namespace {

/// Takes out what rounding the corners has added to a side that was as long as its part.
float withoutRounding(float side, float texels) {
  return std::abs(std::abs(side) - texels) < 1.0F / 128 ? std::copysign(texels, side) : side;
}

bool isNearHalf(float x) {
  const float raised = x + 4096;
  return std::abs(raised - static_cast<float>(static_cast<int>(raised)) - 0.5F) < 1.0F / 512;
}

inline float tieShift(float start, float end, float texels) {
  const double edge = std::min(start, end);
  const double toCentre = floorToInt(edge + 0.5) + 0.5 - edge;
  if (toCentre > 0.125 && toCentre < 0.875) return 0;  // It saves a division.
  return static_cast<float>(awayFromTie(toCentre, (end - start) / texels));
}

Quad::Slab slabAlong(float x, float y, float area) {
  const float scale = std::copysign(1 / std::sqrt(x * x + y * y), x);
  return {-y * scale, x * scale, area * std::abs(scale) / 2};
}

}  // namespace

RunSprite PlacedBatch::place(const RunSprite& sprite) const {
  const auto mapped = [&](float x, float y, int axis) { return linear[axis] * x + linear[2 + axis] * y; };
  // Far from every canvas, a sprite only has to stay there.
  const auto placed = [&](float x, float y, int axis) {
    return std::clamp(mapped(x - origin[0], y - origin[1], axis) + shift[axis], -1e5F, 1e5F);
  };
  Pixel product = 0;
  for (int bit = 0; bit < 32; bit += 8)
    product |= ((sprite.tint >> bit & 255) * (tint >> bit & 255) + 127) / 255 << bit;
  return {placed(sprite.startX, sprite.startY, 0),
          placed(sprite.startX, sprite.startY, 1),
          placed(sprite.endX, sprite.endY, 0),
          placed(sprite.endX, sprite.endY, 1),
          mapped(sprite.acrossX, sprite.acrossY, 0),
          mapped(sprite.acrossX, sprite.acrossY, 1),
          product,
          sprite.cell};
}

SpriteCommand::SpriteCommand(const RunSprite& sprite, const SpriteCell& cell, const Box& bounds) {
  const float spanX = sprite.endX - sprite.startX;
  const float spanY = sprite.endY - sprite.startY;
  float x = static_cast<float>(bounds.left) + 0.5F - sprite.startX;
  float y = static_cast<float>(bounds.top) + 0.5F - sprite.startY;
  source.a = source.b = source.c = source.d = 0;
  if (cell.turned) {
    const float downX = spanX - sprite.acrossX;
    const float downY = spanY - sprite.acrossY;
    const float area = sprite.acrossX * downY - sprite.acrossY * downX;
    source.a = cell.width / area * downY;
    source.c = -cell.width / area * downX;
    source.b = -cell.height / area * sprite.acrossY;
    source.d = cell.height / area * sprite.acrossX;
    quad = {sprite.startX + spanX / 2,
            sprite.startY + spanY / 2,
            {slabAlong(sprite.acrossX, sprite.acrossY, std::abs(area)), slabAlong(downX, downY, std::abs(area))}};
  } else if (std::abs(sprite.acrossY) > std::abs(sprite.acrossX)) {
    source.c = cell.width / withoutRounding(spanY, cell.width);
    source.b = cell.height / withoutRounding(spanX, cell.height);
  } else {
    source.a = cell.width / withoutRounding(spanX, cell.width);
    source.d = cell.height / withoutRounding(spanY, cell.height);
    if (!cell.smooth) {
      x -= tieShift(sprite.startX, sprite.endX, cell.width);
      y -= tieShift(sprite.startY, sprite.endY, cell.height);
    } else if (isUnscaled(sprite, cell.width, cell.height)) {
      x = static_cast<float>(subtexelsTo(bounds.left, sprite.startX)) / 128 + 0.5F;
      y = static_cast<float>(subtexelsTo(bounds.top, sprite.startY)) / 128 + 0.5F;
    }
  }
  const Box& texels = cell.texels;
  source.e = source.a * x + source.c * y + (cell.left - static_cast<float>(texels.left));
  source.f = source.b * x + source.d * y + (cell.top - static_cast<float>(texels.top));
  source.originX = bounds.left;
  source.originY = bounds.top;
  source.kind = PixelSource::Kind::Image;

  const bool onGrid = std::abs(source.a) == 1 && std::abs(source.d) == 1 && !cell.turned && isNearHalf(source.e) &&
                      isNearHalf(source.f);
  const Plane<const Pixel> pixels = cell.surface->pixels();
  source.opaque = onGrid ? cell.opaquePart : cell.opaqueTexels;
  source.texels = {pixels.at(texels.left, texels.top), pixels.stride, texels.width(), texels.height()};
  source.sampling = cell.smooth && !onGrid ? Sampling::Linear : Sampling::Nearest;
  source.tilingX = source.tilingY = Tiling::Clamp;
  source.left = static_cast<std::uint16_t>(texels.left);
  source.top = static_cast<std::uint16_t>(texels.top);
  source.surface = cell.surface;
  source.layer = nullptr;

  command.bounds = bounds;
  command.kind = cell.turned ? Command::Kind::Quad : Command::Kind::Block;
  command.operation = cell.adds ? CompositeOperation::Lighter : CompositeOperation::SourceOver;
  command.color = sprite.tint;
  command.pixelSource = &source;
  command.clip = nullptr;
  command.quad = &quad;
}

}  // namespace gesso
