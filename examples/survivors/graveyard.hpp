#pragma once

#include "lore.hpp"

namespace survivors {

/// What the game takes from its Tiled map.
struct Graveyard {
  CollisionGrid walls{};
  CollisionGrid shade{};  ///< What casts shadows: the walls, less the ponds.
  Vec2 start{};
  std::vector<Vec2> braziers{};
  std::vector<LightSource> lamps{};

  static Result<Graveyard> from(const TileMap& map);
};

}  // namespace survivors
