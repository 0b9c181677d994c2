#include "engine/maps/geometry.hpp"

#include <gesso/sim/math/scalar.hpp>

namespace gesso::maps {
namespace {

/// Safe for any value; NaN gives the least index.
int floorToIndex(double value) {
  constexpr double limit = 2.0 * maxCellIndex;
  return floorToInt(value > -limit ? std::min(value, limit) : -limit);
}

}  // namespace

Vec2 Lattice::step() const {
  if (orientation == MapOrientation::Orthogonal || orientation == MapOrientation::Oblique) return tileSize;
  if (orientation == MapOrientation::Isometric) return tileSize / 2;
  const auto overlapped = [&](double size) { return std::trunc((size - hexSide) / 2) + hexSide; };
  return shiftsColumns ? Vec2{overlapped(tileSize.x), tileSize.y} : Vec2{tileSize.x, overlapped(tileSize.y)};
}

Vec2 Lattice::corner(GridCell cell) const {
  const Vec2 unit = step();
  const double column = cell.column;
  const double row = cell.row;
  if (orientation == MapOrientation::Isometric) return {(column - row + rows - 1) * unit.x, (column + row) * unit.y};
  const Vec2 plain{column * unit.x, row * unit.y};
  if (orientation == MapOrientation::Oblique) return plain + Vec2{(row + 1) * skew.x, column * skew.y};
  if (orientation == MapOrientation::Orthogonal || !isShifted(shiftsColumns ? cell.column : cell.row)) return plain;
  return plain + (shiftsColumns ? Vec2{0, unit.y / 2} : Vec2{unit.x / 2, 0});
}

Rect Lattice::cellBounds(GridCell cell) const {
  if (orientation == MapOrientation::Oblique) {
    const Rect unskewed{cell.column * tileSize.x, cell.row * tileSize.y, tileSize.x, tileSize.y};
    return toRect(Bounds::of(unskewed).mapped(projection()));
  }
  const Vec2 at = corner(cell);
  return {at.x, at.y, tileSize.x, tileSize.y};
}

Vec2 Lattice::toCells(Vec2 corner) const {
  if (orientation == MapOrientation::Oblique) corner = projection().inverse()->map(corner - Vec2{skew.x, 0});
  const Vec2 unit = step();
  const Vec2 steps{corner.x / unit.x, corner.y / unit.y};
  if (orientation != MapOrientation::Isometric) return steps;
  const double across = steps.x - (rows - 1);
  return {(steps.y + across) / 2, (steps.y - across) / 2};
}

Rect Lattice::bounds(const Box& cells) const {
  if (cells.empty()) return {};
  Bounds all;
  // The outermost cell of a staggered edge is one of the first two along it.
  for (const int row : {cells.top, std::min(cells.top + 1, cells.bottom - 1), cells.bottom - 1}) {
    for (const int column : {cells.left, std::min(cells.left + 1, cells.right - 1), cells.right - 1}) {
      const Rect box = cellBounds({column, row});
      all.add({box.x, box.y});
      all.add({box.right(), box.bottom()});
    }
  }
  return toRect(all);
}

GridCell Lattice::cellAt(Vec2 point) const {
  const Vec2 rough =
      toCells(orientation == MapOrientation::Isometric ? point - Vec2{tileSize.x / 2, 0} : point + Vec2{skew.x, 0});
  const GridCell guess{floorToIndex(rough.x), floorToIndex(rough.y)};
  if (!staggers()) return guess;

  // Below 1 inside the cell's hexagon, or diamond, which is a hexagon with two sides of no length.
  const auto reach = [&](GridCell cell) {
    const Vec2 away = point - cellBounds(cell).center();
    const Vec2 share{std::abs(away.x) / tileSize.x * 2, std::abs(away.y) / tileSize.y * 2};
    const auto [along, across] = shiftsColumns ? share : Vec2{share.y, share.x};
    const double side = hexSide / (shiftsColumns ? tileSize.x : tileSize.y);
    return std::max(across, along + across * (1 - side));
  };
  GridCell best = guess;
  for (const GridCell back : {GridCell{1, 0}, GridCell{0, 1}, GridCell{1, 1}}) {
    const GridCell other{guess.column - back.column, guess.row - back.row};
    if (reach(other) < reach(best)) best = other;
  }
  return best;
}

Box Lattice::cellsCorneredIn(const Bounds& area) const {
  Bounds cells;
  for (const double y : {area.top, area.bottom}) {
    for (const double x : {area.left, area.right}) cells.add(toCells({x, y}));
  }
  // A shifted cell has its corner half a step further on than its index says.
  const double shift = staggers() ? 0.5 : 0;
  return {-floorToIndex(shift - cells.left), -floorToIndex(shift - cells.top), floorToIndex(cells.right) + 1,
          floorToIndex(cells.bottom) + 1};
}

Transform Lattice::projection() const {
  if (orientation != MapOrientation::Isometric) return {1, skew.y / tileSize.x, skew.x / tileSize.y, 1, 0, 0};
  const double across = tileSize.x / 2 / tileSize.y;
  return {across, 0.5, -across, 0.5, rows * tileSize.x / 2, 0};
}

std::pair<int, int> Lattice::drawOrder(GridCell cell) const {
  if (orientation == MapOrientation::Orthogonal || orientation == MapOrientation::Oblique)
    return {drawsUpward ? -cell.row : cell.row, drawsLeftward ? -cell.column : cell.column};
  if (orientation == MapOrientation::Isometric) return {cell.column + cell.row, cell.column};
  return {2 * cell.row + (shiftsColumns && isShifted(cell.column)), cell.column};
}

Transform turnByDegrees(double degrees) {
  const Transform turn = Transform::rotation(std::fmod(degrees, 360) * pi / 180);
  if (std::fmod(degrees, 90) != 0) return turn;
  return {std::round(turn.a), std::round(turn.b), std::round(turn.c), std::round(turn.d), 0, 0};
}

Transform placeTile(Vec2 size, const MapTileset& tileset, MapTile tile, const Rect& box, bool hexagonal) {
  Vec2 scale{box.width / size.x, box.height / size.y};
  if (tileset.keepsAspect) scale.x = scale.y = std::min(scale.x, scale.y);
  Vec2 center = box.center() + Vec2{tileset.offset.x * scale.x, tileset.offset.y * scale.y};
  const Vec2 flip{tile.flipX ? -1.0 : 1.0, tile.flipY ? -1.0 : 1.0};
  Transform placement = Transform::scaling({scale.x * flip.x, scale.y * flip.y});
  if (hexagonal && (tile.flipDiagonal || tile.turn120)) {
    placement = turnByDegrees(60 * tile.flipDiagonal + 120 * tile.turn120) * placement;
  } else if (tile.flipDiagonal) {
    placement = {0, scale.x * flip.y, scale.y * flip.x, 0, 0, 0};
    center += Vec2{1, 1} * (box.height - box.width) / 2;  // Its bottom left stays.
  }
  const Vec2 origin = center - placement.mapVector(size / 2);
  placement.e = origin.x;
  placement.f = origin.y;
  return placement;
}

void moveObject(MapObject& object, const Transform& by) {
  object.position = by.map(object.position);
  Bounds bounds;
  for (Vec2& point : object.outline) bounds.add(point = by.map(point));
  object.bounds = object.outline.empty() ? Rect{object.position.x, object.position.y} : toRect(bounds);
}

}  // namespace gesso::maps
