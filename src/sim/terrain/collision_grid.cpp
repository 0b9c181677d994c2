#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/state/saved_state.hpp>
#include <gesso/sim/state/state.hpp>

#include "sim/math/checks.hpp"
#include "sim/state/resource.hpp"
#include "sim/terrain/grid_data.hpp"

#include <cmath>

namespace gesso {
namespace {

constexpr std::size_t maxTileKinds = 65535;
constexpr std::size_t maxOutlinePoints = 256;

struct ChangeInFirstRelease {
  int index = 0;
  int kind = 0;
  GESSO_FIELDS(index, kind)
};

bool isPlace(Vec2 point) { return std::abs(point.x) <= 1e9 && std::abs(point.y) <= 1e9; }

bool makesSense(const TileKind& kind) {
  return kind.cost >= 1 && isAmount(kind.grip) && std::ranges::all_of(kind.shapes, [](const TileShape& shape) {
           return shape.outline.size() <= maxOutlinePoints && std::ranges::all_of(shape.outline, isPlace);
         });
}

bool checkGrid(const GridOptions& options) {
  const std::int64_t count = std::int64_t{options.columns} * options.rows;
  const auto isKind = [&](int kind) { return kind >= 0 && kind <= std::ssize(options.kinds); };
  return expect(options.columns >= 0 && options.rows >= 0 && count <= CollisionGrid::maxCells,
                "CollisionGrid: it may have from 0 to 67,108,864 cells") &&
         expect(options.cellSize.x >= 0.01 && options.cellSize.y >= 0.01 && isPlace(options.cellSize) &&
                    isPlace(options.origin),
                "CollisionGrid: a cell's size must be from 0.01 to 1e9, and the origin within 1e9 of 0") &&
         expect(options.kinds.size() <= maxTileKinds, "CollisionGrid: it may have up to 65,535 kinds") &&
         expect(std::ranges::all_of(options.kinds, makesSense),
                "CollisionGrid: a kind's cost must be 1 or more, its grip not negative, and a shape may have up to 256 "
                "finite points") &&
         expect(std::ssize(options.cells) <= count && std::ranges::all_of(options.cells, isKind),
                "CollisionGrid: `cells` is longer than the grid, or names a kind that is not in `kinds`");
}

TileKind kindOfCharacter(char letter, Vec2 size) {
  TileKind kind{.name = {letter}};
  if (letter == '#' || letter == '-') kind.shapes = {TileShape::box({0, 0, size.x, size.y}, letter == '-')};
  if (letter == '/') kind.shapes = {TileShape{{{0, size.y}, {size.x, 0}, size}}};
  if (letter == '\\') kind.shapes = {TileShape{{{0, 0}, size, {0, size.y}}}};
  if (letter >= '2' && letter <= '9') kind.cost = letter - '0';
  return kind;
}

}  // namespace

TileShape TileShape::box(const Rect& box, bool oneWay) {
  return {{{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}}, true, oneWay};
}

CollisionGrid::CollisionGrid() {
  static const auto empty = std::make_shared<const Data>();
  data_ = empty;
}

CollisionGrid::CollisionGrid(const GridOptions& options) : CollisionGrid() {
  if (!checkGrid(options)) return;
  Data data;
  data.columns = options.columns;
  data.rows = options.rows;
  data.cellSize = options.cellSize;
  data.origin = options.origin;
  data.cells.assign(options.cells.begin(), options.cells.end());
  data.cells.resize(static_cast<std::size_t>(data.columns) * data.rows);
  for (const TileKind& kind : options.kinds) {
    data.kindByName.emplace(kind.name, data.kinds.size());
    data.kinds.push_back(kind);
    std::vector<terrain::Solid>& solids = data.solids.emplace_back();
    for (const TileShape& shape : kind.shapes) terrain::appendSolids(shape, solids);
    for (terrain::Solid& solid : solids) {
      solid.index = static_cast<int>(&solid - solids.data());
      const Rect& reach = solid.bounds;
      data.overhangBefore = {std::max(data.overhangBefore.x, -reach.x), std::max(data.overhangBefore.y, -reach.y)};
      data.overhangAfter = {std::max(data.overhangAfter.x, reach.right() - data.cellSize.x),
                            std::max(data.overhangAfter.y, reach.bottom() - data.cellSize.y)};
    }
  }
  const std::uint64_t layout =
      hashState(std::pair(data.columns, data.rows)) ^ hashState(std::pair(data.cellSize, data.origin));
  data.digest =
      detail::hashBytes(data.cells.data(), data.cells.size() * sizeof data.cells[0], layout + hashState(data.kinds));
  data_ = std::make_shared<const Data>(std::move(data));
}

CollisionGrid CollisionGrid::fromText(const std::vector<std::string_view>& rows, Vec2 cellSize) {
  std::size_t columns = 0;
  for (const std::string_view row : rows) columns = std::max(columns, row.size());
  if (!expect(rows.empty() || columns <= maxCells / rows.size(), "CollisionGrid: the text has too many cells"))
    return {};
  GridOptions options{
      .columns = static_cast<int>(columns), .rows = static_cast<int>(rows.size()), .cellSize = cellSize};
  int kindOf[256] = {};
  for (const std::string_view row : rows) {
    for (const char letter : row) {
      int& kind = kindOf[static_cast<unsigned char>(letter)];
      if (kind == 0 && letter != ' ' && letter != '.') {
        options.kinds.push_back(kindOfCharacter(letter, cellSize));
        kind = static_cast<int>(options.kinds.size());
      }
      options.cells.push_back(kind);
    }
    options.cells.resize(options.cells.size() + columns - row.size());
  }
  return CollisionGrid(options);
}

int CollisionGrid::columns() const { return data_->columns; }
int CollisionGrid::rows() const { return data_->rows; }

Rect CollisionGrid::area() const {
  return {data_->origin.x, data_->origin.y, columns() * data_->cellSize.x, rows() * data_->cellSize.y};
}

bool CollisionGrid::contains(GridCell cell) const {
  return cell.column >= 0 && cell.row >= 0 && cell.column < columns() && cell.row < rows();
}

GridCell CollisionGrid::cellAt(Vec2 point) const {
  const auto whole = [](double value) {
    const double limited = clamp(value, -1e9, 1e9);
    const int truncated = static_cast<int>(limited);
    return truncated - (limited < truncated);
  };
  const Vec2 offset = point - data_->origin;
  return {whole(offset.x / data_->cellSize.x), whole(offset.y / data_->cellSize.y)};
}

Rect CollisionGrid::cellBounds(GridCell cell) const {
  const Vec2 size = data_->cellSize;
  return {data_->origin.x + cell.column * size.x, data_->origin.y + cell.row * size.y, size.x, size.y};
}

int CollisionGrid::kindAt(GridCell cell) const {
  if (!contains(cell)) return 0;
  const int index = cell.row * columns() + cell.column;
  const auto change = changedKinds_.find(index);
  if (change == changedKinds_.end()) return data_->cells[index];
  // Changes may come from a save that was made for another level.
  return change->second >= 0 && change->second < std::ssize(data_->kinds) ? change->second : 0;
}

const TileKind& CollisionGrid::at(GridCell cell) const { return data_->kinds[kindAt(cell)]; }

std::optional<int> CollisionGrid::findKind(std::string_view name) const {
  const auto found = data_->kindByName.find(name);
  return found == data_->kindByName.end() ? std::nullopt : std::optional(found->second);
}

void CollisionGrid::set(GridCell cell, int kind) {
  const bool exists = contains(cell) && kind >= 0 && kind < std::ssize(data_->kinds);
  if (!expect(exists, "CollisionGrid::set: there is no such cell or kind")) return;
  const int index = cell.row * columns() + cell.column;
  if (kind == data_->cells[index]) {
    changedKinds_.erase(index);
  } else {
    changedKinds_[index] = kind;
  }
}

void CollisionGrid::migrate(SavedState& saved) {
  if (!saved.has("changes")) return;
  std::map<int, int> kinds;
  for (const ChangeInFirstRelease& change : saved.get<std::vector<ChangeInFirstRelease>>("changes"))
    kinds[change.index] = change.kind;
  saved.remove("changes");
  saved.set("changedKinds", kinds);
}

bool CollisionGrid::overlaps(const Rect& box) const {
  bool found = false;
  GridAccess::forEachSolid(*this, box, [&](const terrain::Solid& solid, Vec2 origin, GridCell) {
    found = found || (!solid.oneWay && terrain::penetration({box.center(), box.size() / 2}, solid, origin));
  });
  return found;
}

std::optional<GridHit> CollisionGrid::sweep(const Rect& box, Vec2 move) const {
  if (!expect(isArea(box) && isFinite(move), "CollisionGrid::sweep: a number is not finite")) return std::nullopt;
  const terrain::Box moving{box.center(), box.size() / 2};
  std::optional<GridHit> inside;
  GridAccess::forEachSolid(*this, box, [&](const terrain::Solid& solid, Vec2 origin, GridCell cell) {
    if (inside || solid.oneWay) return;
    if (const auto face = terrain::penetration(moving, solid, origin)) inside = GridHit{0, face->normal, cell};
  });
  if (inside) return inside;
  const auto first = GridAccess::firstImpact(*this, moving, move, false);
  if (!first) return std::nullopt;
  return GridHit{first->impact.time, first->impact.normal, first->cell};
}

std::optional<TileImpact> GridAccess::firstImpact(const CollisionGrid& grid, const terrain::Box& box, Vec2 move,
                                                  bool withOneWay) {
  // A long move is searched a few cells at a time, so that it costs its length and not the area that it spans.
  const Vec2 size = grid.data_->cellSize;
  const double cellsCrossed = std::max(std::abs(move.x) / size.x, std::abs(move.y) / size.y);
  const int stretches = 1 + static_cast<int>(clamp(cellsCrossed / 4, 0, 4096));
  const Vec2 stretch = move / stretches;
  const Vec2 swept = box.half * 2 + Vec2{std::abs(stretch.x), std::abs(stretch.y)};
  std::optional<TileImpact> first;
  for (int i = 0; i < stretches && !(first && first->impact.order * stretches < i); ++i) {
    const Rect area = Rect::fromCenter(box.center + stretch * (i + 0.5), swept);
    forEachSolid(grid, area, [&](const terrain::Solid& solid, Vec2 origin, GridCell cell) {
      if (solid.oneWay && !withOneWay) return;
      const std::optional<terrain::Impact> found = impact(box, move, solid, origin);
      if (!found || (first && found->order > first->impact.order)) return;
      // Of two tiles met at once, such as those over a jumping head, the one nearer the box's middle counts.
      const auto distanceTo = [&](GridCell which) {
        const Vec2 offset = grid.cellBounds(which).center() - found->center;
        return dot(offset, offset);
      };
      if (first && found->order == first->impact.order && distanceTo(cell) >= distanceTo(first->cell)) return;
      first = {*found, cell};
    });
  }
  return first;
}

}  // namespace gesso
