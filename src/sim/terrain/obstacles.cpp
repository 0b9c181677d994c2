#include "terrain/obstacles.hpp"

#include <gesso/physics/shapes.hpp>

#include "terrain/grid_data.hpp"

#include <cmath>

namespace gesso::terrain {
namespace {

/// Calls `visit(solid, origin)` for each solid that the box is inside.
template <typename Visit>
void forEachOverlap(const Obstacles& obstacles, const Box& box, Visit&& visit) {
  const Rect bounds = box.bounds();
  const auto check = [&](const Solid& solid, Vec2 origin, GridCell = {}) {
    if (!solid.oneWay && penetration(box, solid, origin)) visit(solid, origin);
  };
  GridAccess::forEachSolid(obstacles.grid, bounds, check);
  for (const SolidBox& other : obstacles.boxes) {
    if (overlaps(bounds, other.box)) check(Solid::box(other.box, other.oneWay), {});
  }
}

}  // namespace

std::optional<Obstruction> Obstacles::first(const Box& box, Vec2 move) const {
  std::optional<Obstruction> found;
  double order = 0;
  if (const auto tile = GridAccess::firstImpact(grid, box, move, withOneWay)) {
    found = {{.normal = tile->impact.normal, .cell = tile->cell}, tile->impact.center};
    order = tile->impact.order;
  }
  const Rect swept = Rect::fromCenter(box.center + move / 2, box.half * 2 + Vec2{std::abs(move.x), std::abs(move.y)});
  for (int index = 0; index < std::ssize(boxes); ++index) {
    const SolidBox& other = boxes[index];
    if (index == ignoredBox || (other.oneWay && !withOneWay) || !overlaps(swept.grown(skin), other.box)) continue;
    const std::optional<Impact> met = impact(box, move, Solid::box(other.box, other.oneWay), {});
    if (!met || (found && met->order >= order)) continue;
    found = {{.normal = met->normal, .box = index}, met->center};
    order = met->order;
  }
  return found;
}

bool Obstacles::overlap(const Box& box) const {
  bool found = false;
  forEachOverlap(*this, box, [&](const Solid&, Vec2) { found = true; });
  return found;
}

std::optional<Vec2> Obstacles::nearestFreePlace(const Box& box) const {
  std::optional<Vec2> place;
  double shortest = 2 * std::max(box.half.x, box.half.y) + skin;
  for (const Vec2 direction : {Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
    for (double distance = 0; distance < shortest;) {
      const Box moved{box.center + direction * distance, box.half};
      double further = 0;
      forEachOverlap(*this, moved, [&](const Solid& solid, Vec2 origin) {
        further = std::max({further, skin, wayOut(moved, direction, solid, origin)});
      });
      if (further == 0) {
        place = moved.center;
        shortest = distance;
      }
      distance += further;
    }
  }
  return place;
}

}  // namespace gesso::terrain
