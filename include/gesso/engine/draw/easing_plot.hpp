#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/anim/easing.hpp>

namespace gesso {

/// The colours of `drawEasingPlot`.
struct EasingPlotLook {
  Color curve{77, 124, 255};
  Color border{221, 221, 221};
  Color diagonal{204, 204, 204};
  double lineWidth = 2;  ///< Of the curve.
};

/// Plots a curve with time to the right and 0 at the bottom. Overshoot is drawn outside the box.
/// The drawing state and the current path are left as they were.
void drawEasingPlot(Canvas& canvas, const Easing& easing, const Rect& box, const EasingPlotLook& look = {});

}  // namespace gesso
