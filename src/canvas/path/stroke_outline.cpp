#include "canvas/path/analysis.hpp"
#include "canvas/path/cubic.hpp"
#include "canvas/path/dasher.hpp"

namespace gesso {
namespace {

constexpr std::size_t maxCurveVertices = 2'000'000;

/// Flattens each subpath into vertices, and hands it to the pen or the dasher.
class StrokeFlattener {
 public:
  StrokeFlattener(const StrokeStyle& style, const Viewport& viewport, StrokeScratch& scratch, LineSink& sink)
      : nearby_{viewport.visible.inflated(style.width * 0.71), viewport.pixelSize},
        tolerance_(nearby_.tolerance()),
        negligible_(viewport.pixelSize * 1e-7),
        vertices_(scratch.subpath),
        sink_(sink),
        pen_(style, tolerance_, sink),
        dasher_(style, viewport, scratch, pen_, sink) {}

  void begin(Vec2 point) {
    hasSegment_ = false;
    vertices_.clear();
    vertices_.push_back({point, {}, {}});
  }

  void line(Vec2 /*from*/, Vec2 to) {
    hasSegment_ = true;
    const Vec2 chord = to - vertices_.back().point;
    const double distance = norm(chord);
    if (distance <= negligible_) return;  // The standard prunes empty segments, so they have no caps or joins.
    const Vec2 direction = vertices_.back().out = chord / distance;
    advance(to, direction, distance);
  }

  void cubic(const Cubic& curve, int depth = 0) {
    hasSegment_ = true;
    const Vec2 leaving = firstDirection(curve.p1 - curve.p0, curve.p2 - curve.p0, curve.p3 - curve.p0);
    const Vec2 arriving = firstDirection(curve.p3 - curve.p2, curve.p3 - curve.p1, curve.p3 - curve.p0);
    if (leaving == Vec2{} || arriving == Vec2{}) return;
    if (sink_.overloaded() || vertices_.size() > maxCurveVertices || depth > 40) return line(curve.p0, curve.p3);
    vertices_.back().out = leaving;
    // Out of sight only the ends matter, for their joins, and the length, for the phase of dashes.
    if (!curve.hull().touches(nearby_.visible)) return advance(curve.p3, arriving, lengthOf(curve.polynomial()));

    const double needed = curve.stepsFor(tolerance_);
    if (needed > 32) {
      const auto [first, second] = curve.halves();
      cubic(first, depth + 1);
      vertices_.back().cusp = true;
      return cubic(second, depth + 1);
    }
    const Cubic::Polynomial polynomial = curve.polynomial();
    const int steps = std::max(1, ceilToInt(needed));
    const double step = 1.0 / steps;
    for (int i = 1; i < steps; ++i) follow(polynomial, (i - 1) * step, sample(polynomial, i * step), 0);
    follow(polynomial, 1 - step, {1, curve.p3, arriving}, 0);
    vertices_.back().cusp = false;
  }

  void end(bool closed) {
    if (vertices_.size() < 2) {
      // The standard draws nothing here. Chromium draws the caps, and charts count on that for lone points.
      if (hasSegment_ && !dasher_.active()) pen_.drawDot(vertices_.front().point);
      return;
    }
    if (dasher_.active()) return dasher_.draw(vertices_, closed);
    closed ? pen_.drawClosed(vertices_) : pen_.drawOpen(vertices_);
  }

 private:
  struct Sample {
    double t;
    Vec2 point;
    Vec2 direction;  // Zero where the curve stands still.
  };

  Vec2 unit(Vec2 v) const {
    const double size = norm(v);
    return size > negligible_ ? v * (1 / size) : Vec2{};
  }

  Vec2 firstDirection(Vec2 a, Vec2 b, Vec2 c) const {
    for (const Vec2 v : {a, b}) {
      if (const Vec2 direction = unit(v); direction != Vec2{}) return direction;
    }
    return unit(c);
  }

  Sample sample(const Cubic::Polynomial& curve, double t) const { return {t, curve.at(t), unit(curve.velocity(t))}; }

  /// Simpson's rule over the speed.
  static double lengthOf(const Cubic::Polynomial& curve) {
    constexpr int steps = 16;
    double sum = norm(curve.velocity(0)) + norm(curve.velocity(1));
    for (int i = 1; i < steps; ++i) sum += (i % 2 ? 4 : 2) * norm(curve.velocity(1.0 * i / steps));
    return sum / (3 * steps);
  }

  void advance(Vec2 to, Vec2 direction, double distance) {
    vertices_.back().length = distance;
    // In place: a copy would read in pairs the numbers that were just stored singly, which stalls.
    Vertex& vertex = vertices_.emplace_back();
    vertex.point = {to.x, to.y};
    vertex.in = {direction.x, direction.y};
    vertex.out = {direction.x, direction.y};
  }

  /// Goes along the curve from `start`, where the last vertex is, in steps that turn little enough for the pen's width.
  void follow(const Cubic::Polynomial& curve, double start, const Sample& to, int depth) {
    const Vec2 chord = to.point - vertices_.back().point;
    const double turn = dot(vertices_.back().out, to.direction);
    if (turn >= pen_.flatTurnCosine() && dot(chord, to.direction) > 0) {
      // An arc that turns by a is longer than its chord by a^2 / 24, which dashes would otherwise drift by.
      return advance(to.point, to.direction, norm(chord) * (1 + (1 - turn) / 12));
    }
    if (depth < 7) {
      const Sample middle = sample(curve, (start + to.t) / 2);
      follow(curve, start, middle, depth + 1);
      return follow(curve, middle.t, to, depth + 1);
    }
    // A cusp: no step is small enough. Round joins carry the pen through it.
    vertices_.back().cusp = start > 0;
    line(to.point, to.point);
    vertices_.back().cusp = true;
    if (to.direction != Vec2{}) vertices_.back().out = to.direction;
  }

  bool hasSegment_ = false;
  Viewport nearby_;
  double tolerance_;
  double negligible_;
  std::vector<Vertex>& vertices_;
  LineSink& sink_;
  Pen pen_;
  Dasher dasher_;
};

bool isOnePoint(PathView path) {
  if (path.points.size() > 1 && path.points.front() != path.points.back()) return false;
  const Bounds bounds = looseBounds(path).value_or(Bounds{});
  return !(bounds.width() > 0) && !(bounds.height() > 0);
}

}  // namespace

void outlineStroke(PathView path, const StrokeStyle& style, const Viewport& viewport, StrokeScratch& scratch,
                   LineSink& sink) {
  if (isOnePoint(path)) return;
  StrokeFlattener flattener(style, viewport, scratch, sink);
  walk(path, viewport.pixelSize, flattener);
  sink.drain();
}

}  // namespace gesso
