#include "canvas/path/hit_test.hpp"

#include "canvas/path/analysis.hpp"

namespace gesso {
namespace {

/// Counts the lines that cross a ray going right from a point.
class WindingCounter final : public LineSink {
 public:
  WindingCounter(Vec2 point, double pixelSize) : point_(point), slack_(pixelSize * 1e-9) {}

  bool inside(FillRule rule) const { return onOutline_ || (rule == FillRule::EvenOdd ? winding_ % 2 : winding_) != 0; }

 private:
  void consume(std::span<const RawLine> lines) override {
    for (const RawLine& line : lines) {
      const Vec2 from = Vec2{line.x0, line.y0} - point_;
      const Vec2 to = Vec2{line.x1, line.y1} - point_;
      const double side = cross(from, to);
      if (from != to && dot(from, to) <= 0 && std::abs(side) <= slack_ * norm(to - from)) onOutline_ = true;
      if (from.y <= 0 && to.y > 0 && side > 0) ++winding_;
      if (to.y <= 0 && from.y > 0 && side < 0) --winding_;
    }
  }

  Vec2 point_;
  double slack_;
  int winding_ = 0;
  bool onOutline_ = false;
};

/// Only curves near the point are flattened, so they can be followed far more finely than for drawing.
Viewport around(Vec2 point, double pixelSize) {
  return {Bounds::between(point, point).inflated(pixelSize), pixelSize / 100};
}

}  // namespace

bool fillContains(PathView path, FillRule rule, Vec2 point, double pixelSize) {
  if (!looseBounds(path) || !allFinite(point.x, point.y)) return false;
  WindingCounter counter(point, pixelSize);
  outlineFill(path, around(point, pixelSize), counter);
  return counter.inside(rule);
}

bool strokeContains(PathView path, const StrokeStyle& style, Vec2 point, double pixelSize) {
  if (!looseBounds(path) || !allFinite(point.x, point.y) || style.width > maxCoordinate) return false;
  WindingCounter counter(point, pixelSize);
  StrokeScratch scratch;
  outlineStroke(path, style, around(point, pixelSize), scratch, counter);
  return counter.inside(FillRule::NonZero);
}

}  // namespace gesso
