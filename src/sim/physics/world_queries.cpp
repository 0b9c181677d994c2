#include "sim/physics/world_index.hpp"

#include <set>
#include <tuple>

namespace gesso {
namespace {

bool checkQuery(const Rect& bounds, Vec2 move) {
  const double furthest = std::max(
      {std::abs(bounds.x), std::abs(bounds.y), bounds.width, bounds.height, std::abs(move.x), std::abs(move.y)});
  return expect(isArea(bounds) && isFinite(move) && furthest <= 1e15,
                "World: a query's numbers must be within 1e15 of 0, with no negative size");
}

}  // namespace

std::optional<BodyHit> World::sweep(const Shape& shape, Vec2 move, const QueryFilter& filter) const {
  if (!checkQuery(shape.bounds(), move)) return std::nullopt;
  std::optional<BodyHit> first;
  double horizon = 1;
  forEachConvex(shape, everywhere, [&](const Convex& own, int /*part*/) {
    forEachPieceNear(*this, own.bounds(), move, filter, true, horizon, [&](const FoundPiece& found) {
      const std::optional<SweepHit> hit = castConvex(own, move, found.convex);
      if (!hit || (first && hit->time >= horizon)) return;
      if (found.front != Vec2{} && (hit->time == 0 || !pushesAlong(found.front, hit->normal))) return;
      first = found.owner;
      first->hit = *hit;
      horizon = hit->time;
    });
  });
  return first;
}

std::vector<BodyHit> World::overlapping(const Shape& shape, const QueryFilter& filter) const {
  std::vector<BodyHit> hits;
  if (!checkQuery(shape.bounds(), {})) return hits;
  std::set<std::tuple<std::uint64_t, std::uint64_t, std::uint64_t, std::uint64_t, int, int>> seen;
  forEachConvex(shape, everywhere, [&](const Convex& own, int /*part*/) {
    forEachPieceNear(*this, own.bounds(), {}, filter, true, 1, [&](const FoundPiece& found) {
      const Gap gap = gapBetween(own, found.convex);
      // A point on the line between two parts is inside their shape.
      if (gap.distance > 0 || (gap.distance == 0 && own.count + (own.radius > 0) > 1)) return;
      const BodyHit& owner = found.owner;
      const GridCell cell = owner.cell.value_or(GridCell{-1, -1});
      if (!seen.emplace(owner.body.generation, owner.wall.generation, owner.flipper.generation,
                        owner.character.generation, cell.column, cell.row)
               .second)
        return;
      hits.emplace_back(owner).hit = {0, gap.normal, gap.point};
    });
  });
  return hits;
}

}  // namespace gesso
