#pragma once

// What the overlay's pages have in common. Lengths are in the window's points.

#include <gesso/canvas/context/canvas.hpp>

namespace gesso::overlay {

inline constexpr Color white{255, 255, 255};
inline constexpr Color grey{150, 158, 172};
inline constexpr Color blue{77, 124, 255};
inline constexpr Color green{74, 222, 128};
inline constexpr Color panelColor{0, 0, 0, 179};
inline constexpr const char* font = "12px monospace";
inline constexpr double lineHeight = 15;
inline constexpr double pageTop = 70;
inline constexpr double scrubberHeight = 40;

inline void fillBox(Canvas& canvas, const Rect& box, Color color) {
  canvas.setFillStyle(color);
  canvas.fillRect(box.x, box.y, box.width, box.height);
}

inline void write(Canvas& canvas, std::string_view text, Vec2 at, Color color = white) {
  canvas.setFillStyle(color);
  canvas.fillText(text, at.x, at.y);
}

}  // namespace gesso::overlay
