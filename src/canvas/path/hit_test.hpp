#pragma once

#include "canvas/path/outline.hpp"

namespace gesso {

/// Points on the outline count as inside. `pixelSize` sets how closely curves are followed.
bool fillContains(PathView path, FillRule rule, Vec2 point, double pixelSize);
bool strokeContains(PathView path, const StrokeStyle& style, Vec2 point, double pixelSize);

}  // namespace gesso
