#pragma once

// What the inspector's panels have in common.

#include "engine/devtools/native/graphs.hpp"
#include "engine/devtools/overlay_style.hpp"

namespace gesso::overlay {

/// Darker than the other pages, since there is more to read.
inline constexpr Color sheetColor{13, 15, 22, 236};
inline constexpr Color ruleColor{255, 255, 255, 30};
inline constexpr Color paleText{214, 219, 229};
inline constexpr Color faintText{112, 120, 136};
inline constexpr Color graphColors[maxGraphs] = {green, {96, 190, 255}, {255, 140, 105}, {214, 150, 255}};

/// Writes in a font whose characters are all as wide, and cuts what does not fit.
class CellWriter {
 public:
  explicit CellWriter(Canvas& canvas) : canvas_(canvas), advance_(canvas.measureText("0").width) {}

  double width(std::string_view text) const;
  /// These return the width that they took. `at` is on the baseline.
  double writeStart(std::string_view text, Vec2 at, double room, Color color) const;
  double writeEnd(std::string_view text, Vec2 at, double room, Color color) const;

 private:
  std::size_t columnsIn(double room) const;

  Canvas& canvas_;
  double advance_;
};

/// A small cross, as on a button that closes something.
void drawCross(Canvas& canvas, Vec2 center, Color color);

}  // namespace gesso::overlay
