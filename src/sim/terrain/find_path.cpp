#include <gesso/terrain/find_path.hpp>

#include "math/checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <queue>
#include <tuple>
#include <utility>

namespace gesso {
namespace {

constexpr double barred = std::numeric_limits<double>::infinity();
constexpr GridCell neighbours[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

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
    reach(start, 0, none);
    Entry nearest = open_.top();
    for (int visited = 0; !open_.empty() && visited < maxVisited;) {
      const Entry entry = open_.top();
      open_.pop();
      if (std::exchange(node(entry.cell).visited, true)) continue;
      ++visited;
      if (entry.left < nearest.left) nearest = entry;
      if (entry.cell == goal_) break;
      expand(entry.cell);
    }
    return pathTo(nearest.cell);
  }

 private:
  static constexpr int pageSide = 32;
  static constexpr std::uint8_t none = 8;

  struct Node {
    double cost = 0;  // 0 until it has been asked for.
    double spent = barred;
    std::uint8_t arrival = none;  // An index into `neighbours`.
    bool visited = false;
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
    if (cell.column < 0 || cell.row < 0 || cell.column >= columns_ || cell.row >= rows_) return barred;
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
      const GridCell next{cell.column + neighbours[way].column, cell.row + neighbours[way].row};
      const bool diagonal = way >= 4;
      if (cost(next) == barred) continue;
      if (diagonal && (cost({next.column, cell.row}) == barred || cost({cell.column, next.row}) == barred)) continue;
      reach(next, spent + cost(next) * (diagonal ? std::numbers::sqrt2 : 1), way);
    }
  }

  GridPath pathTo(GridCell cell) {
    GridPath path{{cell}, node(cell).spent, cell == goal_};
    while (node(cell).arrival != none) {
      const GridCell step = neighbours[node(cell).arrival];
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
  const auto costOf = [&](GridCell cell) { return grid.overlaps(grid.cellBounds(cell)) ? barred : grid.at(cell).cost; };
  return findPath(grid.columns(), grid.rows(), costOf, from, to, options);
}

}  // namespace gesso
