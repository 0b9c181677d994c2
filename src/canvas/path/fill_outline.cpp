#include "canvas/path/cubic.hpp"
#include "canvas/path/outline.hpp"

namespace gesso {
namespace {

class FillFlattener {
 public:
  FillFlattener(const Viewport& viewport, LineSink& sink)
      : visible_(viewport.visible), tolerance_(viewport.tolerance()), sink_(sink) {}

  void begin(Vec2 point) { start_ = last_ = point; }
  void line(Vec2 from, Vec2 to) { sink_.add(from, last_ = to); }
  void end(bool closed) {
    if (!closed) sink_.add(last_, start_);
  }

  void cubic(const Cubic& curve, int depth = 0) {
    if (!curve.hull().touches(visible_) || sink_.overloaded() || depth > 40) return line(curve.p0, curve.p3);
    const double needed = curve.stepsFor(tolerance_);
    if (needed > 32) {
      const auto [first, second] = curve.halves();
      cubic(first, depth + 1);
      return cubic(second, depth + 1);
    }
    const int steps = std::max(2, ceilToInt(needed));
    const double step = 1.0 / steps;
    // Chords all fall inside a bend, which would shrink the shape. Moving the inner points out, against the second
    // derivative, by just enough to make up the chords' missing area, leaves no bias.
    Cubic::Polynomial moved = curve.polynomial();
    const double outward = step / (12 * (steps - 1));
    moved.c -= moved.a * (6 * outward);
    moved.d -= moved.b * (2 * outward);
    Vec2 from = curve.p0;
    for (int i = 1; i < steps; ++i) {
      const Vec2 to = moved.at(i * step);
      sink_.add(from, to);
      from = to;
    }
    line(from, curve.p3);
  }

 private:
  Bounds visible_;
  double tolerance_;
  LineSink& sink_;
  Vec2 start_;
  Vec2 last_;
};

}  // namespace

void outlineFill(PathView path, const Viewport& viewport, LineSink& sink) {
  FillFlattener flattener(viewport, sink);
  walk(path, viewport.pixelSize, flattener);
  sink.drain();
}

}  // namespace gesso
