#pragma once

// Small pieces of interface. Each leaves the drawing state as it found it, but for the current path.

#include <gesso/canvas/canvas.hpp>

#include <initializer_list>
#include <string_view>

namespace gesso {

/// How `drawLabel` sets its text.
struct LabelLook {
  double size = 14;  ///< Of the font, in pixels.
  Color color{236, 240, 241};
  TextAlign align = TextAlign::Left;
  bool bold = false;
  std::string_view family = "sans-serif";
};

/// One line of text, with its baseline at `at`.
void drawLabel(Canvas& canvas, std::string_view text, Vec2 at, const LabelLook& look = {});

/// A control and what it does, such as {"Space", "jump"}.
struct ControlHint {
  std::string_view control{};
  std::string_view action{};
};

/// The edge of the canvas at which `drawHints` draws.
enum class HintPlace { Bottom, Top };

/// Shows the controls as a row of key caps, centred at an edge of the canvas.
void drawHints(Canvas& canvas, std::initializer_list<ControlHint> hints, HintPlace place = HintPlace::Bottom);

/// A rounded bar, filled from the left by `progress`, from 0 to 1.
void drawProgressBar(Canvas& canvas, const Rect& bar, double progress, Color color = {77, 124, 255});

}  // namespace gesso
