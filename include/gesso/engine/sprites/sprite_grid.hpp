#pragma once

#include <gesso/canvas/image/image.hpp>
#include <gesso/sim/anim/flipbook.hpp>
#include <gesso/sim/math/rect.hpp>

#include <string>

namespace gesso {

/// An image divided into equal cells. A strip is a grid of one row.
struct SpriteGrid {
  Image image{};
  Vec2 cellSize{32, 32};
  GESSO_FIELDS(image, cellSize)

  /// Where a cell is in the image.
  constexpr Rect source(GridCell cell) const {
    return {cell.column * cellSize.x, cell.row * cellSize.y, cellSize.x, cellSize.y};
  }
};

/// A clip, and the name that a sheet or a sprite knows it by.
struct NamedClip {
  std::string name{};
  FlipbookClip clip{};
  GESSO_FIELDS(name, clip)
};

}  // namespace gesso
