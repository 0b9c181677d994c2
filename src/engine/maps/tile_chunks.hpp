#pragma once

#include <gesso/canvas/context/sprite_batch.hpp>

#include <vector>

#include "engine/maps/tile_grid.hpp"
#include "sim/core/mutex.hpp"

namespace gesso::maps {

struct MapData;

/// The tiles of a layer in square chunks that a GPU can keep, made as they come into view. Safe on any thread.
class TileChunks {
 public:
  /// Sets `batches` to those that hold `cells`, placed without the layer's offset. Returns false if the tiles are
  /// better drawn one by one: if some are animated, or they take many chunks or many images.
  bool find(const MapData& map, const TileGrid& tiles, const Box& cells, std::vector<SpriteBatch>& batches);

 private:
  struct Chunk {
    GridCell place;
    bool still = true;
    std::vector<SpriteBatch> batches{};
  };

  static Chunk make(const MapData& map, const TileGrid& tiles, GridCell place);

  detail::Mutex mutex_;
  std::vector<Chunk> chunks_;  // By when they were last used.
};

}  // namespace gesso::maps
