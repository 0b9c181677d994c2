#pragma once

// Sprites and discs that follow one another are one command over compact instances, which a GPU reads as they are.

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

/// The pixels that a circle touches. It must be below `largestFigure`, and near a canvas.
inline Box pixelsNear(float x, float y, float radius) {
  const double reach = coordinateBias - double{radius};
  return {static_cast<int>(reach + x) - coordinateBias, static_cast<int>(reach + y) - coordinateBias,
          coordinateBias - static_cast<int>(reach - x), coordinateBias - static_cast<int>(reach - y)};
}

inline Box boundsOf(const RunDisc& disc) { return pixelsNear(disc.x, disc.y, std::abs(disc.radius)); }

inline Box boundsOf(const RunSprite& sprite, const SpriteCell& cell) {
  float left = std::min(sprite.startX, sprite.endX);
  float top = std::min(sprite.startY, sprite.endY);
  float right = std::max(sprite.startX, sprite.endX);
  float bottom = std::max(sprite.startY, sprite.endY);
  const auto down = [](double x) { return static_cast<int>(x + coordinateBias) - coordinateBias; };
  if (!cell.turned) return {down(left + 0.5), down(top + 0.5), down(right + 0.5), down(bottom + 0.5)};
  left = std::min({left, sprite.startX + sprite.acrossX, sprite.endX - sprite.acrossX});
  top = std::min({top, sprite.startY + sprite.acrossY, sprite.endY - sprite.acrossY});
  right = std::max({right, sprite.startX + sprite.acrossX, sprite.endX - sprite.acrossX});
  bottom = std::max({bottom, sprite.startY + sprite.acrossY, sprite.endY - sprite.acrossY});
  return {down(left), down(top), -down(-right), -down(-bottom)};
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
