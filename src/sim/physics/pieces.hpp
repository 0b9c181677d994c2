#pragma once

// The convex pieces of each thing in a world. Each function calls `visit(convex, index)` for those that may meet
// `area`.

#include "sim/physics/flipper_swing.hpp"
#include "sim/physics/world_access.hpp"
#include "sim/terrain/grid_data.hpp"

namespace gesso {

template <typename Visit>
void forEachPiece(const Body& body, const Pose& pose, const Rect& area, Visit&& visit) {
  if (const PartsAccess::Data* parts = PartsAccess::data(body.shape)) return forEachPart(*parts, pose, area, visit);
  Convex own;
  own.setBox(pose, body.radius > 0 ? Vec2{} : body.size / 2, body.radius);
  visit(own, 0);
}

/// An arc is made of chords, which run clockwise so that its outside is their front.
template <typename Visit>
void forEachPiece(const Wall& wall, const Rect& area, Visit&& visit) {
  const double margin = wall.thickness / 2;
  if (const auto* line = std::get_if<LineSegment>(&wall.shape))
    return visit(Convex::of({line->from, line->to}, margin), 0);
  if (const auto* disc = std::get_if<Circle>(&wall.shape))
    return visit(Convex::of({disc->center}, disc->radius + margin), 0);
  constexpr double sag = 0.04;
  const auto& arc = std::get<CircleArc>(wall.shape);
  const double turn = arc.endAngle - arc.startAngle;
  const double span = turn >= tau ? tau : wrap(turn, 0, tau);
  const int count = 1 + static_cast<int>(std::min(span * std::sqrt(4 + arc.radius / (8 * sag)), 4095.0));
  const Pose onward = Pose::of({}, span / count);
  Vec2 spoke = fromPolar(arc.startAngle, arc.radius);
  for (int index = 0; index < count; ++index) {
    const Vec2 from = arc.center + spoke;
    spoke = onward.turn(spoke);
    const Vec2 to = arc.center + spoke;
    if (meet(area, sweptBy({from.x, from.y, 0, 0}, to - from).grown(margin)))
      visit(Convex::of({from, to}, margin), index);
  }
}

template <typename Visit>
void forEachPiece(const Flipper& flipper, double angle, Visit&& visit) {
  const Pose pose = Pose::of(flipper.pivot, angle);
  const double lean = (flipper.pivotRadius - flipper.tipRadius) / flipper.length;
  const Vec2 below = pose.turn({lean, std::sqrt(1 - lean * lean)});
  const Vec2 above = pose.turn({lean, -std::sqrt(1 - lean * lean)});
  const Vec2 tip = pose.map({flipper.length, 0});
  visit(Convex::of({flipper.pivot + above * flipper.pivotRadius, tip + above * flipper.tipRadius,
                    tip + below * flipper.tipRadius, flipper.pivot + below * flipper.pivotRadius},
                   0),
        0);
  visit(Convex::of({flipper.pivot}, flipper.pivotRadius), 1);
  visit(Convex::of({tip}, flipper.tipRadius), 2);
}

inline Convex convexOf(const Rect& box) {
  Convex made;
  made.setBox({box.center()}, box.size() / 2, 0);
  return made;
}

/// Which piece of a grid.
struct TilePiece {
  GridCell cell;
  int index = 0;
  bool oneWay = false;
};

/// Calls `visit(convex, tilePiece)` for the pieces that `box` may meet as it moves, perhaps more than once. A long move
/// is searched a few cells at a time, and ends early once `wanted(time)` is false.
template <typename Visit, typename Wanted>
void forEachTile(const CollisionGrid& grid, const Rect& box, Vec2 move, Visit&& visit, Wanted&& wanted) {
  if (grid.columns() == 0 || !meet(sweptBy(box, move), grid.area().grown(GridAccess::overhang(grid)))) return;
  const Vec2 cell = grid.cellBounds({}).size();
  const double crossed =
      std::max(std::abs(move.x) / std::max(cell.x, box.width), std::abs(move.y) / std::max(cell.y, box.height));
  const int stretches = 1 + static_cast<int>(clamp(crossed / 4, 0, 4096));
  for (int stretch = 0; stretch < stretches && wanted(1.0 * stretch / stretches); ++stretch) {
    const Vec2 start = box.position() + move * (1.0 * stretch / stretches);
    const Rect area = sweptBy({start.x, start.y, box.width, box.height}, move / stretches);
    GridAccess::forEachSolid(grid, area, [&](const terrain::Solid& solid, Vec2 origin, GridCell where) {
      if (!meet(area, {solid.bounds.x + origin.x, solid.bounds.y + origin.y, solid.bounds.width, solid.bounds.height}))
        return;
      const auto& [a, b, c, d] = solid.corners;
      visit(Convex::of({origin + a, origin + b, origin + c, origin + d}, 0),
            TilePiece{where, solid.index, solid.oneWay});
    });
  }
}

/// The way out of the solid side of a one-way wall's piece.
inline Vec2 frontOf(const Convex& piece) { return piece.count == 2 ? piece.corners[0].normal : Vec2{}; }
/// The same for a tile, a body or neither.
inline Vec2 frontOf(bool oneWay, const Pose& pose = {}) { return oneWay ? pose.turn({0, -1}) : Vec2{}; }
/// Whether a surface with that front, which is (0, 0) unless it is one-way, pushes along `normal`.
inline bool pushesAlong(Vec2 front, Vec2 normal) { return front == Vec2{} || dot(front, normal) > 0.3; }

inline bool isSolidCharacter(const CharacterMover& character) {
  return isFinite(character.position) && isAmount(character.size);
}

}  // namespace gesso
