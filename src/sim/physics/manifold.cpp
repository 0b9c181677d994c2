// The side that best separates two shapes is the reference. The side of the other shape that faces it is cut to its
// length, and what is left gives up to two points.

#include "sim/physics/manifold.hpp"

namespace gesso {
namespace {

std::uint8_t cornerPair(int ofA, int ofB) { return static_cast<std::uint8_t>(ofA << 4 | ofB); }

// These fill in a manifold rather than return one, since copying it would take as long as finding it.

void setPoint(Manifold& found, Vec2 normal, Vec2 place, double gap, std::uint8_t id = 0) {
  found.normal = normal;
  found.points[found.count++] = {place, gap, id};
}

void betweenPoints(const Convex& a, int ofA, const Convex& b, int ofB, Vec2 fallback, Manifold& found) {
  const Vec2 apart = a.corners[ofA].point - b.corners[ofB].point;
  const double distance = quickLength(apart);
  const Vec2 normal = distance > 1e-9 ? apart / distance : fallback;
  setPoint(found, normal, b.corners[ofB].point + normal * b.radius, distance - a.radius - b.radius,
           a.count == 1 ? 0 : cornerPair(ofA, ofB));
}

void flip(Manifold& found) {
  for (Manifold::Point& point : std::span(found.points).first(found.count)) {
    point.place += found.normal * point.gap;
    point.id = static_cast<std::uint8_t>(point.id << 4 | point.id >> 4);
  }
  found.normal = -found.normal;
}

void circleOnSide(const Convex& circle, const Convex& b, Side side, bool aroundCorners, Manifold& found) {
  const Vec2 center = circle.corners[0].point;
  const auto& [from, normal] = b.corners[side.index];
  const Vec2 to = b.corners[b.after(side.index)].point;
  if (aroundCorners && dot(center - from, to - from) < 0) return betweenPoints(circle, 0, b, side.index, normal, found);
  if (aroundCorners && dot(center - to, from - to) < 0)
    return betweenPoints(circle, 0, b, b.after(side.index), normal, found);
  const double height = side.distance - b.radius;
  setPoint(found, normal, center - normal * height, height - circle.radius);
}

void clipToSide(const Convex& a, const Convex& b, Side side, Manifold& found) {
  const int start = side.index;
  const int end = b.after(start);
  const auto& [origin, normal] = b.corners[start];
  const Vec2 along = perpendicular(normal);
  const double length = dot(b.corners[end].point - origin, along);

  int facing = 0;
  double most = dot(a.corners[0].normal, normal);
  for (int index = 1; index < a.count; ++index) {
    const double alike = dot(a.corners[index].normal, normal);
    facing = alike < most ? index : facing;
    most = std::min(most, alike);
  }
  // That side runs the other way. Both of its ends are taken as (along, out of) the reference.
  const int first = a.after(facing);
  const auto measure = [&](int corner) {
    return Vec2{dot(a.corners[corner].point - origin, along), dot(a.corners[corner].point - origin, normal)};
  };
  const Vec2 low = measure(first);
  const Vec2 high = measure(facing);

  if (high.x < 0 || low.x > length) {
    const int ofB = high.x < 0 ? start : end;
    const auto away = [&](int ofA) { return quickLength(a.corners[ofA].point - b.corners[ofB].point); };
    if (side.distance >= -1e-9) betweenPoints(a, away(first) < away(facing) ? first : facing, b, ofB, normal, found);
    return;
  }

  const double slope = high.x - low.x > 1e-9 ? (high.y - low.y) / (high.x - low.x) : 0;
  const double from = std::max(low.x, 0.0);
  const double to = std::min(high.x, length);
  const Vec2 surface = origin + normal * b.radius;
  const double radii = a.radius + b.radius;
  setPoint(found, normal, surface + along * from, low.y + slope * (from - low.x) - radii, cornerPair(first, start));
  setPoint(found, normal, surface + along * to, high.y + slope * (to - high.x) - radii, cornerPair(facing, end));
}

void meetAtSide(const Convex& a, const Convex& b, Side side, Manifold& found) {
  a.count == 1 ? circleOnSide(a, b, side, side.distance >= 0 || b.count == 2, found) : clipToSide(a, b, side, found);
}

}  // namespace

Manifold findManifold(const Convex& a, const Convex& b, double reach) {
  Manifold found;
  const Side ofB = bestSide(b, a);
  const Side ofA = bestSide(a, b);
  if (a.count + b.count == 2) {
    betweenPoints(a, 0, b, 0, {0, -1}, found);
  } else if (std::max(ofA.distance, ofB.distance) <= reach + a.radius + b.radius) {
    // Rounding must not make two flat sides take turns.
    const bool flipped = ofA.distance > ofB.distance + 1e-4;
    flipped ? meetAtSide(b, a, ofA, found) : meetAtSide(a, b, ofB, found);
    if (flipped) flip(found);
  }
  return found;
}

Manifold manifoldOnSide(const Convex& a, const Convex& b, int side) {
  const auto& [point, normal] = b.corners[side];
  const Side chosen{side, a.radius - a.reachAlong(-normal) - dot(point, normal)};
  Manifold found;
  a.count == 1 ? circleOnSide(a, b, chosen, false, found) : clipToSide(a, b, chosen, found);
  return found;
}

}  // namespace gesso
