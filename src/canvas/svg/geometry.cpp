#include "canvas/svg/geometry.hpp"

#include "canvas/path/cubic.hpp"
#include "canvas/path/path_builder.hpp"
#include "canvas/path/svg_path.hpp"

namespace gesso::svg {
namespace {

/// Either radius stands for the other where that is absent.
Vec2 radiiOf(const Element& shape, const Measure& measure, Document& document) {
  std::optional<double> x = lengthIn(document, shape, "rx", measure);
  std::optional<double> y = lengthIn(document, shape, "ry", measure);
  if (x < 0) x.reset();
  if (y < 0) y.reset();
  return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
}

void addPoints(Path& path, const Element& shape, Document& document) {
  std::vector<double> numbers;
  if (!readNumbers(shape["points"], numbers)) document.warn("the points " + excerpt(shape["points"]) + " end in error");
  if (numbers.size() < 2) return;
  path.moveTo({numbers[0], numbers[1]});
  for (std::size_t i = 2; i + 1 < numbers.size(); i += 2) path.lineTo({numbers[i], numbers[i + 1]});
  if (shape.name == "polygon") path.close();
}

struct BoxFinder {
  Bounds box;

  void begin(Vec2 /*point*/) {}
  void end(bool /*closed*/) {}
  void line(Vec2 from, Vec2 to) {
    box.add(from);
    box.add(to);
  }
  void cubic(const Cubic& curve) {
    line(curve.p0, curve.p3);
    if (box.contains(curve.hull())) return;
    const Cubic::Polynomial polynomial = curve.polynomial();
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
      // Where the velocity is zero, in the form of the quadratic formula that survives a leading term of zero.
      const double a = 3 * (polynomial.a.*axis);
      const double b = polynomial.b.*axis;
      const double c = polynomial.c.*axis;
      if (b * b < a * c) continue;
      const double q = -b - std::copysign(math::sqrt(b * b - a * c), b);
      for (const double t : {q / a, c / q}) {
        if (t > 0 && t < 1) box.add(polynomial.at(t));
      }
    }
  }
};

/// The directions in which a segment leaves its start, which is `p[-1]`, and reaches its end.
std::pair<Vec2, Vec2> directionsOf(Verb verb, const Vec2* p) {
  if (verb == Verb::Arc) {
    const Arc arc = Arc::from(p);
    const auto along = [&](double angle) { return (arc.at(angle + pi / 2) - arc.center) * arc.sweep; };
    return {along(arc.start), along(arc.start + arc.sweep)};
  }
  const int last = pointCount(verb) - 1;
  Vec2 leaving;
  Vec2 arriving;
  for (int i = 0; i <= last; ++i) {
    if (leaving == Vec2{}) leaving = p[i] - p[-1];
    if (arriving == Vec2{}) arriving = p[last] - p[last - 1 - i];
  }
  return {leaving, arriving};
}

double bisector(Vec2 in, Vec2 out) {
  if (in == Vec2{}) in = out;
  return math::atan2(in.y, in.x) + (out == Vec2{} ? 0 : math::atan2(cross(in, out), dot(in, out)) / 2);
}

}  // namespace

bool isShape(const Element& element) {
  constexpr std::string_view shapes[] = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"};
  return std::ranges::count(shapes, element.name) > 0;
}

Path2D outlineOf(const Element& shape, const Measure& measure, Document& document) {
  const auto length = [&](std::string_view name) { return lengthIn(document, shape, name, measure).value_or(0); };
  Path2D path;
  if (shape.name == "path") {
    const std::string_view unread = shape["d"] == "none" ? "" : readSvgPath(shape["d"], PathAccess::edit(path));
    if (!unread.empty()) document.warn("a path is not valid from " + excerpt(unread) + " on, so it ends there");
  } else if (shape.name == "rect") {
    const Rect box{length("x"), length("y"), length("width"), length("height")};
    const Vec2 radii = radiiOf(shape, measure, document);
    if (!(box.width > 0 && box.height > 0)) return path;
    if (radii.x > 0 && radii.y > 0) {
      path.roundRect(box.x, box.y, box.width, box.height,
                     {CornerRadius(std::min(radii.x, box.width / 2), std::min(radii.y, box.height / 2))});
    } else {
      path.rect(box);
    }
  } else if (shape.name == "circle" || shape.name == "ellipse") {
    const Vec2 radii = shape.name == "circle" ? Vec2{1, 1} * length("r") : radiiOf(shape, measure, document);
    if (!(radii.x > 0 && radii.y > 0)) return path;
    path.ellipse(length("cx"), length("cy"), radii.x, radii.y, 0, 0, tau);
    path.closePath();
  } else if (shape.name == "line") {
    path.moveTo(Vec2{length("x1"), length("y1")});
    path.lineTo(Vec2{length("x2"), length("y2")});
  } else {
    addPoints(PathAccess::edit(path), shape, document);
  }
  if (PathAccess::view(path).points.size() > maxPathPoints)
    document.fail(shape, "is over the limit of 4,194,304 points");
  return path;
}

Bounds boxOf(const Path2D& path) {
  BoxFinder finder;
  walk(PathAccess::view(path), 1, finder);
  return finder.box;
}

std::vector<Corner> cornersOf(const Path2D& path) {
  struct Joint {
    Vec2 point;
    Vec2 in{};
    Vec2 out{};
  };
  std::vector<Joint> joints;
  std::size_t start = 0;
  const PathView view = PathAccess::view(path);
  const Vec2* p = view.points.data();
  for (const Verb verb : view.verbs) {
    if (verb == Verb::Move) {
      start = joints.size();
      joints.push_back({p[0]});
    } else if (verb == Verb::Close) {
      const Vec2 gap = joints[start].point - joints.back().point;
      joints[start].in = joints.back().out = gap == Vec2{} ? joints.back().in : gap;
      joints.push_back(Joint(joints[start]));
    } else {
      const auto [leaving, arriving] = directionsOf(verb, p);
      joints.back().out = leaving;
      joints.push_back({p[pointCount(verb) - 1], arriving});
    }
    p += pointCount(verb);
  }
  std::vector<Corner> corners;
  corners.reserve(joints.size());
  for (const Joint& joint : joints) corners.push_back({joint.point, bisector(joint.in, joint.out)});
  return corners;
}

}  // namespace gesso::svg
