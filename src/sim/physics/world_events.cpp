// Which pairs began and ceased to touch. The rigid solver lists its own changes. The other touches are only compared
// with those of the step before when a game asks, since a gas of balls has thousands and few games care.

#include "sim/physics/world_access.hpp"

#include <array>
#include <set>

namespace gesso {
namespace {

using Touches = std::initializer_list<std::span<const Collision>>;

/// Generations are unique within a pool. Edges differ in their normals.
std::array<std::uint64_t, 6> pairOf(const Collision& touch) {
  const bool isEdge = !touch.b && !touch.wall && !touch.flipper && !touch.character && !touch.cell;
  const Vec2 way = touch.normal;
  const std::uint64_t edge = std::abs(way.x) > std::abs(way.y) ? 2 + (way.x > 0) : 4 + (way.y > 0);
  const auto [low, high] = std::minmax(touch.a.generation, touch.b.generation);
  return {low,
          high,
          touch.wall.generation,
          touch.flipper.generation,
          touch.character.generation,
          isEdge ? edge : touch.cell.has_value()};
}

/// Each pair of `wanted` once, unless it is in `unwanted`.
std::vector<Collision> pairsOnlyIn(Touches wanted, Touches unwanted) {
  std::set<std::array<std::uint64_t, 6>> seen;
  for (const std::span<const Collision> list : unwanted) {
    for (const Collision& touch : list) seen.insert(pairOf(touch));
  }
  std::vector<Collision> found;
  for (const std::span<const Collision> list : wanted) {
    for (const Collision& touch : list) {
      if (seen.insert(pairOf(touch)).second) found.push_back(touch);
    }
  }
  return found;
}

}  // namespace

std::vector<Collision> World::began() const {
  const auto swept = collisions().subspan(std::min<std::size_t>(memory_.firstSwept, collisions_.size()));
  return pairsOnlyIn({memory_.began, swept, memory_.brushes}, {memory_.ended, memory_.earlier});
}

std::vector<Collision> World::ended() const {
  const auto swept = collisions().subspan(std::min<std::size_t>(memory_.firstSwept, collisions_.size()));
  return pairsOnlyIn({memory_.ended, memory_.earlier}, {memory_.began, swept, memory_.brushes});
}

}  // namespace gesso
