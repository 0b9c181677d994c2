#pragma once

#include "canvas/path/bounds.hpp"
#include "canvas/path/path.hpp"

namespace gesso {

/// A cubic Bézier curve: the one kind of curve that gets flattened.
struct Cubic {
  Vec2 p0;
  Vec2 p1;
  Vec2 p2;
  Vec2 p3;

  /// The same curve as a t^3 + b t^2 + c t + d.
  struct Polynomial {
    Vec2 a;
    Vec2 b;
    Vec2 c;
    Vec2 d;

    Vec2 at(double t) const { return ((a * t + b) * t + c) * t + d; }
    Vec2 velocity(double t) const { return (a * (3 * t) + b * 2) * t + c; }
  };
  Polynomial polynomial() const { return {p3 - p0 + (p1 - p2) * 3, (p0 - p1 * 2 + p2) * 3, (p1 - p0) * 3, p0}; }

  Bounds hull() const {
    Bounds bounds = Bounds::between(p0, p3);
    bounds.add(p1);
    bounds.add(p2);
    return bounds;
  }

  /// How many equal steps of t keep their chords within `tolerance` of the curve (Wang's formula).
  double stepsFor(double tolerance) const {
    const Vec2 first = p0 - p1 * 2 + p2;
    const Vec2 second = p1 - p2 * 2 + p3;
    return std::sqrt(std::sqrt(std::max(dot(first, first), dot(second, second))) * 0.75 / tolerance);
  }

  /// The stretch between two values of its parameter.
  Cubic between(double from, double to) const {
    const Polynomial form = polynomial();
    const Vec2 start = from == 0 ? p0 : form.at(from);
    const Vec2 end = to == 1 ? p3 : form.at(to);
    const double third = (to - from) / 3;
    return {start, start + form.velocity(from) * third, end - form.velocity(to) * third, end};
  }

  std::pair<Cubic, Cubic> halves() const {
    const Vec2 a = (p0 + p1) / 2;
    const Vec2 b = (p1 + p2) / 2;
    const Vec2 c = (p2 + p3) / 2;
    const Vec2 left = (a + b) / 2;
    const Vec2 right = (b + c) / 2;
    const Vec2 middle = (left + right) / 2;
    return {{p0, a, left, middle}, {middle, right, c, p3}};
  }
};

/// Passes `visit` the cubics that stand in for `arc`, to a hundredth of a pixel for radii up to 10^9.
template <typename Visit>
void forEachCubic(const Arc& arc, Vec2 from, Vec2 to, double pixelSize, Visit&& visit) {
  // A cubic misses a quarter circle by 0.00027 radii, and by 64 times less each time the angle is halved.
  double error = 2.7e-4 * std::sqrt(std::max(dot(arc.u, arc.u), dot(arc.v, arc.v)));
  double largestAngle = pi / 2;
  for (; error > pixelSize / 100 && largestAngle > 0.05; error /= 64) largestAngle /= 2;
  const int count = std::max(1, ceilToInt(std::abs(arc.sweep) / largestAngle - 1e-9));

  const Vec2 quarter = fromPolar(arc.sweep / count / 4);
  const double handle = 4.0 / 3 * quarter.y / quarter.x;
  const auto turned = [](Vec2 v, Vec2 by) { return v * by.x + perpendicular(v) * by.y; };
  const Vec2 half = turned(quarter, quarter);
  const Vec2 step = turned(half, half);

  Vec2 unit = arc.start == 0 ? Vec2{1, 0} : fromPolar(arc.start);
  for (int i = 1; i <= count; ++i) {
    const Vec2 leaving = from + (arc.v * unit.x - arc.u * unit.y) * handle;
    unit = turned(unit, step);
    const Vec2 end = i == count ? to : arc.center + arc.u * unit.x + arc.v * unit.y;
    visit(Cubic{from, leaving, end - (arc.v * unit.x - arc.u * unit.y) * handle, end});
    from = end;
  }
}

/// Walks `path`, calling the visitor's `begin(point)`, `line(from, to)`, `cubic(curve)` and `end(closed)`.
/// A closed subpath gets its closing line first.
template <typename Visitor>
void walk(PathView path, double pixelSize, Visitor& visitor) {
  const Vec2* p = path.points.data();
  Vec2 start;
  bool open = false;
  for (const Verb verb : path.verbs) {
    switch (verb) {
      case Verb::Move:
        if (open) visitor.end(false);
        visitor.begin(start = p[0]);
        open = true;
        break;
      case Verb::Line: visitor.line(p[-1], p[0]); break;
      case Verb::Quad: visitor.cubic({p[-1], lerp(p[0], p[-1], 1.0 / 3), lerp(p[0], p[1], 1.0 / 3), p[1]}); break;
      case Verb::Cubic: visitor.cubic({p[-1], p[0], p[1], p[2]}); break;
      case Verb::Arc:
        forEachCubic(Arc::from(p), p[-1], p[4], pixelSize, [&](const Cubic& piece) { visitor.cubic(piece); });
        break;
      case Verb::Close:
        visitor.line(p[-1], start);
        visitor.end(true);
        open = false;
        break;
    }
    p += pointCount(verb);
  }
  if (open) visitor.end(false);
}

}  // namespace gesso
