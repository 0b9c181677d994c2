#pragma once

// The parts of the picture that never change.

#include <gesso/canvas/context/canvas.hpp>

namespace pinball {

using namespace gesso;

inline constexpr Vec2 sun{255, 566};
inline constexpr double planetRing = 78;

/// The painted floor, with the light that the rails shed on it.
void drawFloor(Canvas& canvas);
/// The rails, the plastics and the cabinet. `pulse`, from 0 to 1, flashes them.
void drawRails(Canvas& canvas, double pulse);

}  // namespace pinball
