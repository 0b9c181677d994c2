#pragma once

// Where cells, tiles and objects lie, by the rules that Tiled draws them with.

#include <gesso/engine/maps/tile_map.hpp>

#include "canvas/path/bounds.hpp"

namespace gesso::maps {

/// No cell is further from (0, 0).
inline constexpr int maxCellIndex = 100'000'000;

struct Lattice {
  MapOrientation orientation = MapOrientation::Orthogonal;
  Vec2 tileSize{1, 1};         ///< Even on a staggered or hexagonal map.
  int rows = 0;                ///< Of the map, which moves an isometric one.
  bool shiftsColumns = false;  ///< Whether every other column is shifted, instead of every other row.
  bool shiftsEven = false;
  double hexSide = 0;
  bool drawsLeftward = false;
  bool drawsUpward = false;
  Vec2 skew{};  ///< Of an oblique map: how far each row is to the right of the one before, and each column below.

  bool staggers() const { return orientation == MapOrientation::Staggered || orientation == MapOrientation::Hexagonal; }

  /// The top left of the box that a cell's tile stands in.
  Vec2 corner(GridCell cell) const;
  Rect cellBounds(GridCell cell) const;
  Rect bounds(const Box& cells) const;
  GridCell cellAt(Vec2 point) const;
  /// Holds at least the cells whose corners lie in `area`.
  Box cellsCorneredIn(const Bounds& area) const;
  /// From the coordinates that objects are saved in to map pixels.
  Transform projection() const;
  /// Cells are drawn in rising order of this.
  std::pair<int, int> drawOrder(GridCell cell) const;

 private:
  bool isShifted(int index) const { return (index % 2 != 0) != shiftsEven; }
  Vec2 step() const;
  /// In cells, leaving out the shift of staggered rows or columns.
  Vec2 toCells(Vec2 corner) const;
};

/// Exact for multiples of 90.
Transform turnByDegrees(double degrees);

/// From the pixels of a tile that is `size` large to the map, when it is drawn in `box`.
Transform placeTile(Vec2 size, const MapTileset& tileset, MapTile tile, const Rect& box, bool hexagonal);

inline Rect toRect(const Bounds& b) { return {b.left, b.top, b.width(), b.height()}; }

/// Maps an object's position and outline, and works out its bounds.
void moveObject(MapObject& object, const Transform& by);

}  // namespace gesso::maps
