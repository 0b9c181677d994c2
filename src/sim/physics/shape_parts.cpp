// Makes shapes of parts, weighs them, and saves them.

#include "sim/physics/shape_parts.hpp"

#include <gesso/sim/state/state.hpp>

#include "sim/math/checks.hpp"
#include "sim/state/resource.hpp"

namespace gesso {
namespace {

bool isNearOrigin(Vec2 point) { return std::abs(point.x) <= 1e9 && std::abs(point.y) <= 1e9; }

bool isConvex(const Convex& shape) {
  return std::ranges::all_of(shape.used(), [&](const Convex::Corner& side) {
    const double outside = shape.reachAlong(side.normal) - shape.radius - dot(side.point, side.normal);
    return outside <= 1e-6 * (1 + shape.bounds().width + shape.bounds().height);
  });
}

/// Sums over an area, about (0, 0).
struct Moments {
  double area = 0;
  Vec2 first;
  double second = 0;

  /// `own` and `ownSecond` are about `at`.
  void add(double size, Vec2 at, Vec2 own, double ownSecond) {
    area += size;
    first += at * size + own;
    second += ownSecond + 2 * dot(at, own) + size * dot(at, at);
  }
};

/// A grown polygon is a fan of triangles, a strip along each side and a wedge at each corner.
void addMoments(const Convex& shape, Moments& sum) {
  const double r = shape.count < 3 ? std::max(shape.radius, 1e-3) : shape.radius;  // A line must weigh something.
  const Vec2 apex = shape.corners[0].point;
  if (shape.count == 1) return sum.add(pi * r * r, apex, {}, pi * r * r * r * r / 2);
  for (int index = 0; index < shape.count; ++index) {
    const auto& [from, normal] = shape.corners[index];
    const auto& [to, nextNormal] = shape.corners[shape.after(index)];
    const Vec2 u = from - apex;
    const Vec2 v = to - apex;
    const double triangle = cross(u, v) / 2;
    sum.add(triangle, apex, (u + v) * (triangle / 3), triangle * (dot(u, u) + dot(u, v) + dot(v, v)) / 6);
    if (r == 0) continue;
    const double side = quickLength(to - from);
    sum.add(side * r, (from + to + normal * r) / 2, {}, side * r * (side * side + r * r) / 12);
    const double turn = std::abs(math::atan2(cross(normal, nextNormal), dot(normal, nextNormal)));
    sum.add(turn * r * r / 2, to, perpendicular(normal - nextNormal) * (r * r * r / 3), turn * r * r * r * r / 4);
  }
}

Bulk weigh(std::span<const Convex> convexes) {
  const Vec2 near = convexes[0].corners[0].point;  // Sums about a far origin would cancel.
  Moments sum;
  for (Convex each : convexes) {
    each.setPlaced(each, {-near});
    addMoments(each, sum);
  }
  const Vec2 offset = sum.area > 0 ? sum.first / sum.area : Vec2{};
  Bulk bulk{sum.area, near + offset, sum.area > 0 ? std::max(0.0, sum.second / sum.area - dot(offset, offset)) : 0};
  for (const Convex& each : convexes) {
    bulk.inner = std::max(bulk.inner, each.core().radius);
    for (const Convex::Corner& corner : each.used())
      bulk.reach = std::max(bulk.reach, quickLength(corner.point - bulk.center));
  }
  return bulk;
}

Shape shapeOfParts(std::vector<ConvexPart> list) {
  Shape shape;
  shape.parts = PartsAccess::make(std::move(list));
  expect(static_cast<bool>(shape.parts),
         "Shape: it needs from 1 to 65,535 parts, with points within 1e9 of 0 and no negative size; it is a point");
  return shape;
}

struct PartsResource {
  using Value = ShapeParts;
  using Origin = std::vector<ConvexPart>;

  static const void* identity(const Value& parts) { return PartsAccess::data(parts); }
  static std::string label(const Value& parts) { return detail::hashText(PartsAccess::data(parts)->digest); }
  static std::size_t bytes(const Value& parts) { return PartsAccess::data(parts)->list.size() * 2 * sizeof(Convex); }
  static Origin originOf(const Value& parts) { return PartsAccess::data(parts)->list; }
  static Result<Value> restore(const Origin& origin, detail::LoadBudget& budget) {
    if (!budget.spend(origin.size(), 2 * sizeof(Convex))) return Error{detail::LoadBudget::exceeded};
    if (ShapeParts parts = PartsAccess::make(origin)) return parts;
    return Error{"the shape's parts are not all finite and convex"};
  }
};

}  // namespace

const detail::StateType& describeResource(detail::TypeTag<ShapeParts> /*type*/) {
  return detail::resourceType<PartsResource>();
}

ShapeParts PartsAccess::make(std::vector<ConvexPart> list) {
  if (list.empty() || list.size() > ShapeParts::maxCount) return {};
  Data data;
  for (const ConvexPart& part : list) {
    if (part.points.empty() || part.points.size() > Convex::maxCorners || !(part.radius >= 0 && part.radius <= 1e9) ||
        !std::ranges::all_of(part.points, isNearOrigin))
      return {};
    const Convex& convex = data.convexes.emplace_back(Convex::of(part.points, part.radius));
    if (!isConvex(convex)) return {};
    data.bounds.push_back(convex.bounds());
  }
  data.bulk = weigh(data.convexes);
  data.digest = hashState(list);
  data.list = std::move(list);
  ShapeParts parts;
  parts.data_ = std::make_shared<const Data>(std::move(data));
  return parts;
}

ShapeParts::ShapeParts(const Shape& shape)
    : ShapeParts(shape.parts && shape.center == Vec2{} && shape.rotation == 0 ? shape.parts
                                                                              : Shape::group({shape}).parts) {}

ShapeParts::ShapeParts(std::initializer_list<Shape> shapes) : ShapeParts(Shape::group(shapes).parts) {}

Shape Shape::capsule(Vec2 from, Vec2 to, double radius) { return shapeOfParts({{{from, to}, radius}}); }

Shape Shape::polygon(const std::vector<Vec2>& outline) { return polygons({outline}); }

Shape Shape::polygons(const std::vector<std::vector<Vec2>>& outlines) {
  std::size_t count = 0;
  bool finite = true;
  for (const std::vector<Vec2>& outline : outlines) {
    count += outline.size();
    finite &= std::ranges::all_of(outline, isNearOrigin);
  }
  if (!expect(finite && count <= maxOutlinePoints,
              "Shape: an outline may have up to 4,096 points, within 1e9 of 0; it is a point"))
    return {};
  std::vector<ConvexPart> list = splitOutlines(outlines);
  if (!expect(!list.empty(),
              "Shape: an outline must enclose something, and not cross or touch itself or another; it is a point"))
    return {};
  return shapeOfParts(std::move(list));
}

Shape Shape::chain(const std::vector<Vec2>& points, double thickness) {
  std::vector<ConvexPart> list;
  for (std::size_t index = 1; index < points.size(); ++index)
    list.push_back({{points[index - 1], points[index]}, thickness / 2});
  return shapeOfParts(std::move(list));
}

Shape Shape::group(const std::vector<Shape>& shapes) {
  std::vector<ConvexPart> list;
  for (const Shape& shape : shapes) {
    if (!isAmount(shape.halfSize) || !isFinite(shape.center) || !isFinite(shape.rotation)) return shapeOfParts({});
    forEachConvex(shape, everywhere, [&](const Convex& convex, int /*index*/) {
      ConvexPart& part = list.emplace_back(ConvexPart{.radius = convex.radius});
      for (const Convex::Corner& corner : convex.used()) part.points.push_back(corner.point);
    });
  }
  return shapeOfParts(std::move(list));
}

}  // namespace gesso
