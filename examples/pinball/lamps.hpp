#pragma once

#include "match.hpp"

#include <gesso/canvas/context/canvas.hpp>

namespace pinball {

/// The lights set into the floor, which tell the player what is done and what to shoot next.
void drawLamps(Canvas& canvas, const Match& match, double time);

}  // namespace pinball
