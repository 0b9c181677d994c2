#pragma once

#include <gesso/engine/maps/map_parts.hpp>

#include <array>
#include <map>

#include "canvas/path/bounds.hpp"

namespace gesso::maps {

/// A tile as Tiled stores it: an id under four flags.
using Gid = std::uint32_t;
inline constexpr Gid idBits = 0x0fff'ffff;

constexpr MapTile unpack(Gid gid) {
  return {static_cast<int>(gid & idBits), (gid >> 31) != 0, (gid >> 30 & 1) != 0, (gid >> 29 & 1) != 0,
          (gid >> 28 & 1) != 0};
}

/// The tiles of a layer, in square blocks. Empty blocks take no memory and no time, however far apart the others are.
class TileGrid {
 public:
  /// Sets a row of tiles from left to right.
  void setRow(GridCell first, std::span<const Gid> tiles);
  Gid at(GridCell cell) const;
  /// Encloses the tiles.
  const Box& extent() const { return extent_; }
  std::size_t bytes() const { return blocks_.size() * sizeof(Block); }

  /// Calls `visit(cell, gid)` for each tile within `cells`, block by block.
  template <typename Visit>
  void forEach(const Box& cells, const Visit& visit) const {
    const Box wanted = intersect(cells, extent_);
    if (wanted.empty()) return;
    const auto [top, left] = keyOf({wanted.left, wanted.top});
    const auto [bottom, right] = keyOf({wanted.right - 1, wanted.bottom - 1});
    for (auto at = blocks_.lower_bound({top, left}); at != blocks_.end() && at->first.first <= bottom;) {
      const auto [y, x] = at->first;
      if (x < left || x > right) {
        at = blocks_.lower_bound({x < left ? y : y + 1, left});
        continue;
      }
      const Box part = intersect(wanted, Box{0, 0, side, side}.moved(x * side, y * side));
      for (int row = part.top; row < part.bottom; ++row) {
        for (int column = part.left; column < part.right; ++column) {
          if (const Gid gid = at->second[indexOf({column, row})]) visit(GridCell{column, row}, gid);
        }
      }
      ++at;
    }
  }

 private:
  static constexpr int side = 16;
  using Block = std::array<Gid, std::size_t{side} * side>;
  using Key = std::pair<int, int>;

  static Key keyOf(GridCell cell) { return {cell.row >> 4, cell.column >> 4}; }
  static int indexOf(GridCell cell) { return (cell.row & (side - 1)) * side + (cell.column & (side - 1)); }

  std::map<Key, Block> blocks_;
  Box extent_;
};

}  // namespace gesso::maps
