#pragma once

// A layer's tile objects one by one, so that other things can be drawn between them.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/maps/tile_map.hpp>

namespace gesso::maps {

struct StandingTile {
  const Image* image = nullptr;
  SpriteInstance sprite{};
  double foot = 0;  ///< The y at which it stands.
  CompositeOperation blend = CompositeOperation::SourceOver;
};

/// Appends what `TileMap::drawLayer` would draw of a layer of objects, in that order.
void gatherObjects(Canvas& canvas, const TileMap& map, const MapLayer& layer, const MapDrawOptions& options,
                   std::vector<StandingTile>& into);

}  // namespace gesso::maps
