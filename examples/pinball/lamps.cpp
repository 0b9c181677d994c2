#include "lamps.hpp"

#include "scenery.hpp"
#include "show.hpp"

#include <gesso/engine/draw/shapes.hpp>
#include <gesso/engine/ui/hud.hpp>

namespace pinball {
namespace {

/// Swells and fades `rate` times a second.
double throb(double time, double rate = 2) { return smoothstep(-0.7, 0.7, math::sin(time * rate * tau)); }

Color lampColor(Color color, double light) { return lerp(lerp(color, Color("#0c0a24"), 0.7), color, light); }

void drawLamp(Canvas& canvas, Vec2 at, double radius, Color color, double light, std::string_view text = {}) {
  drawGlow(canvas, at, radius * 3, color.withAlpha(0.6 * light));
  fillCircle(canvas, at, radius, lampColor(color, light));
  strokeCircle(canvas, at, radius, color.withAlpha(0.45 + 0.5 * light), 1.2);
  const double size = text.size() > 2 ? radius * 0.62 : radius * 1.05;
  drawLabel(canvas, text, at + Vec2{0, size * 0.36},
            {size, light > 0.5 ? Color("#140a28") : color.withAlpha(0.75), TextAlign::Center, true});
}

/// Three chevrons that point along `angle`, with the light running through them if `lit`.
void drawArrow(Canvas& canvas, Vec2 at, double angle, Color color, bool lit, double time) {
  static const Path2D chevron("M7 0 L-3 11 L-9 11 L0 0 L-9 -11 L-3 -11 Z");
  canvas.save();
  canvas.translate(at.x, at.y);
  canvas.rotate(angle);
  for (int i = 0; i < 3; ++i) {
    const double light = lit ? 0.3 + 0.7 * throb(time + i * 0.11) : 0;
    drawGlow(canvas, {}, 26, color.withAlpha(0.5 * light));
    canvas.setFillStyle(lampColor(color, light));
    canvas.fill(chevron);
    canvas.translate(-13, 0);
  }
  canvas.restore();
}

void drawSolarSystem(Canvas& canvas, const Match& match, double time) {
  constexpr int count = missions.size();
  constexpr double radii[count] = {7, 10, 10.5, 8.5, 15, 12, 11, 11};
  constexpr double hues[count] = {30, 48, 195, 8, 28, 45, 170, 225};
  const int next = match.planets % count;
  drawGlow(canvas, sun, 85 + 6 * next + 5 * math::sin(2 * time), Color::hsl(24, 1, 0.55, 0.45 + 0.05 * next));
  CanvasGradient fire = Canvas::createRadialGradient(sun.x, sun.y, 4, sun.x, sun.y, 34);
  fire.addColorStop(0, "#fff6cf");
  fire.addColorStop(0.6, "#ffc24a");
  fire.addColorStop(1, "#ff5e3a");
  fillCircle(canvas, sun, 34, fire);
  drawLabel(canvas, "NOVA", sun + Vec2{0, 6.5}, {18, "#7a1d2c", TextAlign::Center, true});
  Path2D gauge;
  gauge.arc(sun.x, sun.y, 44, -pi / 2, tau * match.progress / match.mission().count - pi / 2);
  if (match.progress > 0) strokePath(canvas, gauge, green, 4);

  for (int i = 0; i < count; ++i) {
    const Vec2 at = sun + fromPolar(tau * i / count - pi / 2, planetRing);
    const Color color = Color::hsl(hues[i], 0.9, 0.64);
    drawLamp(canvas, at, radii[i], color, i == next ? throb(time, 1.5) : i < next);
    drawLabel(canvas, missions[i].planet, at + Vec2{0, radii[i] + 10},
              {7.5, white.withAlpha(i <= next ? 0.9 : 0.45), TextAlign::Center, true});
  }
}

}  // namespace

void drawLamps(Canvas& canvas, const Match& match, double time) {
  const Part wanted = match.mission().part;
  drawSolarSystem(canvas, match, time);

  const Color shot = match.multiball ? gold : cyan;
  const bool leftWanted = wanted == Part::LeftOrbit || wanted == Part::Spinner;
  drawArrow(canvas, {58, 478}, radians(-123), shot, match.multiball || leftWanted, time);
  drawArrow(canvas, {452, 478}, radians(-57), shot, match.multiball || wanted == Part::RightOrbit, time);
  drawArrow(canvas, {372, 416}, radians(-70), match.multiballLit ? pink : shot,
            match.multiball || match.multiballLit || wanted == Part::Hole, time);
  drawArrow(canvas, {262, 392}, radians(-90), cyan, wanted == Part::Bumper || wanted == Part::Lane, time);
  drawArrow(canvas, {514, 720}, radians(-90), gold, !match.table.laneIsEmpty(), time);

  for (int i = 0; i < 3; ++i) {
    drawLamp(canvas, lanes[i], 8, match.skillLane == i ? green : gold,
             match.skillLane == i ? throb(time, 3) : match.lanesLit[i]);
  }
  for (int i = 0; i < targetCount; ++i) {
    const double waiting = wanted == Part::Target ? 0.5 * throb(time) : 0;
    drawLamp(canvas, lerp(dropTarget(i).from, dropTarget(i).to, 0.5) + Vec2{15, 20}, 10, green,
             match.table.targetIsUp(i) ? waiting : 1, std::string_view("NOVA").substr(i, 1));
  }
  drawLamp(canvas, {414, 438}, 6, green, match.shields[0] && match.shields[1] ? 0 : throb(time));
  for (const int side : {0, 1}) {
    drawArrow(canvas, onSide(side, {32, 680}), radians(-90), green, match.shields[side], time);
  }
  for (int times = 2; times <= Match::topMultiplier; ++times) {
    const double across = times - 3.5;
    drawLamp(canvas, {middle + 36 * across, 710 - 5 * across * across}, 12, pink, match.multiplier >= times,
             std::to_string(times) + "×");
  }
  const double saving = match.ballSave.remaining();
  drawLamp(canvas, {middle - 20, 756}, 14, green, saving > 3 ? 1 : saving > 0 ? throb(time, 5) : 0, "SAVE");
  drawLamp(canvas, {middle + 20, 756}, 14, gold, match.extraBalls > 0, "BALL");
}

}  // namespace pinball
