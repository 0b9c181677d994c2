#pragma once

#include <gesso/sim/terrain/collision_grid.hpp>

#include <cstdint>
#include <limits>

namespace gesso {

/// How a `FlowField` searches.
struct FlowFieldOptions {
  bool diagonals = true;  ///< A diagonal step never cuts the corner of a barred cell.
  double maxCost = std::numeric_limits<double>::infinity();  ///< Cells that are further from every goal get no way.
};

/// A cheapest way to the nearest goal from every cell of a grid, for any number of agents to follow. Cells are barred,
/// and cost, as for `findPath`. It does not follow later changes to the grid: make it again.
class FlowField {
 public:
  /// The most cells that its grid may have.
  static constexpr int maxCells = 1 << 24;

  /// With no way from anywhere.
  FlowField() = default;
  /// Goals that are outside the grid are left out. One may be barred.
  FlowField(const CollisionGrid& grid, const std::vector<GridCell>& goals, const FlowFieldOptions& options = {});

  /// Of the way from `cell`; infinity if it has none.
  double cost(GridCell cell) const;
  /// The cell to go to; nothing at a goal, or with no way. From a barred cell, it is an open neighbour.
  std::optional<GridCell> next(GridCell cell) const;
  /// Of length 1, toward the middle of the next cell; (0, 0) if there is none.
  Vec2 direction(Vec2 point) const;

 private:
  bool gessoFinishLoad() const;
  std::optional<std::size_t> indexOf(GridCell cell) const;

  int columns_ = 0;
  Vec2 origin_;
  Vec2 cellSize_{1, 1};
  std::vector<float> costs_;
  std::vector<std::uint8_t> ways_;
  GESSO_FIELDS(columns_, origin_, cellSize_, costs_, ways_)
};

}  // namespace gesso
