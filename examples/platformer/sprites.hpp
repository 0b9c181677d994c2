#pragma once

#include <gesso/engine/sprites/sprite_sheet.hpp>

namespace platformer {

using namespace gesso;

inline constexpr Vec2 bottomPivot{0.5, 1};
inline constexpr Vec2 topLeftPivot{0, 0};

/// Draws the frame that a tag of evenly timed frames shows at `time`.
inline void drawTag(Canvas& canvas, const SpriteSheet& sheet, std::string_view name, Vec2 at, double time = 0,
                    const SheetLook& look = {}) {
  const SheetTag* tag = sheet.findTag(name);
  if (!tag) return;
  const auto shown = static_cast<std::size_t>(time / sheet.frames()[tag->frames[0]].duration);
  sheet.draw(canvas, tag->frames[shown % tag->frames.size()], at, look);
}

}  // namespace platformer
