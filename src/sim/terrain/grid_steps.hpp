#pragma once

// What searches of a grid share.

#include <gesso/sim/terrain/collision_grid.hpp>

#include <cstdint>
#include <limits>

namespace gesso {

inline constexpr double barred = std::numeric_limits<double>::infinity();
/// The diagonals come last.
inline constexpr GridCell gridSteps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
inline constexpr std::uint8_t noStep = 8;

inline double costOfEntering(const CollisionGrid& grid, GridCell cell) {
  return grid.overlaps(grid.cellBounds(cell)) ? barred : grid.at(cell).cost;
}

}  // namespace gesso
