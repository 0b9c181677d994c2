#include <gesso/sim/math/random.hpp>
#include <gesso/sim/terrain/find_path.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace gesso {
namespace {

constexpr int mazeSide = 12;
using Costs = std::array<double, mazeSide * mazeSide>;

/// Of one step, or infinity if it may not be taken.
double stepCost(const Costs& costs, GridCell from, GridCell to, bool diagonals) {
  const int across = std::abs(to.column - from.column);
  const int down = std::abs(to.row - from.row);
  const auto at = [&](int column, int row) { return costs[row * mazeSide + column]; };
  if (across + down == 1) return at(to.column, to.row);
  const bool open = std::isfinite(at(to.column, from.row) + at(from.column, to.row));
  return diagonals && across == 1 && down == 1 && open ? at(to.column, to.row) * std::sqrt(2) : INFINITY;
}

/// By Bellman and Ford's method, from cell (0, 0).
Costs cheapestCosts(const Costs& costs, bool diagonals) {
  Costs best;
  best.fill(INFINITY);
  best[0] = 0;
  for (Costs before{}; before != best;) {
    before = best;
    for (int index = 0; index < mazeSide * mazeSide; ++index) {
      const GridCell to{index % mazeSide, index / mazeSide};
      for (int way = 0; way < 9; ++way) {
        const GridCell from{to.column + way % 3 - 1, to.row + way / 3 - 1};
        if (std::min(from.column, from.row) < 0 || std::max(from.column, from.row) >= mazeSide) continue;
        best[index] =
            std::min(best[index], best[from.row * mazeSide + from.column] + stepCost(costs, from, to, diagonals));
      }
    }
  }
  return best;
}

TEST(FindPath, FindsACheapestWayThroughRandomMazes) {
  int reached = 0;
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Costs costs;
    for (double& cost : costs) cost = random.chance(0.25) ? INFINITY : random.chance(0.7) ? 1 : random.between(1, 9);
    const bool diagonals = seed % 2 == 0;
    const auto costOf = [&](GridCell cell) { return costs.at(cell.row * mazeSide + cell.column); };
    const GridCell goal{mazeSide - 1, mazeSide - 1};
    const GridPath path = findPath(mazeSide, mazeSide, costOf, {0, 0}, goal, {.diagonals = diagonals});
    const Costs best = cheapestCosts(costs, diagonals);
    ASSERT_EQ(path.reached, std::isfinite(best.back()));
    ASSERT_EQ(path.cells.front(), GridCell{});
    ASSERT_EQ(path.cells.back() == goal, path.reached);
    double walked = 0;
    for (std::size_t i = 1; i < path.cells.size(); ++i)
      walked += stepCost(costs, path.cells[i - 1], path.cells[i], diagonals);
    ASSERT_NEAR(path.cost, walked, 1e-9);
    ASSERT_NEAR(path.cost, best[path.cells.back().row * mazeSide + path.cells.back().column], 1e-6);
    reached += path.reached;
  }
  EXPECT_GT(reached, 40);
  EXPECT_LT(reached, 180);
}

TEST(FindPath, GoesRoundWallsSlopesAndMudButThroughLedges) {
  const CollisionGrid grid = CollisionGrid::fromText({".#.", "./.", ".9.", ".-."});
  const GridPath path = findPath(grid, {0, 0}, {2, 0}, {.diagonals = false});
  EXPECT_EQ(path.cells,
            (std::vector<GridCell>{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 3}, {2, 3}, {2, 2}, {2, 1}, {2, 0}}));
  EXPECT_EQ(path.cost, 8);
}

TEST(FindPath, StopsAtTheNearestCellWhenItCannotArrive) {
  CollisionGrid grid = CollisionGrid::fromText({"..#.", "...#"});
  const GridPath blocked = findPath(grid, {0, 0}, {3, 0});
  EXPECT_FALSE(blocked.reached);
  EXPECT_EQ(blocked.cells.back(), (GridCell{2, 1}));
  grid.set({2, 0}, 0);
  EXPECT_TRUE(findPath(grid, {0, 0}, {3, 0}).reached);
  EXPECT_FALSE(findPath(grid, {0, 0}, {3, 0}, {.maxVisited = 2}).reached);
  EXPECT_EQ(findPath(grid, {0, 0}, {-2000000000, 0}).cells.size(), 1u);
  EXPECT_TRUE(findPath(grid, {-1, 0}, {0, 0}).cells.empty());
  EXPECT_TRUE(findPath(grid, {1, 1}, {1, 1}).reached);
}

TEST(FindPath, CrossesOpenGroundWithoutFanningOut) {
  int asked = 0;
  const auto costOf = [&](GridCell) { return ++asked, 1.0; };
  const GridPath path = findPath(8000, 8000, costOf, {0, 0}, {700, 300});
  EXPECT_EQ(path.cells.size(), 701u);
  EXPECT_LT(asked, 10 * 701);
}

TEST(FindPath, AWalledInGoalCostsOnlyItsSurroundings) {
  int asked = 0;
  const auto costOf = [&](GridCell cell) {
    ++asked;
    const int ring = std::max(std::abs(cell.column - 2000), std::abs(cell.row - 2000));
    return ring == 0 || ring == 3 || ring == 5 ? std::nan("") : 1;
  };
  const GridPath path = findPath(4000, 4000, costOf, {1970, 2000}, {2000, 2000});
  EXPECT_FALSE(path.reached);
  EXPECT_EQ(path.cells.back(), (GridCell{1994, 2000}));
  EXPECT_LT(asked, 3000);
}

TEST(FindPath, EndsAsNearToAnyGoalAsCanBeReached) {
  constexpr int side = 60;
  Random random(3);
  for (int round = 0; round < 60; ++round) {
    std::vector<double> costs(side * side);
    for (double& cost : costs) cost = random.chance(0.36) ? std::nan("") : 1;
    const GridCell goal{random.integer(-5, side + 5), random.integer(-5, side + 5)};
    const auto distance = [&](GridCell cell) {
      return std::abs(cell.column - goal.column) + std::abs(cell.row - goal.row);
    };
    int least = 1000;
    std::vector<bool> seen(costs.size());
    for (std::vector<GridCell> open{{30, 30}}; !open.empty();) {
      const GridCell cell = open.back();
      open.pop_back();
      least = std::min(least, distance(cell));
      for (const GridCell step : {GridCell{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
        const GridCell next{cell.column + step.column, cell.row + step.row};
        const int index = next.row * side + next.column;
        if (std::min(next.column, next.row) < 0 || std::max(next.column, next.row) >= side || costs[index] != 1 ||
            seen[index])
          continue;
        seen[index] = true;
        open.push_back(next);
      }
    }
    const auto costOf = [&](GridCell cell) { return costs[cell.row * side + cell.column]; };
    EXPECT_EQ(distance(findPath(side, side, costOf, {30, 30}, goal, {.diagonals = false}).cells.back()), least)
        << round;
  }
}

}  // namespace
}  // namespace gesso
