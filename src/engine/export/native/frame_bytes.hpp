#pragma once

// A picture as encoders take it: red, green, blue and alpha bytes, in rows with nothing between them.

#include "canvas/context/canvas_access.hpp"

namespace gesso {

/// As the picture looks over black. Returns whether it is opaque anyway.
bool packOverBlack(const PixelView& picture, std::span<std::uint8_t> bytes);
/// With colours that are not multiplied by alpha.
void packStraight(const PixelView& picture, std::span<std::uint8_t> bytes);

// These change what `packStraight` gave.

/// Gives a clear pixel the colour of the most solid in its block of 2 x 2. Video keeps one hue for such a block, which
/// would otherwise be mixed with black.
void spreadColors(std::span<std::uint8_t> bytes, int width, int height);
/// Makes each pixel clear or opaque, as in a GIF, and at least one clear. Returns whether none was in between.
bool hardenAlpha(std::span<std::uint8_t> bytes);

}  // namespace gesso
