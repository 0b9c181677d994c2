#include <gesso/engine/ui/hud.hpp>

#include <gesso/engine/draw/shapes.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "canvas/context/canvas_access.hpp"
#include "engine/ui/control_label.hpp"
#include "sim/css/scanner.hpp"

#include <algorithm>
#include <string>

namespace gesso {
namespace {

bool isDark(Color color) { return color.a >= 128 && 0.299 * color.r + 0.587 * color.g + 0.114 * color.b < 140; }

}  // namespace

void drawLabel(Canvas& canvas, std::string_view text, Vec2 at, const LabelLook& look) {
  canvas.save();
  canvas.setFont((look.bold ? "bold " : "") + css::formatNumber(look.size) + "px " + std::string(look.family));
  canvas.setFillStyle(look.color);
  canvas.setTextAlign(look.align);
  canvas.setTextBaseline(TextBaseline::Alphabetic);
  if (look.color == LabelLook::automatic && !isDark(CanvasAccess::background(canvas))) {
    canvas.setStrokeStyle(Color{255, 255, 255});
    canvas.setLineWidth(std::max(2.0, look.size / 7));
    canvas.setLineJoin(LineJoin::Round);
    canvas.setLineDash({});
    canvas.strokeText(text, at.x, at.y);
    canvas.setFillStyle(Color{28, 32, 44});
  }
  canvas.fillText(text, at.x, at.y);
  canvas.restore();
}

void drawHints(Canvas& canvas, std::initializer_list<ControlHint> hints, HintPlace place) {
  std::vector<std::pair<std::string, std::string_view>> shown;
  for (const ControlHint& hint : hints) {
    std::string label = hintLabel(hint.control);
    // An on-screen button that bears the same word needs no hint.
    const bool idle = label.empty() ? !hint.control.empty() : label == hint.action;
    if (!idle) shown.emplace_back(std::move(label), hint.action);
  }
  if (shown.empty()) return;
  constexpr double padding = 6;
  constexpr double gap = 14;
  canvas.save();
  canvas.setFont("12px sans-serif");
  canvas.setTextAlign(TextAlign::Left);
  canvas.setTextBaseline(TextBaseline::Alphabetic);
  const auto widthOf = [&](std::string_view text) { return canvas.measureText(text).width; };

  double width = 2 * padding - gap + padding;
  for (const auto& [control, action] : shown) width += widthOf(control) + widthOf(action) + 3 * padding + gap;
  const double fit = clamp((canvas.width() - 2 * padding) / width, 0.1, 1);
  canvas.resetTransform();
  canvas.translate(canvas.width() / 2.0, place == HintPlace::Top ? 10 + 30 * fit : canvas.height() - 10);
  canvas.scale(fit, fit);
  fillBox(canvas, {-width / 2, -30, width, 30}, Color{12, 14, 26, 200}, 9);

  double x = padding - width / 2;
  for (const auto& [control, action] : shown) {
    const double cap = widthOf(control) + 2 * padding;
    fillBox(canvas, {x, -24, cap, 18}, Color{255, 255, 255, 40}, 4);
    canvas.setFillStyle(Color{255, 255, 255});
    canvas.fillText(control, x + padding, -11);
    canvas.setFillStyle(Color{176, 184, 208});
    canvas.fillText(action, x + cap + padding, -11);
    x += cap + padding + widthOf(action) + gap;
  }
  canvas.restore();
}

void drawProgressBar(Canvas& canvas, const Rect& bar, double progress, Color color) {
  fillBox(canvas, bar, color.withAlpha(color.a / 255.0 * 0.2), bar.height / 2);
  fillBox(canvas, {bar.x, bar.y, bar.width * clamp(progress, 0, 1), bar.height}, color, bar.height / 2);
}

}  // namespace gesso
