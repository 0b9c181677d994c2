#pragma once

#include <gesso/engine/maps/tile_map.hpp>
#include <gesso/sim/terrain/collision_grid.hpp>

namespace gesso {

/// The solid parts of a tile layer of an orthogonal map, in map pixels. A tile is solid where Tiled's collision editor
/// gave it shapes, and all over its cell if it has none. Its kind is named by its class. These properties are read:
///
///     solid   bool   false makes a tile, or one of its shapes, open
///     oneWay  bool   on a tile or on one of its shapes
///     cost    float  of crossing an open tile, for `findPath`
///     grip    float  for the bodies of a `World`
///
/// The grid's cell (0, 0) is the first of `map.cells()`, which on a map that is not infinite is the map's (0, 0).
Result<CollisionGrid> makeCollisionGrid(const TileMap& map, std::string_view layer);

}  // namespace gesso
