#include <gesso/engine/draw/physics.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "canvas/path/cubic.hpp"
#include "canvas/path/path.hpp"
#include "sim/math/checks.hpp"

namespace gesso {

Shape shapeOf(const Path2D& path, double tolerance) {
  if (!expect(tolerance > 0, "shapeOf: the tolerance must be above 0; the shape is a point")) return {};
  std::vector<std::vector<Vec2>> outlines;
  std::size_t count = 0;
  const auto add = [&](Vec2 point) { outlines.back().push_back(point), ++count; };
  // All but the curve's ends.
  const auto addAlong = [&](double steps, const auto& at) {
    const int whole = 1 + static_cast<int>(clamp(steps, 0, Shape::maxOutlinePoints));
    for (int step = 1; step < whole; ++step) add(at(1.0 * step / whole));
  };
  const auto addCubic = [&](const Cubic& curve) {
    addAlong(curve.stepsFor(tolerance), [form = curve.polynomial()](double t) { return form.at(t); });
  };

  const PathView view = PathAccess::view(path);
  const Vec2* points = view.points.data();
  for (const Verb verb : view.verbs) {
    if (count > Shape::maxOutlinePoints) break;
    if (verb == Verb::Move) outlines.emplace_back();
    const Vec2 from = outlines.back().empty() ? Vec2{} : outlines.back().back();
    if (verb == Verb::Quad)
      addCubic({from, lerp(from, points[0], 2.0 / 3), lerp(points[1], points[0], 2.0 / 3), points[1]});
    if (verb == Verb::Cubic) addCubic({from, points[0], points[1], points[2]});
    if (verb == Verb::Arc) {
      const Arc arc = Arc::from(points);
      const double steps =
          std::abs(arc.sweep) * math::sqrt(1 + std::max(length(arc.u), length(arc.v)) / (8 * tolerance));
      addAlong(steps, [&](double t) { return arc.at(arc.start + arc.sweep * t); });
    }
    points += pointCount(verb);
    if (verb != Verb::Close) add(points[-1]);
  }
  return Shape::polygons(outlines);
}

}  // namespace gesso
