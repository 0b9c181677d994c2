// Tests of any two shapes.

#include <gesso/sim/physics/shapes.hpp>

#include "sim/math/checks.hpp"
#include "sim/physics/shape_parts.hpp"
#include "sim/physics/upright.hpp"

namespace gesso {
namespace {

bool isUpright(const Shape& shape) { return !shape.parts && (shape.rotation == 0 || shape.halfSize == Vec2{}); }

Upright asUpright(const Shape& shape) { return {shape.center, shape.halfSize, shape.radius}; }

/// Calls `visit(ofA, ofB)` for the parts that may meet as `a` moves.
template <typename Visit>
void forEachPartPair(const Shape& a, Vec2 move, const Shape& b, Visit visit) {
  if (!isFinite(a.center + a.halfSize + b.center + b.halfSize + move) ||
      !isFinite(a.rotation + b.rotation + a.radius + b.radius))
    return;
  forEachConvex(a, everywhere, [&](const Convex& ofA, int /*index*/) {
    forEachConvex(b, sweptBy(ofA.bounds(), move), [&](const Convex& ofB, int /*index*/) { visit(ofA, ofB); });
  });
}

}  // namespace

Shape Shape::placed(Vec2 offset, double turn) const {
  Shape moved = *this;
  moved.center = Pose::of(offset, turn).map(center);
  moved.rotation += turn;
  return moved;
}

Rect Shape::bounds() const {
  std::optional<Rect> all;
  forEachConvex(*this, everywhere,
                [&](const Convex& part, int /*index*/) { all = joined(all.value_or(part.bounds()), part.bounds()); });
  return all.value_or(Rect{center.x, center.y, 0, 0});
}

bool overlaps(const Shape& a, const Shape& b) { return findContact(a, b).has_value(); }

std::optional<Contact> findContact(const Shape& a, const Shape& b) {
  if (isUpright(a) && isUpright(b)) return uprightContact(asUpright(a), asUpright(b));
  Contact deepest;
  forEachPartPair(a, {}, b, [&](const Convex& ofA, const Convex& ofB) {
    if (const Gap gap = gapBetween(ofA, ofB); -gap.distance > deepest.depth) deepest = {gap.normal, -gap.distance};
  });
  return deepest.depth > 0 ? std::optional(deepest) : std::nullopt;
}

std::optional<SweepHit> sweep(const Shape& a, Vec2 moveA, const Shape& b, Vec2 moveB) {
  if (isUpright(a) && isUpright(b)) return uprightSweep(asUpright(a), moveA, asUpright(b), moveB);
  std::optional<SweepHit> first;
  forEachPartPair(a, moveA - moveB, b, [&](const Convex& ofA, const Convex& ofB) {
    const std::optional<SweepHit> hit = castConvex(ofA, moveA - moveB, ofB);
    if (hit && (!first || hit->time < first->time)) first = hit;
  });
  if (first) first->point += moveB * first->time;
  return first;
}

}  // namespace gesso
