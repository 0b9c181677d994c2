#include "sim/physics/convex.hpp"

#include <gesso/sim/math/scalar.hpp>

namespace gesso {
namespace {

struct NearestPoints {
  Vec2 onSides;
  Vec2 corner;
  double squared = std::numeric_limits<double>::infinity();
};

NearestPoints nearestCorner(const Convex& sides, const Convex& other) {
  NearestPoints best;
  for (int index = 0; index < (sides.count == 2 ? 1 : sides.count); ++index) {
    const Vec2 from = sides.corners[index].point;
    const Vec2 along = sides.corners[sides.after(index)].point - from;
    for (const Convex::Corner& corner : other.used()) {
      const Vec2 foot = from + along * clamp(dot(corner.point - from, along) / dot(along, along), 0, 1);
      const double squared = dot(corner.point - foot, corner.point - foot);
      if (squared < best.squared) best = {foot, corner.point, squared};
    }
  }
  return best;
}

Vec2 deepestCorner(const Convex& shape, Vec2 normal) {
  return std::ranges::min(shape.used(), {}, [&](const Convex::Corner& each) { return dot(each.point, normal); }).point;
}

}  // namespace

Convex Convex::of(std::span<const Vec2> points, double radius) {
  Convex made{.radius = radius, .corners = {}};
  const auto differ = [](Vec2 a, Vec2 b) { return dot(a - b, a - b) > 1e-18; };
  for (const Vec2 point : points) {
    if (made.count == 0 || (differ(point, made.corners[made.count - 1].point) && differ(point, points[0])))
      made.corners[made.count++].point = point;
  }
  for (int index = 0; made.count > 1 && index < made.count; ++index) {
    const Vec2 back = made.corners[index].point - made.corners[made.after(index)].point;
    made.corners[index].normal = perpendicular(back) / quickLength(back);
  }
  return made;
}

void Convex::setBox(const Pose& pose, Vec2 halfSize, double rounding) {
  const Vec2 down = perpendicular(pose.axis);
  const Vec2 across = pose.axis * halfSize.x;
  const Vec2 below = down * halfSize.y;
  radius = rounding;
  isBox = halfSize.x != 0 && halfSize.y != 0;
  if (halfSize == Vec2{}) {
    count = 1;
    corners[0] = {pose.origin, {}};
  } else if (!isBox) {
    const Vec2 normal = halfSize.y == 0 ? -down : pose.axis;
    count = 2;
    corners[0] = {pose.origin - across - below, normal};
    corners[1] = {pose.origin + across + below, -normal};
  } else {
    count = 4;
    corners[0] = {pose.origin - across - below, -down};
    corners[1] = {pose.origin + across - below, pose.axis};
    corners[2] = {pose.origin + across + below, down};
    corners[3] = {pose.origin - across + below, -pose.axis};
  }
}

void Convex::setPlaced(const Convex& local, const Pose& pose) {
  count = local.count;
  isBox = local.isBox;
  radius = local.radius;
  for (int index = 0; index < count; ++index)
    corners[index] = {pose.map(local.corners[index].point), pose.turn(local.corners[index].normal)};
}

Rect Convex::bounds() const {
  Vec2 low = corners[0].point;
  Vec2 high = low;
  for (const Corner& corner : used()) {
    low = {std::min(low.x, corner.point.x), std::min(low.y, corner.point.y)};
    high = {std::max(high.x, corner.point.x), std::max(high.y, corner.point.y)};
  }
  return Rect{low.x, low.y, high.x - low.x, high.y - low.y}.grown(radius);
}

double Convex::reachAlong(Vec2 direction) const { return dot(deepestCorner(*this, -direction), direction) + radius; }

Circle Convex::core() const {
  Vec2 sum;
  for (const Corner& corner : used()) sum += corner.point;
  const Vec2 middle = sum / count;
  double inner = count < 3 ? 0 : std::numeric_limits<double>::infinity();
  for (const Corner& corner : used()) inner = std::min(inner, dot(corner.point - middle, corner.normal));
  return {middle, std::max(inner, 0.0) + radius};
}

Gap gapBetween(const Convex& a, const Convex& b) {
  const double radii = a.radius + b.radius;
  const Side ofA = bestSide(a, b);
  const Side ofB = bestSide(b, a);
  const bool useA = ofA.distance > ofB.distance;
  const double apart = std::max(ofA.distance, ofB.distance);
  Vec2 normal = a.count + b.count == 2 ? Vec2{0, -1}
                : useA                 ? -a.corners[ofA.index].normal
                                       : b.corners[ofB.index].normal;
  // Points and lines have too few sides for those alone to show that they touch.
  if (a.count + b.count > 3 && (apart < 0 || (apart == 0 && std::max(a.count, b.count) > 2))) {
    const Vec2 point = useA ? deepestCorner(b, -normal) : deepestCorner(a, normal) - normal * apart;
    return {apart - radii, normal, point + normal * b.radius};
  }
  const NearestPoints toA = nearestCorner(a, b);
  const NearestPoints toB = nearestCorner(b, a);
  const auto [onA, onB] =
      toA.squared < toB.squared ? std::pair(toA.onSides, toA.corner) : std::pair(toB.corner, toB.onSides);
  const double distance = quickLength(onA - onB);
  // A side's own normal is exact, where one from two points that almost meet is not.
  if (distance > std::max(apart, 0.0) * (1 + 1e-12) + 1e-12) normal = (onA - onB) / distance;
  return {distance - radii, normal, onB + normal * b.radius};
}

/// The gap is a convex function of time, so Newton's method comes up to its root from before it.
std::optional<SweepHit> castConvex(const Convex& a, Vec2 move, const Convex& b) {
  constexpr int maxSteps = 40;
  Gap gap = gapBetween(a, b);
  if (gap.distance < 0) return SweepHit{0, gap.normal, gap.point};
  const double tolerance = 1e-10 + 1e-14 * (quickLength(move) + quickLength(gap.point));
  Convex moved = a;
  double time = 0;
  for (int step = 0; step < maxSteps; ++step) {
    const double closing = -dot(move, gap.normal);
    if (!(closing > tolerance)) return std::nullopt;
    time += gap.distance / closing;
    if (time > 1) return std::nullopt;
    moved.setPlaced(a, {move * time});
    const Gap next = gapBetween(moved, b);
    if (next.distance <= tolerance)
      return SweepHit{time, a.radius + b.radius > 0 ? next.normal : gap.normal, next.point};
    gap = next;
  }
  return SweepHit{time, gap.normal, gap.point};
}

}  // namespace gesso
