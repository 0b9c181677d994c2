#include "canvas/path/analysis.hpp"

namespace gesso {

std::optional<Bounds> looseBounds(PathView path) {
  Bounds bounds;
  double sum = 0;  // Catches NaN, which comparisons would pass over.
  const auto add = [&](Vec2 point) {
    bounds.add(point);
    sum += point.x + point.y;
  };
  const Vec2* p = path.points.data();
  for (const Verb verb : path.verbs) {
    const Vec2* end = p + pointCount(verb);
    if (verb == Verb::Arc) {
      const Arc arc = Arc::from(p);
      const Vec2 extent{norm({arc.u.x, arc.v.x}), norm({arc.u.y, arc.v.y})};
      add(arc.center - extent);
      add(arc.center + extent);
      p = end - 1;
    }
    for (; p < end; ++p) add(*p);
  }
  constexpr Bounds drawable{-maxCoordinate, -maxCoordinate, maxCoordinate, maxCoordinate};
  if (path.points.empty() || !allFinite(sum) || !drawable.contains(bounds)) return std::nullopt;
  return bounds;
}

void mapPoints(PathView path, const Transform& transform, Vec2* out) {
  if (transform == Transform{}) {
    std::ranges::copy(path.points, out);
    return;
  }
  const Vec2* p = path.points.data();
  for (const Verb verb : path.verbs) {
    const int count = pointCount(verb);
    for (int i = 0; i < count; ++i) out[i] = transform.map(p[i]);
    if (verb == Verb::Arc) {
      out[1] = transform.mapVector(p[1]);
      out[2] = transform.mapVector(p[2]);
      out[3] = p[3];
    }
    p += count;
    out += count;
  }
}

std::optional<Bounds> asRectangle(PathView path) {
  std::span<const Verb> verbs = path.verbs;
  std::span<const Vec2> p = path.points;
  if (verbs.size() < 4 || verbs.size() > 7) return std::nullopt;
  if (verbs.back() == Verb::Move) {
    verbs = verbs.first(verbs.size() - 1);
    p = p.first(p.size() - 1);
  }
  if (verbs.back() == Verb::Close) verbs = verbs.first(verbs.size() - 1);
  if (!std::all_of(verbs.begin() + 1, verbs.end(), [](Verb verb) { return verb == Verb::Line; })) return std::nullopt;
  if (p.size() != 4 && (p.size() != 5 || p[4] != p[0])) return std::nullopt;
  const Vec2 corner{p[2].x, p[0].y};
  const Vec2 opposite{p[0].x, p[2].y};
  if ((p[1] == corner && p[3] == opposite) || (p[1] == opposite && p[3] == corner)) return Bounds::between(p[0], p[2]);
  return std::nullopt;
}

}  // namespace gesso
