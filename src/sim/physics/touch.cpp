// A contact is made before two pieces meet, so that the solver stops them in time. Most of this file keeps out contacts
// that would stop a body at something that it was going to miss.

#include "sim/physics/touch.hpp"

namespace gesso {
namespace {

/// For a move that is long beside their size, the nearest points say little. This takes those at the moment they meet.
Manifold manifoldAhead(const Convex& a, Vec2 move, const Convex& b, double margin) {
  Convex moved = a;
  moved.radius += margin;
  std::optional<SweepHit> hit = castConvex(a, move, b);
  if (!hit) hit = castConvex(moved, move, b);
  if (!hit) return {};
  moved.setPlaced(a, {move * hit->time});
  Manifold found = findManifold(moved, b, 2 * margin + 1e-6);
  for (Manifold::Point& point : found.points) point.gap -= dot(move, found.normal) * hit->time;
  found.ahead = move * hit->time;
  return found;
}

/// The middle of a contact that lies flat, and otherwise its nearest point.
Vec2 placeOf(const Manifold& found) {
  const Manifold::Point& one = found.points[0];
  const Manifold::Point& other = found.points[found.count - 1];
  if (std::abs(one.gap - other.gap) < quickLength(one.place - other.place) / 2) return found.middle();
  return one.gap < other.gap ? one.place : other.place;
}

/// Whether another piece lies over the way out of `ground` from `point`, as the next tile does at a seam.
bool isCovered(const Scene& scene, int piece, const Piece& ground, Vec2 point, Vec2 normal) {
  constexpr double probeLength = 0.01;
  const Vec2 tip = point + normal * probeLength;
  const Thing& owner = scene.things[ground.thing];
  return std::ranges::any_of(scene.neighbours(piece), [&](int index) {
    const Piece& other = scene.piece(index);
    if (&other == &ground || !other.path.grown(probeLength).contains(tip)) return false;
    const Thing& thing = scene.things[other.thing];
    if (thing.movable || thing.velocity != owner.velocity || thing.spin != owner.spin) return false;
    if (other.front != Vec2{} && ground.front == Vec2{}) return false;
    // Two pieces that lie flush do not hide each other.
    return gapBetween(Convex::of({tip}, 0), other.convex).distance < probeLength * (1 - 1e-7);
  });
}

/// For a body that is deep in the ground: the nearest side that is open, which may not be the nearest.
Manifold manifoldAtSurface(const Scene& scene, int piece, const Piece& ground) {
  Manifold best;
  const Convex& shape = ground.convex;
  for (int side = 0; shape.count > 2 && side < shape.count; ++side) {
    const auto& [from, normal] = shape.corners[side];
    const Vec2 middle = (from + shape.corners[shape.after(side)].point) / 2 + normal * shape.radius;
    if (isCovered(scene, piece, ground, middle, normal)) continue;
    const Manifold found = manifoldOnSide(scene.piece(piece).convex, shape, side);
    if (found.count > 0 && (best.count == 0 || found.gap() > best.gap())) best = found;
  }
  return best;
}

/// A character has not moved yet, so it is taken to give way as it last did. Its feet press by its weight instead.
bool meetCharacter(Manifold& found, const CharacterMover& character) {
  if (found.normal.y > 0.5 && !character.topDown) return false;
  const double retreat = std::max(0.0, dot(character.at({.alpha = 0}) - character.position, found.normal));
  for (Manifold::Point& point : found.points) point.gap += retreat;
  return true;
}

/// Whether the nearest points that were `found` make a contact. They may be replaced.
bool confirm(Manifold& found, const Scene& scene, int piece, const Piece& other, const WorldStep& step,
             bool wasTouching) {
  const Piece& one = scene.piece(piece);
  const Thing& a = scene.things[one.thing];
  const Thing& b = scene.things[other.thing];
  const double margin = a.margin + b.margin;
  if (a.center == b.center && b.movable) [[unlikely]] {
    Convex aside;
    aside.setPlaced(one.convex, {wayOutOfCrowd(b.slot) * (a.inner / 16)});
    found = findManifold(aside, other.convex, margin);
  } else if (found.gap() > margin) {
    const Vec2 move = (a.velocity - b.velocity) * step.dt;
    if (found.gap() > margin - dot(move, found.normal)) return false;
    if (quickLength(move) > std::min(a.inner, b.movable ? b.inner : a.inner))
      found = manifoldAhead(one.convex, move, other.convex, margin);
  }
  if (found.count == 0) return false;

  if (one.front != Vec2{} || other.front != Vec2{}) [[unlikely]] {
    const bool cameThrough = !wasTouching && found.gap() < -deepestInOneWay(a, b);
    if (cameThrough || !pushesAlong(other.front, found.normal) || !pushesAlong(one.front, -found.normal)) return false;
  }
  if (b.movable || b.kind == ThingKind::Edge) return true;
  if (b.kind == ThingKind::Character)
    return meetCharacter(found, *std::as_const(step.world.characters).find({b.slot, b.generation}));
  if (!isCovered(scene, piece, other, placeOf(found), found.normal)) return true;
  if (found.gap() > -a.inner / 4 || other.front != Vec2{}) return false;
  found = manifoldAtSurface(scene, piece, other);
  return true;
}

}  // namespace

Manifold findTouch(const Scene& scene, int piece, int neighbour, const WorldStep& step, bool wasTouching) {
  const Piece& one = scene.piece(piece);
  const Piece& other = scene.piece(neighbour);
  const Thing& a = scene.things[one.thing];
  const Thing& b = scene.things[other.thing];
  const Vec2 move = (a.velocity - b.velocity) * step.dt;
  Manifold found = findManifold(one.convex, other.convex, a.margin + b.margin + std::abs(move.x) + std::abs(move.y));
  if (found.count > 0 && !confirm(found, scene, piece, other, step, wasTouching)) found.count = 0;
  return found;
}

}  // namespace gesso
