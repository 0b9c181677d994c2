#pragma once

#include <gesso/sim/math/grid_cell.hpp>
#include <gesso/sim/math/rect.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

/// A solid part of a tile, in pixels from the top left of its cell. It may reach beyond the cell.
struct TileShape {
  std::vector<Vec2> outline{};  ///< Up to 256 points, which need not be convex.
  bool closed = true;           ///< If not, only the lines between the points are solid.
  bool oneWay = false;          ///< Stops only what lands on it from above.

  /// A rectangle.
  static TileShape box(const Rect& box, bool oneWay = false);
};

/// What the cells of one kind have in common.
struct TileKind {
  std::string name{};  ///< For the game to tell ice from spikes.
  std::vector<TileShape> shapes{};
  double cost = 1;    ///< Of crossing it, for `findPath`: 1 or more. Infinity bars the way without being solid.
  double grip = 0.6;  ///< For the bodies of a `World`, as theirs.
};

/// What a `CollisionGrid` is made from.
struct GridOptions {
  int columns = 0;
  int rows = 0;
  Vec2 cellSize{16, 16};
  Vec2 origin{};                  ///< The top left of cell (0, 0).
  std::vector<TileKind> kinds{};  ///< Kind 0, which is empty space, is not listed: the first of these is kind 1.
  std::vector<int> cells{};       ///< The kind of each cell, row by row. Those left out are empty.
};

/// Where a box or a ray meets a tile.
struct GridHit {
  double time = 0;  ///< The part of the move made before they touch, from 0 to 1.
  Vec2 normal{};    ///< Of length 1, out of the tile.
  GridCell cell{};
};

/// The solid parts of a level. Outside its cells is empty space. Copies share the cells that it was made with, as they
/// would a map, so they cost only the changes made by `set`.
class CollisionGrid {
 public:
  /// The most that `columns` times `rows` may be.
  static constexpr int maxCells = 1 << 26;

  /// With no cells.
  CollisionGrid();
  /// Options out of range are reported, and give a grid with no cells.
  explicit CollisionGrid(const GridOptions& options);
  /// From a picture: '#' is solid, '/' and '\' are slopes, '-' is a one-way ledge, and '2' to '9' cost that much to
  /// cross. Any other character but space and '.' is open. Each kind is named by its character.
  static CollisionGrid fromText(const std::vector<std::string_view>& rows, Vec2 cellSize = {16, 16});

  /// Its width in cells.
  int columns() const;
  /// Its height in cells.
  int rows() const;
  /// The part of the world that its cells cover.
  Rect area() const;
  /// Whether `cell` is one of its own.
  bool contains(GridCell cell) const;
  /// The cell that holds `point`, which may be outside the grid.
  GridCell cellAt(Vec2 point) const;
  /// The part of the world that a cell covers.
  Rect cellBounds(GridCell cell) const;

  /// The number of the cell's kind; 0 if it is empty or outside.
  int kindAt(GridCell cell) const;
  /// The kind itself, which lasts as long as any copy of the grid.
  const TileKind& at(GridCell cell) const;
  /// The number of the first kind of that name.
  std::optional<int> findKind(std::string_view name) const;
  /// A cell or a kind that does not exist is reported, and nothing changes.
  void set(GridCell cell, int kind);

  // These three take no notice of one-way shapes.

  /// Merely touching does not count.
  bool overlaps(const Rect& box) const;
  /// The first touch as `box` moves by `move`. One that starts inside a tile gives time 0.
  std::optional<GridHit> sweep(const Rect& box, Vec2 move) const;
  /// The first solid point of a segment, as for a line of sight.
  std::optional<GridHit> raycast(Vec2 from, Vec2 to) const { return sweep({from.x, from.y, 0, 0}, to - from); }

 private:
  friend struct GridAccess;
  struct Data;
  friend const detail::StateType& describeResource(detail::TypeTag<std::shared_ptr<const Data>>);

  static void migrate(SavedState& saved);

  std::shared_ptr<const Data> data_;
  std::map<int, int> changedKinds_;  // By the index of the cell.
  GESSO_FIELDS(data_, changedKinds_)
};

}  // namespace gesso
