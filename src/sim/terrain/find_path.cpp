#include <gesso/sim/terrain/find_path.hpp>

#include "sim/math/checks.hpp"
#include "sim/terrain/grid_steps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <queue>
#include <span>
#include <tuple>
#include <utility>

namespace gesso {
namespace {

class PathSearch {
 public:
  PathSearch(int columns, int rows, const std::function<double(GridCell)>& costOf, GridCell goal, bool diagonals)
      : columns_(columns),
        rows_(rows),
        pagesAcross_(columns / pageSide + 1),
        costOf_(costOf),
        goal_(goal),
        diagonals_(diagonals),
        pages_(static_cast<std::size_t>(pagesAcross_) * (rows / pageSide + 1)) {}

  GridPath run(GridCell start, int maxVisited) {
    reach(start, 0, noStep);
    Entry nearest = open_.top();
    for (int visited = 0; !open_.empty() && visited < maxVisited;) {
      const Entry entry = open_.top();
      open_.pop();
      if (std::exchange(node(entry.cell).visited, true)) continue;
      ++visited;
      if (entry.left < nearest.left) nearest = entry;
      if (nearest.left <= leastLeft_) break;
      // Most searches end sooner, and need not pay for this.
      if (visited > 256 && !nearestIsKnown_) exploreGoal();
      expand(entry.cell);
    }
    return pathTo(nearest.cell);
  }

 private:
  static constexpr int pageSide = 32;

  struct Node {
    double cost = 0;  // 0 until it has been asked for.
    double spent = barred;
    std::uint8_t arrival = noStep;  // An index into `gridSteps`.
    bool visited = false;
    bool considered = false;  // As the cell nearest to the goal,
    bool flooded = false;     // and as part of such a cell's pocket.
  };

  struct Entry {
    double total = 0;
    double left = 0;
    GridCell cell;

    // No two entries tie, so the result does not depend on how the standard library builds a heap.
    bool operator>(const Entry& other) const {
      return std::tie(total, left, cell.row, cell.column) >
             std::tie(other.total, other.left, other.cell.row, other.cell.column);
    }
  };

  /// Nodes come a page at a time, so that a short search of a large grid is quick.
  Node& node(GridCell cell) {
    auto& page = pages_[cell.row / pageSide * pagesAcross_ + cell.column / pageSide];
    if (!page) page = std::make_unique<std::array<Node, pageSide * pageSide>>();
    return (*page)[cell.row % pageSide * pageSide + cell.column % pageSide];
  }

  double cost(GridCell cell) {
    if (!contains(cell)) return barred;
    double& known = node(cell).cost;
    if (known == 0) {
      const double given = costOf_(cell);
      known = std::isnan(given) ? barred : std::max(1.0, given);
    }
    return known;
  }

  double leastCostLeft(GridCell cell) const {
    const double across = std::abs(static_cast<double>(goal_.column) - cell.column);
    const double down = std::abs(static_cast<double>(goal_.row) - cell.row);
    return diagonals_ ? std::max(across, down) + (std::numbers::sqrt2 - 1) * std::min(across, down) : across + down;
  }

  void reach(GridCell cell, double spent, std::uint8_t arrival) {
    Node& reached = node(cell);
    if (reached.visited || !(spent < reached.spent)) return;
    reached.spent = spent;
    reached.arrival = arrival;
    // Rounding the total makes equal routes tie, so that open ground is crossed without fanning out.
    const double left = leastCostLeft(cell);
    open_.push({std::round((spent + left) * 0x1p30), left, cell});
  }

  void expand(GridCell cell) {
    const double spent = node(cell).spent;
    const std::uint8_t ways = diagonals_ ? 8 : 4;
    for (std::uint8_t way = 0; way < ways; ++way) {
      const GridCell next{cell.column + gridSteps[way].column, cell.row + gridSteps[way].row};
      const bool diagonal = way >= 4;
      if (cost(next) == barred) continue;
      if (diagonal && (cost({next.column, cell.row}) == barred || cost({cell.column, next.row}) == barred)) continue;
      reach(next, spent + cost(next) * (diagonal ? std::numbers::sqrt2 : 1), way);
    }
  }

  bool contains(GridCell cell) const {
    return cell.column >= 0 && cell.row >= 0 && cell.column < columns_ && cell.row < rows_;
  }

  void consider(GridCell cell) {
    if (contains(cell) && !std::exchange(node(cell).considered, true)) candidates_.push({leastCostLeft(cell), 0, cell});
  }

  /// A little of the work of showing how near the search can come: it takes the cells around the goal, nearest first,
  /// and floods each one's pocket until one meets the search. Otherwise a walled-in goal would cost the whole grid.
  void exploreGoal() {
    const bool flooding = !pocket_.empty();
    if (!flooding) consider({std::clamp(goal_.column, 0, columns_ - 1), std::clamp(goal_.row, 0, rows_ - 1)});
    const GridCell cell = flooding ? pocket_.front() : candidates_.top().cell;
    flooding ? pocket_.pop() : candidates_.pop();
    const auto flood = [&](GridCell each) {
      if (cost(each) != barred && !std::exchange(node(each).flooded, true)) pocket_.push(each);
    };
    if (!flooding) leastLeft_ = leastCostLeft(cell);
    if (!flooding) flood(cell);
    nearestIsKnown_ = node(cell).spent != barred;
    for (const GridCell step : std::span(gridSteps, 4)) {
      const GridCell next{cell.column + step.column, cell.row + step.row};
      flooding ? flood(next) : consider(next);
    }
  }

  GridPath pathTo(GridCell cell) {
    GridPath path{{cell}, node(cell).spent, cell == goal_};
    while (node(cell).arrival != noStep) {
      const GridCell step = gridSteps[node(cell).arrival];
      cell = {cell.column - step.column, cell.row - step.row};
      path.cells.push_back(cell);
    }
    std::ranges::reverse(path.cells);
    return path;
  }

  int columns_;
  int rows_;
  int pagesAcross_;
  const std::function<double(GridCell)>& costOf_;
  GridCell goal_;
  bool diagonals_;
  std::vector<std::unique_ptr<std::array<Node, pageSide * pageSide>>> pages_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;

  double leastLeft_ = 0;  // No cell that can be reached is nearer to the goal.
  bool nearestIsKnown_ = false;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> candidates_;
  std::queue<GridCell> pocket_;
};

}  // namespace

GridPath findPath(int columns, int rows, const std::function<double(GridCell)>& costOf, GridCell from, GridCell to,
                  const FindPathOptions& options) {
  const bool usable = costOf && columns >= 0 && rows >= 0 && std::int64_t{columns} * rows <= CollisionGrid::maxCells;
  if (!expect(usable, "findPath: it needs a cost function, and from 0 to 67,108,864 cells")) return {};
  if (from.column < 0 || from.row < 0 || from.column >= columns || from.row >= rows) return {};
  return PathSearch(columns, rows, costOf, to, options.diagonals).run(from, options.maxVisited);
}

GridPath findPath(const CollisionGrid& grid, GridCell from, GridCell to, const FindPathOptions& options) {
  const auto costOf = [&](GridCell cell) { return costOfEntering(grid, cell); };
  return findPath(grid.columns(), grid.rows(), costOf, from, to, options);
}

}  // namespace gesso
