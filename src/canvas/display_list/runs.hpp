#pragma once

// Sprites and discs that follow one another are one command over compact instances, which a GPU reads as they are.

#include <gesso/sim/core/compiler.hpp>

#include <memory>
#include <span>

#include "canvas/display_list/command.hpp"

namespace gesso {

/// In pixels. Beyond it, single precision starts to show at the rim of a circle or a quad.
inline constexpr double largestFigure = 4096;

struct RunDisc {
  float x, y;
  float radius;  ///< Negative for a disc that is blended by `Lighter`.
  Pixel color;
};

/// A part of an image and a way to draw it, which the sprites of a run share.
struct SpriteCell {
  const Surface* surface;
  float left, top, width, height;  ///< The part, in the surface's texels.
  Box texels;                      ///< Those that may be sampled.
  bool smooth;
  bool turned;  ///< Whether its sides are off the axes, and so soft. Otherwise they snap to pixels.
  bool adds;    ///< Whether it is blended by `Lighter`.
  bool opaquePart;
  bool opaqueTexels;
};

/// Both corners are stored, so that tiles which share an edge round it the same way.
struct RunSprite {
  float startX, startY;    ///< Where the part's top-left corner lands.
  float endX, endY;        ///< The opposite corner.
  float acrossX, acrossY;  ///< The part's top side.
  Pixel tint;
  std::uint32_t cell;  ///< Counted from the run's first.
};

/// Sprites that outlast the list, and where they go this time: to `linear * (point - origin) + shift`.
struct PlacedBatch {
  std::size_t owner;  ///< Among what the list holds. It tells how long a copy of the sprites is worth keeping.
  const RunSprite* sprites;
  std::array<float, 4> linear;
  std::array<float, 2> origin;
  std::array<float, 2> shift;
  Pixel tint;

  RunSprite place(const RunSprite& sprite) const;
};

/// A stretch of the list's sprites or discs. The bounds of its command clip them.
struct Run {
  std::uint32_t first;
  std::uint32_t count;
  std::uint32_t firstCell;
  std::uint32_t cellCount;
  const PlacedBatch* batch;  ///< If it is there, it has the sprites.
};

/// Numbers as large as any canvas are positive once this is added, so truncating rounds them down.
inline constexpr int coordinateBias = 1 << 17;

/// No circle whose centre is further out than this, along either axis, reaches any canvas.
inline constexpr double farthestCircle = 40'000;

/// The pixels that a circle touches, and perhaps a few that it just misses. It must be below `largestFigure`.
inline Box pixelsNear(float x, float y, float radius) {
  constexpr int bias = 1 << 16;
  const float reach = bias - 1.0F / 64 - radius;
  return {static_cast<int>(reach + x) - bias, static_cast<int>(reach + y) - bias, bias - static_cast<int>(reach - x),
          bias - static_cast<int>(reach - y)};
}

inline Box boundsOf(const RunDisc& disc) { return pixelsNear(disc.x, disc.y, std::abs(disc.radius)); }

inline int biasedFloor(double x) { return static_cast<int>(x + coordinateBias) - coordinateBias; }

/// The pixels whose centres it covers. It must not be turned.
GESSO_ALWAYS_INLINE inline Box uprightBounds(const RunSprite& sprite) {
  const auto nearest = [](float x) { return static_cast<int>(x + (coordinateBias + 0.5)) - coordinateBias; };
  return {nearest(std::min(sprite.startX, sprite.endX)), nearest(std::min(sprite.startY, sprite.endY)),
          nearest(std::max(sprite.startX, sprite.endX)), nearest(std::max(sprite.startY, sprite.endY))};
}

GESSO_ALWAYS_INLINE inline Box boundsOf(const RunSprite& sprite, const SpriteCell& cell) {
  if (!cell.turned) return uprightBounds(sprite);
  const auto extent = [](float start, float end, float across) {
    return std::pair(std::min(std::min(start, end), std::min(start + across, end - across)),
                     std::max(std::max(start, end), std::max(start + across, end - across)));
  };
  const auto [left, right] = extent(sprite.startX, sprite.endX, sprite.acrossX);
  const auto [top, bottom] = extent(sprite.startY, sprite.endY, sprite.acrossY);
  return {biasedFloor(left), biasedFloor(top), -biasedFloor(-right), -biasedFloor(-bottom)};
}

/// Whether a sprite that is not turned is only moved, but for what rounding its corners has added.
GESSO_ALWAYS_INLINE inline bool isUnscaled(const RunSprite& sprite, auto width, auto height) {
  return sprite.acrossY == 0 && std::abs(sprite.endX - sprite.startX - static_cast<float>(width)) < 1.0F / 128 &&
         std::abs(sprite.endY - sprite.startY - static_cast<float>(height)) < 1.0F / 128;
}

/// How far it is from such a sprite's `start` to `pixel`, in the 128ths of a texel that smoothing tells apart.
inline int subtexelsTo(int pixel, float start) {
  constexpr int bias = 128 * coordinateBias;
  return 128 * pixel + static_cast<int>(bias + 0.5 - 128.0 * start) - bias;
}

/// The command that draws one disc of a run within `bounds`.
inline Command commandOf(const RunDisc& disc, const Box& bounds) {
  const CompositeOperation operation = disc.radius < 0 ? CompositeOperation::Lighter : CompositeOperation::SourceOver;
  Command command{bounds, Command::Kind::Circle, operation, disc.color, nullptr, nullptr, {}};
  command.circle = {disc.x, disc.y, std::abs(disc.radius), 0};
  return command;
}

/// The same for one sprite, with what the command points to.
struct SpriteCommand {
  SpriteCommand(const RunSprite& sprite, const SpriteCell& cell, const Box& bounds);
  SpriteCommand(const SpriteCommand&) = delete;

  Command command;
  ImageSource source;
  Quad quad;
};

/// Unsmoothed sampling takes a near tie for a tie, where the snapping of edges does not, and an image would then show
/// one column twice and lose another. This is how far to move the image, so that the two agree. `toCentre` is from its
/// lower edge to the centre of its first pixel.
inline double awayFromTie(double toCentre, double scale) {
  const double band = std::min(1.0 / 8, std::abs(scale) / 128);
  if (scale > 0) return toCentre < band ? -band : 0;
  return toCentre > 1 - band && toCentre < 1 - 1e-6 ? band : 0;
}

}  // namespace gesso
