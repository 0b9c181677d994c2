// The cells of a grid in saves. A grid may be made of anything, so a save holds the cells themselves.

#include "sim/state/resource.hpp"
#include "sim/terrain/grid_data.hpp"

namespace gesso {
namespace {

struct GridOrigin {
  int columns = 0;
  int rows = 0;
  Vec2 cellSize{};
  Vec2 origin{};
  std::vector<TileKind> kinds{};
  /// The kind of each cell, row by row. A negative number repeats the kind before it that many times more.
  std::vector<int> cells{};
};

struct GridResource {
  using Value = std::shared_ptr<const GridAccess::Data>;
  using Origin = GridOrigin;

  static Value none() { return GridAccess::data(CollisionGrid()); }
  static const void* identity(const Value& data) { return data == none() ? nullptr : data.get(); }
  static std::string label(const Value& data) { return detail::hashText(data->digest); }
  static std::size_t bytes(const Value& data) { return data->cells.size() * sizeof data->cells[0]; }

  static Origin originOf(const Value& data) {
    Origin origin{
        data->columns, data->rows, data->cellSize, data->origin, {data->kinds.begin() + 1, data->kinds.end()}};
    for (auto cell = data->cells.begin(); cell != data->cells.end();) {
      const auto next = std::find_if(cell, data->cells.end(), [&](int kind) { return kind != *cell; });
      origin.cells.push_back(*cell);
      if (next - cell > 1) origin.cells.push_back(static_cast<int>(cell + 1 - next));
      cell = next;
    }
    return origin;
  }

  static Result<Value> restore(const Origin& origin, detail::LoadBudget& budget) {
    const Error wrong{"the grid's cells do not fit its size and its kinds"};
    const std::int64_t count = std::int64_t{origin.columns} * origin.rows;
    if (count < 0 || count > CollisionGrid::maxCells) return wrong;
    if (!budget.spend(count, sizeof(std::uint16_t))) return Error{detail::LoadBudget::exceeded};
    GridOptions options{origin.columns, origin.rows, origin.cellSize, origin.origin, origin.kinds};
    for (const std::int64_t cell : origin.cells) {
      const std::int64_t size = std::ssize(options.cells) + (cell < 0 ? -cell : 1);
      if (size > count || (cell < 0 && options.cells.empty())) return wrong;
      options.cells.resize(size, cell < 0 ? options.cells.back() : static_cast<int>(cell));
    }
    if (std::ssize(options.cells) != count) return wrong;
    Value data = GridAccess::data(CollisionGrid(options));
    if (!identity(data)) return wrong;
    return data;
  }
};

}  // namespace

const detail::StateType& describeResource(detail::TypeTag<std::shared_ptr<const GridAccess::Data>> /*type*/) {
  return detail::resourceType<GridResource, CollisionGrid>();
}

}  // namespace gesso
