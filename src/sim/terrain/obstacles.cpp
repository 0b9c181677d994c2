#include "sim/terrain/obstacles.hpp"

#include "sim/terrain/grid_data.hpp"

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
  for (int index = 0; index < std::ssize(obstacles.boxes); ++index) {
    if (overlaps(bounds, obstacles.boxes[index].box)) check(obstacles.solidOf(index), {});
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
    const std::optional<Impact> met = impact(box, move, solidOf(index), {});
    if (!met || (found && met->order >= order)) continue;
    found = {{.normal = met->normal, .box = index, .tag = other.tag}, met->center};
    order = met->order;
  }
  return found;
}

bool Obstacles::overlap(const Box& box) const {
  bool found = false;
  forEachOverlap(*this, box, [&](const Solid& solid, Vec2 origin) {
    const Plane face = *penetration(box, solid, origin);
    found |= !solid.yields || (face.normal.y < -0.5 && face.offset > 4 * play());
  });
  return found;
}

std::optional<double> Obstacles::wayToFreedom(const Box& box, Vec2 direction, double limit) const {
  for (double distance = 0; distance < limit;) {
    const Box moved{box.center + direction * distance, box.half};
    double further = 0;
    forEachOverlap(*this, moved, [&](const Solid& solid, Vec2 origin) {
      further = std::max({further, skin, wayOut(moved, direction, solid, origin)});
    });
    if (further == 0) return distance;
    distance += further;
  }
  return std::nullopt;
}

std::optional<Vec2> Obstacles::nearestFreePlace(const Box& box) const {
  std::optional<Vec2> place;
  double shortest = 2 * std::max(box.half.x, box.half.y) + skin;
  for (const Vec2 direction : {Vec2{0, -1}, Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, 1}}) {
    const std::optional<double> distance = wayToFreedom(box, direction, shortest);
    if (distance) place = box.center + direction * (shortest = *distance);
  }
  return place;
}

}  // namespace gesso::terrain
