#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/physics/crowd.hpp>
#include <gesso/sim/physics/spatial_hash.hpp>

#include "sim/core/per_thread.hpp"
#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

/// The walls of a grid, as whole cells.
class CrowdWalls {
 public:
  explicit CrowdWalls(const CollisionGrid& grid)
      : grid_(grid), origin_(grid.area().position()), cell_(grid.cellBounds({}).size()) {}

  /// Where a circle gets to on its way from `from` to `to`.
  Vec2 slide(Vec2 from, Vec2 to, double radius) const {
    constexpr double mostStrides = 64;
    const double longest = std::min(cell_.x, cell_.y) / 2;
    const Vec2 move = to - from;
    const double needed = std::max(std::abs(move.x), std::abs(move.y)) / longest;
    if (needed <= 1) return stride(from, to, radius);
    const Vec2 each = move / std::ceil(needed);
    for (int left = static_cast<int>(std::min(std::ceil(needed), mostStrides)); left > 0; --left)
      from = stride(from, from + each, radius);
    return from;
  }

 private:
  static int whole(double cells) { return static_cast<int>(clamp(cells, -1, 1e9) + 1) - 1; }
  GridCell cellAt(Vec2 point) const {
    return {whole((point.x - origin_.x) / cell_.x), whole((point.y - origin_.y) / cell_.y)};
  }
  bool isWall(GridCell cell) const {
    return grid_.kindAt(cell) != 0 &&
           std::ranges::any_of(grid_.at(cell).shapes, [](const TileShape& shape) { return !shape.oneWay; });
  }

  /// The centre never enters a wall, so the way out of one is never in doubt.
  Vec2 stride(Vec2 from, Vec2 to, double radius) const {
    const GridCell start = cellAt(from);
    if (const GridCell end = cellAt(to); end != start && !isWall(start)) {
      const Rect inside = grid_.cellBounds(start).grown(-std::min(cell_.x, cell_.y) / 1024);
      if (isWall({end.column, start.row})) to.x = clamp(to.x, inside.x, inside.right());
      if (isWall(cellAt(to))) to.y = clamp(to.y, inside.y, inside.bottom());
    }
    const GridCell first = cellAt(to - Vec2{radius, radius});
    const GridCell last = cellAt(to + Vec2{radius, radius});
    const int lastRow = std::min(last.row, grid_.rows() - 1);
    const int lastColumn = std::min(last.column, grid_.columns() - 1);
    // The nearest wall goes first, so that the joints of a flat wall catch nobody. A corner takes two turns.
    for (int turn = 0; turn < 2; ++turn) {
      Vec2 away{};
      double nearest = radius * radius;
      for (int row = first.row; row <= lastRow; ++row) {
        for (int column = first.column; column <= lastColumn; ++column) {
          if (!isWall({column, row})) continue;
          const Rect box = grid_.cellBounds({column, row});
          const Vec2 apart = to - Vec2{clamp(to.x, box.x, box.right()), clamp(to.y, box.y, box.bottom())};
          if (dot(apart, apart) >= nearest) continue;
          nearest = dot(apart, apart);
          away = apart;
        }
      }
      if (away == Vec2{}) break;
      const Vec2 cleared = to + away * (radius / std::sqrt(nearest) - 1);
      if (isWall(cellAt(cleared))) break;
      to = cleared;
    }
    return to;
  }

  const CollisionGrid& grid_;
  Vec2 origin_;
  Vec2 cell_;
};

bool canWalk(const CrowdBody& body, Vec2 goal) {
  const auto within = [](double value, double low) { return value >= low && value <= 1e9; };
  return within(goal.x, -1e9) && within(goal.y, -1e9) && within(body.radius, 1e-9) && within(body.mass, 1e-9);
}

/// One that walks into another gives way more than the one in front. Otherwise the weight of all those behind would
/// crush the middle of a crowd.
void partCrowdBodies(const CrowdBody& a, Vec2& aGoal, const CrowdBody& b, Vec2& bGoal, int tieBreak) {
  constexpr double yieldFromBehind = 8;
  const Vec2 apart = bGoal - aGoal;
  const double reach = a.radius + b.radius;
  const double squared = dot(apart, apart);
  if (squared >= reach * reach) return;
  const double gap = std::sqrt(squared);
  const Vec2 normal = gap > 0 ? apart / gap : fromPolar(tieBreak);
  const double aYields = b.mass * (dot(a.velocity, normal) > 0 ? yieldFromBehind : 1);
  const double bYields = a.mass * (dot(b.velocity, normal) < 0 ? yieldFromBehind : 1);
  // Half at a time, so that one with several neighbours does not overshoot and tremble.
  const Vec2 push = normal * ((reach - gap) / (2 * (aYields + bYields)));
  aGoal -= push * aYields;
  bGoal += push * bYields;
}

}  // namespace

std::vector<CrowdBody*>& detail::crowdList() {
  thread_local PerThread<std::vector<CrowdBody*>> keptList;
  auto& list = keptList.get();
  list.clear();
  return list;
}

void detail::moveCrowdBodies(std::span<CrowdBody* const> bodies, const CollisionGrid& grid, double dt) {
  if (!checkStep(dt, "moveCrowd") || bodies.empty()) return;
  thread_local PerThread<std::vector<Vec2>> keptGoals;
  auto& goals = keptGoals.get();
  thread_local PerThread<SpatialHash> keptNeighbours;
  auto& neighbours = keptNeighbours.get();
  goals.clear();
  neighbours.clear();
  double radii = 0;
  for (CrowdBody* body : bodies) {
    body->moved = {};
    const Vec2 goal = goals.emplace_back(body->position + body->velocity * dt);
    if (canWalk(*body, goal)) radii += body->radius;
  }
  if (dt == 0) return;
  neighbours.setCellSize(std::max(1.0, 5 * radii / static_cast<double>(bodies.size())));
  for (int index = 0; index < std::ssize(bodies); ++index) {
    const CrowdBody& body = *bodies[index];
    if (expect(canWalk(body, goals[index]), "moveCrowd: a body stays put, as it has a number out of range"))
      neighbours.insert(index, Rect::fromCenter(goals[index], Vec2{2, 2} * body.radius));
  }
  for (const auto [a, b] : neighbours.pairs()) partCrowdBodies(*bodies[a], goals[a], *bodies[b], goals[b], a + b);

  const CrowdWalls walls(grid);
  for (int index = 0; index < std::ssize(bodies); ++index) {
    CrowdBody& body = *bodies[index];
    if (!canWalk(body, goals[index])) continue;
    const Vec2 end = body.passesWalls ? goals[index] : walls.slide(body.position, goals[index], body.radius);
    body.moved = end - body.position;
    body.position = end;
  }
}

}  // namespace gesso
