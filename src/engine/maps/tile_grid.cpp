#include "engine/maps/tile_grid.hpp"

namespace gesso::maps {

void TileGrid::setRow(GridCell first, std::span<const Gid> tiles) {
  Block* block = nullptr;
  for (GridCell cell = first; const Gid gid : tiles) {
    if (cell.column % side == 0) block = nullptr;
    if ((gid & idBits) != 0) {
      if (!block) block = &blocks_[keyOf(cell)];
      (*block)[indexOf(cell)] = gid;
      extent_ = unite(extent_, {cell.column, cell.row, cell.column + 1, cell.row + 1});
    }
    ++cell.column;
  }
}

Gid TileGrid::at(GridCell cell) const {
  const auto block = blocks_.find(keyOf(cell));
  return block == blocks_.end() ? 0 : block->second[indexOf(cell)];
}

}  // namespace gesso::maps
