#pragma once

// Small pieces of interface. Each leaves the drawing state as it found it, but for the current path.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/input/input.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

namespace gesso {

/// How `drawLabel` sets its text.
struct LabelLook {
  /// Near white if `RunOptions::background` is dark. Otherwise it stands for dark letters with a light edge, which show
  /// on whatever has been drawn.
  static constexpr Color automatic{235, 240, 241};

  double size = 14;  ///< Of the font, in pixels.
  Color color = automatic;
  TextAlign align = TextAlign::Left;
  bool bold = false;
  std::string_view family = "sans-serif";
};

/// One line of text, with its baseline at `at`.
void drawLabel(Canvas& canvas, std::string_view text, Vec2 at, const LabelLook& look = {});

/// For `draw`: what to press for a key or an action, on the device that the player used last: "Space", "Pad A", "Tap",
/// or the name on an on-screen button. Empty if a touch screen has nothing for it.
std::string controlLabel(Control control);

/// A control and what it does, such as {"Space", "jump"}. The control is an action, or any words.
struct ControlHint {
  std::string_view control{};
  std::string_view action{};
};

/// The edge of the canvas at which `drawHints` draws.
enum class HintPlace { Bottom, Top };

/// Shows the controls as a row of key caps, centred at an edge of the canvas. Actions, keys, "Click",
/// "Pointer" and "Arrows" are named for the device in use, and what a touch screen lacks is left out.
void drawHints(Canvas& canvas, std::initializer_list<ControlHint> hints, HintPlace place = HintPlace::Bottom);

/// A rounded bar, filled from the left by `progress`, from 0 to 1.
void drawProgressBar(Canvas& canvas, const Rect& bar, double progress, Color color = {77, 124, 255});

}  // namespace gesso
