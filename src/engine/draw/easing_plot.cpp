#include <gesso/engine/draw/easing_plot.hpp>

#include <gesso/engine/draw/shapes.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "sim/math/checks.hpp"

#include <cmath>

namespace gesso {

void drawEasingPlot(Canvas& canvas, const Easing& easing, const Rect& box, const EasingPlotLook& look) {
  if (!expect(isArea(box), "drawEasingPlot: the box must be finite, with no negative size")) return;
  Path2D diagonal;
  diagonal.moveTo(box.x, box.bottom());
  diagonal.lineTo(box.right(), box.y);

  constexpr double mostSamples = 32768;
  const int samples = static_cast<int>(clamp(std::ceil(box.width), 1, mostSamples));
  Path2D curve;
  for (int sample = 0; sample <= samples; ++sample) {
    const double t = static_cast<double>(sample) / samples;
    curve.lineTo(box.x + t * box.width, box.bottom() - easing(t) * box.height);
  }

  canvas.save();
  canvas.setLineWidth(1);
  canvas.setLineCap(LineCap::Butt);
  canvas.setLineDashOffset(0);
  canvas.setLineDash({5, 5});
  canvas.setStrokeStyle(look.diagonal);
  canvas.stroke(diagonal);
  canvas.setLineDash({});
  canvas.setStrokeStyle(look.border);
  canvas.strokeRect(box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1);
  strokePath(canvas, curve, look.curve, look.lineWidth);
  canvas.restore();
}

}  // namespace gesso
