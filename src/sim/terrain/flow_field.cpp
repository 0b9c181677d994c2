// Dijkstra's search, outward from the goals.

#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/terrain/flow_field.hpp>

#include "sim/math/checks.hpp"
#include "sim/terrain/grid_steps.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>

namespace gesso {

FlowField::FlowField(const CollisionGrid& grid, const std::vector<GridCell>& goals, const FlowFieldOptions& options) {
  if (!expect(grid.columns() * grid.rows() <= maxCells && options.maxCost >= 0,
              "FlowField: its grid may have up to 16,777,216 cells, and maxCost may not be negative"))
    return;
  columns_ = grid.columns();
  origin_ = grid.area().position();
  cellSize_ = grid.cellBounds({}).size();
  const std::size_t count = static_cast<std::size_t>(columns_) * grid.rows();
  costs_.assign(count, static_cast<float>(barred));
  ways_.assign(count, noStep);

  std::vector<float> tolls(count);  // 0 until it has been asked for.
  const auto tollOf = [&](GridCell cell) -> double {
    const std::optional<std::size_t> index = indexOf(cell);
    if (index && tolls[*index] == 0) tolls[*index] = static_cast<float>(costOfEntering(grid, cell));
    return index ? tolls[*index] : barred;
  };
  // No two entries tie, so the result does not depend on how the standard library builds a heap.
  using Entry = std::pair<float, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (const GridCell goal : goals) {
    const std::optional<std::size_t> index = indexOf(goal);
    if (!index || costs_[*index] == 0) continue;
    open.emplace(costs_[*index] = 0, static_cast<int>(*index));
  }
  while (!open.empty()) {
    const auto [spent, index] = open.top();
    open.pop();
    if (spent > costs_[index]) continue;
    const GridCell cell{index % columns_, index / columns_};
    const double toll = tollOf(cell) == barred ? 1 : tollOf(cell);
    for (int way = 0; way < (options.diagonals ? 8 : 4); ++way) {
      const GridCell from{cell.column - gridSteps[way].column, cell.row - gridSteps[way].row};
      const std::optional<std::size_t> there = indexOf(from);
      const auto total = static_cast<float>(spent + toll * (way < 4 ? 1 : std::numbers::sqrt2));
      if (!there || !(total < costs_[*there]) || total > options.maxCost) continue;
      if (way >= 4 && (tollOf({from.column, cell.row}) == barred || tollOf({cell.column, from.row}) == barred))
        continue;
      costs_[*there] = total;
      ways_[*there] = static_cast<std::uint8_t>(way);
      if (tollOf(from) != barred) open.emplace(total, static_cast<int>(*there));
    }
  }
}

std::optional<std::size_t> FlowField::indexOf(GridCell cell) const {
  if (cell.column < 0 || cell.column >= columns_ || cell.row < 0) return std::nullopt;
  const std::uint64_t index = std::uint64_t{1} * cell.row * columns_ + cell.column;
  return index < costs_.size() ? std::optional(static_cast<std::size_t>(index)) : std::nullopt;
}

double FlowField::cost(GridCell cell) const {
  const std::optional<std::size_t> index = indexOf(cell);
  return index ? costs_[*index] : barred;
}

std::optional<GridCell> FlowField::next(GridCell cell) const {
  const std::optional<std::size_t> index = indexOf(cell);
  if (!index || ways_[*index] >= noStep) return std::nullopt;
  return GridCell{cell.column + gridSteps[ways_[*index]].column, cell.row + gridSteps[ways_[*index]].row};
}

Vec2 FlowField::direction(Vec2 point) const {
  const auto whole = [](double value) { return static_cast<int>(std::floor(clamp(value, -1, 1e9))); };
  const std::optional<GridCell> to =
      next({whole((point.x - origin_.x) / cellSize_.x), whole((point.y - origin_.y) / cellSize_.y)});
  return to ? normalized(origin_ + Vec2{(to->column + 0.5) * cellSize_.x, (to->row + 0.5) * cellSize_.y} - point)
            : Vec2{};
}

bool FlowField::gessoFinishLoad() const { return costs_.size() == ways_.size(); }

}  // namespace gesso
