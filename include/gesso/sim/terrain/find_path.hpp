#pragma once

#include <gesso/sim/terrain/collision_grid.hpp>

#include <functional>

namespace gesso {

/// How `findPath` searches.
struct FindPathOptions {
  bool diagonals = true;                     ///< A diagonal step never cuts the corner of a barred cell.
  int maxVisited = CollisionGrid::maxCells;  ///< The search gives up after this many cells.
};

/// What `findPath` found.
struct GridPath {
  /// From the start to the goal, both included. If the goal was not reached, to the nearest cell that was.
  std::vector<GridCell> cells{};
  double cost = 0;  ///< The sum of each step's length, 1 or the root of 2, times the cost of the cell that it enters.
  bool reached = false;
  GESSO_FIELDS(cells, cost, reached)
};

/// A cheapest way between two cells (A*), the same on every machine. A cell is barred if any solid shape that is not
/// one-way covers part of it. The start may be barred; if it is outside the grid, the path has no cells.
GridPath findPath(const CollisionGrid& grid, GridCell from, GridCell to, const FindPathOptions& options = {});

/// The same for a grid of your own, of up to `CollisionGrid::maxCells`. `costOf` is asked at most once for each cell.
/// Infinity or NaN bars a cell, and a cost below 1 counts as 1.
GridPath findPath(int columns, int rows, const std::function<double(GridCell)>& costOf, GridCell from, GridCell to,
                  const FindPathOptions& options = {});

}  // namespace gesso
