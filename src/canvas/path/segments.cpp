// Reading a Path2D.

#include <gesso/canvas/path/path2d.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "canvas/path/cubic.hpp"

namespace gesso {
namespace {

/// Adds the points of `curve` at which one coordinate turns back.
void addTurningPoints(Bounds& bounds, const Cubic& curve, double Vec2::* axis) {
  const Cubic::Polynomial form = curve.polynomial();
  const double a = 3 * (form.a.*axis);
  const double b = 2 * (form.b.*axis);
  const double c = form.c.*axis;
  const double discriminant = b * b - 4 * a * c;
  if (!(discriminant >= 0)) return;
  // This form of the roots stays exact as `a` vanishes, which it does for a quadratic curve.
  const double q = -(b + std::copysign(math::sqrt(discriminant), b)) / 2;
  for (const double t : {a != 0 ? q / a : 0, q != 0 ? c / q : 0}) {
    if (t > 0 && t < 1) bounds.add(form.at(t));
  }
}

void addTurningPoints(Bounds& bounds, const Arc& arc, double Vec2::* axis) {
  const Vec2 reach{arc.u.*axis, arc.v.*axis};
  if (reach == Vec2{}) return;
  for (const Vec2 unit : {normalized(reach), -normalized(reach)}) {
    const double ahead = wrap((angleOf(unit) - arc.start) * (arc.sweep < 0 ? -1 : 1), 0, tau);
    if (ahead <= std::abs(arc.sweep)) bounds.add(arc.center + arc.u * unit.x + arc.v * unit.y);
  }
}

template <typename Curve>
void addTurningPoints(Bounds& bounds, const Curve& curve) {
  for (const auto axis : {&Vec2::x, &Vec2::y}) addTurningPoints(bounds, curve, axis);
}

}  // namespace

bool Path2D::empty() const { return PathAccess::view(*this).verbs.empty(); }

std::vector<PathSegment> Path2D::segments() const {
  using Kind = PathSegment::Kind;
  const PathView path = PathAccess::view(*this);
  std::vector<PathSegment> all;
  const auto addCubic = [&](const Cubic& c) { all.push_back({Kind::Cubic, c.p0, c.p1, c.p2, c.p3}); };
  const Vec2* p = path.points.data();
  Vec2 start;
  for (const Verb verb : path.verbs) {
    switch (verb) {
      case Verb::Move:
        start = p[0];
        all.push_back({Kind::Move, start, start, start, start});
        break;
      case Verb::Line: all.push_back({Kind::Line, p[-1], p[-1], p[0], p[0]}); break;
      case Verb::Quad: all.push_back({Kind::Quadratic, p[-1], p[0], p[0], p[1]}); break;
      case Verb::Cubic: addCubic({p[-1], p[0], p[1], p[2]}); break;
      case Verb::Arc: forEachCubic(Arc::from(p), p[-1], p[4], 1, addCubic); break;
      case Verb::Close: all.push_back({Kind::Close, p[-1], p[-1], start, start}); break;
    }
    p += pointCount(verb);
  }
  return all;
}

void Path2D::add(const PathSegment& segment) {
  switch (segment.kind) {
    case PathSegment::Kind::Move: return moveTo(segment.to);
    case PathSegment::Kind::Line: return lineTo(segment.to);
    case PathSegment::Kind::Quadratic: return quadraticCurveTo(segment.control1, segment.to);
    case PathSegment::Kind::Cubic: return bezierCurveTo(segment.control1, segment.control2, segment.to);
    case PathSegment::Kind::Close: return closePath();
  }
}

Rect Path2D::bounds() const {
  const PathView path = PathAccess::view(*this);
  Bounds bounds;
  const Vec2* p = path.points.data();
  for (const Verb verb : path.verbs) {
    if (verb == Verb::Quad)
      addTurningPoints(bounds, Cubic{p[-1], lerp(p[0], p[-1], 1.0 / 3), lerp(p[0], p[1], 1.0 / 3), p[1]});
    if (verb == Verb::Cubic) addTurningPoints(bounds, Cubic{p[-1], p[0], p[1], p[2]});
    if (verb == Verb::Arc) addTurningPoints(bounds, Arc::from(p));
    if (verb != Verb::Move && verb != Verb::Close) {
      bounds.add(p[-1]);
      bounds.add(p[pointCount(verb) - 1]);
    }
    p += pointCount(verb);
  }
  return bounds.left <= bounds.right ? Rect{bounds.left, bounds.top, bounds.width(), bounds.height()} : Rect{};
}

Path2D Path2D::transformed(const Transform& transform) const {
  Path2D result;
  result.addPath(*this, transform);
  return result;
}

}  // namespace gesso
