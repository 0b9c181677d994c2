#include <gesso/draw/hud.hpp>

#include <gesso/draw/shapes.hpp>
#include <gesso/math/scalar.hpp>

#include "css/scanner.hpp"

#include <string>

namespace gesso {

void drawLabel(Canvas& canvas, std::string_view text, Vec2 at, const LabelLook& look) {
  canvas.save();
  canvas.setFont((look.bold ? "bold " : "") + css::formatNumber(look.size) + "px " + std::string(look.family));
  canvas.setFillStyle(look.color);
  canvas.setTextAlign(look.align);
  canvas.setTextBaseline(TextBaseline::Alphabetic);
  canvas.fillText(text, at.x, at.y);
  canvas.restore();
}

void drawHints(Canvas& canvas, std::initializer_list<ControlHint> hints, HintPlace place) {
  if (hints.size() == 0) return;
  constexpr double padding = 6;
  constexpr double gap = 14;
  canvas.save();
  canvas.setFont("12px sans-serif");
  canvas.setTextAlign(TextAlign::Left);
  canvas.setTextBaseline(TextBaseline::Alphabetic);
  const auto widthOf = [&](std::string_view text) { return canvas.measureText(text).width; };

  double width = 2 * padding - gap + padding;
  for (const ControlHint& hint : hints) width += widthOf(hint.control) + widthOf(hint.action) + 3 * padding + gap;
  const double fit = clamp((canvas.width() - 2 * padding) / width, 0.1, 1);
  canvas.resetTransform();
  canvas.translate(canvas.width() / 2.0, place == HintPlace::Top ? 10 + 30 * fit : canvas.height() - 10);
  canvas.scale(fit, fit);
  fillBox(canvas, {-width / 2, -30, width, 30}, Color{12, 14, 26, 200}, 9);

  double x = padding - width / 2;
  for (const ControlHint& hint : hints) {
    const double cap = widthOf(hint.control) + 2 * padding;
    fillBox(canvas, {x, -24, cap, 18}, Color{255, 255, 255, 40}, 4);
    canvas.setFillStyle(Color{255, 255, 255});
    canvas.fillText(hint.control, x + padding, -11);
    canvas.setFillStyle(Color{176, 184, 208});
    canvas.fillText(hint.action, x + cap + padding, -11);
    x += cap + padding + widthOf(hint.action) + gap;
  }
  canvas.restore();
}

void drawProgressBar(Canvas& canvas, const Rect& bar, double progress, Color color) {
  fillBox(canvas, bar, color.withAlpha(color.a / 255.0 * 0.2), bar.height / 2);
  fillBox(canvas, {bar.x, bar.y, bar.width * clamp(progress, 0, 1), bar.height}, color, bar.height / 2);
}

}  // namespace gesso
