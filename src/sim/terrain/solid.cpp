#include "sim/terrain/solid.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

namespace gesso::terrain {
namespace {

struct Edge {
  Vec2 left;
  Vec2 right;

  double yAt(double x) const {
    return x == right.x ? right.y : left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x);
  }
  Edge part(double from, double to) const { return {{from, yAt(from)}, {to, yAt(to)}}; }
};

Solid trapezoid(const Edge& top, const Edge& bottom, bool oneWay) {
  const double high = std::min({top.left.y, top.right.y, bottom.left.y, bottom.right.y});
  const double low = std::max({top.left.y, top.right.y, bottom.left.y, bottom.right.y});
  Solid solid = Solid::box({top.left.x, high, top.right.x - top.left.x, low - high}, oneWay);
  const auto addSlope = [&](Vec2 from, Vec2 to) {
    if (from.y == to.y || from.x == to.x) return;
    const Vec2 normal = perpendicular(from - to) / length(to - from);
    solid.planes[solid.planeCount++] = {normal, dot(normal, from)};
  };
  std::ranges::copy(std::array{top.left, top.right, bottom.right, bottom.left}, solid.corners);
  addSlope(top.left, top.right);
  addSlope(bottom.right, bottom.left);
  return solid;
}

double extent(Vec2 normal, Vec2 half) { return std::abs(normal.x) * half.x + std::abs(normal.y) * half.y; }

/// How far the box is in front of the plane.
double gap(const Plane& plane, Vec2 center, Vec2 half) {
  return dot(plane.normal, center) - plane.offset - extent(plane.normal, half);
}

Vec2 withoutSkin(Vec2 half) { return {std::max(0.0, half.x - skin), std::max(0.0, half.y - skin)}; }

std::span<const Plane> planesOf(const Solid& solid) { return std::span(solid.planes).first(solid.planeCount); }

}  // namespace

Solid Solid::box(const Rect& box, bool oneWay) {
  // The top comes first, so that it wins a tie at a corner.
  Solid solid;
  solid.bounds = box;
  solid.oneWay = oneWay;
  for (const Plane& plane : {Plane{{0, -1}, -box.y}, {{0, 1}, box.bottom()}, {{-1, 0}, -box.x}, {{1, 0}, box.right()}})
    solid.planes[solid.planeCount++] = plane;
  return solid;
}

void appendSolids(const TileShape& shape, std::vector<Solid>& solids) {
  const std::vector<Vec2>& points = shape.outline;
  const bool filled = shape.closed && points.size() > 2;
  std::vector<Edge> edges;
  for (std::size_t i = filled ? 0 : 1; i < points.size(); ++i) {
    const Vec2 from = points[(i + points.size() - 1) % points.size()];
    edges.push_back(from.x <= points[i].x ? Edge{from, points[i]} : Edge{points[i], from});
  }
  if (!filled) {
    for (const Edge& edge : edges) solids.push_back(trapezoid(edge, edge, shape.oneWay));
    return;
  }

  std::vector<double> cuts(points.size());
  std::ranges::transform(points, cuts.begin(), &Vec2::x);
  std::ranges::sort(cuts);
  std::vector<Edge> crossing;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const double left = cuts[i - 1];
    const double right = cuts[i];
    if (left == right) continue;
    crossing.clear();
    for (const Edge& edge : edges) {
      if (edge.left.x <= left && edge.right.x >= right) crossing.push_back(edge.part(left, right));
    }
    std::ranges::stable_sort(crossing, {}, [](const Edge& edge) { return edge.left.y + edge.right.y; });
    for (std::size_t k = 0; k + 1 < crossing.size(); k += 2) {
      solids.push_back(trapezoid(crossing[k], crossing[k + 1], shape.oneWay));
    }
  }
}

std::optional<Plane> penetration(const Box& box, const Solid& solid, Vec2 origin) {
  const Vec2 center = box.center - origin;
  const Vec2 half = withoutSkin(box.half);
  Plane least{{}, std::numeric_limits<double>::infinity()};
  for (const Plane& plane : planesOf(solid)) {
    const double depth = -gap(plane, center, half);
    if (!(depth > 0)) return std::nullopt;
    if (depth < least.offset) least = {plane.normal, depth};
  }
  return least;
}

double wayOut(const Box& box, Vec2 direction, const Solid& solid, Vec2 origin) {
  double shortest = std::numeric_limits<double>::infinity();
  for (const Plane& plane : planesOf(solid)) {
    const double speed = dot(plane.normal, direction);
    if (speed > 0) shortest = std::min(shortest, -gap(plane, box.center - origin, box.half) / speed);
  }
  return shortest;
}

std::optional<Impact> impact(const Box& box, Vec2 move, const Solid& solid, Vec2 origin) {
  const Vec2 center = box.center - origin;
  const Vec2 half = withoutSkin(box.half);
  const Plane* entered = nullptr;
  const Plane* nearest = solid.planes;
  double nearestGap = -std::numeric_limits<double>::infinity();
  double enter = 0;
  double leave = 1;
  for (const Plane& plane : planesOf(solid)) {
    const double ahead = gap(plane, center, half);
    const double closing = -dot(plane.normal, move);
    if (ahead > 0) {
      // Even the skin may not end up behind a level or upright face, or a game would see the overlap.
      const bool square = plane.normal.x == 0 || plane.normal.y == 0;
      if (closing < ahead && !(square && closing > std::max(0.0, gap(plane, center, box.half)))) return std::nullopt;
      if (ahead / closing > enter) {
        enter = ahead / closing;
        entered = &plane;
      }
    } else if (closing < 0) {
      leave = std::min(leave, ahead / closing);
    }
    if (ahead > nearestGap) {
      nearestGap = ahead;
      nearest = &plane;
    }
  }
  if (std::min(enter, 1.0) > leave) return std::nullopt;
  if (!entered) {
    if (solid.oneWay || dot(nearest->normal, move) >= -skin * skin) return std::nullopt;
    return Impact{0, 0, nearest->normal, box.center};
  }

  const Vec2 normal = entered->normal;
  if (solid.oneWay && normal.y >= 0) return std::nullopt;
  const double ahead = gap(*entered, center, box.half);
  const double time = std::max(0.0, ahead / -dot(normal, move));
  Vec2 rest = ahead > 0 ? box.center + move * time : box.center - normal * ahead;
  // Against a level or upright face the place is exact, so that it is the same after every step.
  if (normal.y == 0) rest.x = origin.x + normal.x * entered->offset + normal.x * box.half.x;
  if (normal.x == 0) rest.y = origin.y + normal.y * entered->offset + normal.y * box.half.y;
  return Impact{enter, time, normal, rest};
}

}  // namespace gesso::terrain
