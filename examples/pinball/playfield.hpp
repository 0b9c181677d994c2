#pragma once

#include "show.hpp"

#include <gesso/canvas/context/canvas.hpp>

namespace pinball {

/// Everything below the display.
void drawPlayfield(Canvas& canvas, const Frame& frame, const Match& match, const Show& show);

}  // namespace pinball
