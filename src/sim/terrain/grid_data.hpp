#pragma once

#include "sim/terrain/solid.hpp"

#include <algorithm>
#include <cstdint>

namespace gesso {

struct CollisionGrid::Data {
  int columns = 0;
  int rows = 0;
  Vec2 cellSize{16, 16};
  Vec2 origin;
  std::vector<TileKind> kinds{1};
  std::vector<std::vector<terrain::Solid>> solids{1};  ///< By kind.
  std::map<std::string, int, std::less<>> kindByName{{"", 0}};
  std::vector<std::uint16_t> cells;
  Vec2 overhangBefore;  ///< How far any solid reaches left of its cell and above it.
  Vec2 overhangAfter;
  std::uint64_t digest = 0;  ///< Of all the above.
};

struct TileImpact {
  terrain::Impact impact;
  GridCell cell;
};

struct GridAccess {
  using Data = CollisionGrid::Data;
  static const std::shared_ptr<const Data>& data(const CollisionGrid& grid) { return grid.data_; }

  /// How far any solid reaches beyond its cell.
  static double overhang(const CollisionGrid& grid) {
    const Data& data = *grid.data_;
    return std::max({data.overhangBefore.x, data.overhangBefore.y, data.overhangAfter.x, data.overhangAfter.y});
  }

  /// Calls `visit(solid, origin, cell)` for each solid that may touch `area`.
  template <typename Visit>
  static void forEachSolid(const CollisionGrid& grid, const Rect& area, Visit&& visit) {
    const CollisionGrid::Data& data = *grid.data_;
    const Vec2 margin{terrain::skin, terrain::skin};
    const GridCell first = grid.cellAt(Vec2{area.x, area.y} - data.overhangAfter - margin);
    const GridCell last = grid.cellAt(Vec2{area.right(), area.bottom()} + data.overhangBefore + margin);
    for (int row = std::max(first.row, 0); row <= std::min(last.row, data.rows - 1); ++row) {
      for (int column = std::max(first.column, 0); column <= std::min(last.column, data.columns - 1); ++column) {
        const Vec2 origin = data.origin + Vec2{column * data.cellSize.x, row * data.cellSize.y};
        for (const terrain::Solid& solid : data.solids[grid.kindAt({column, row})])
          visit(solid, origin, GridCell{column, row});
      }
    }
  }

  static std::optional<TileImpact> firstImpact(const CollisionGrid& grid, const terrain::Box& box, Vec2 move,
                                               bool withOneWay);
};

}  // namespace gesso
