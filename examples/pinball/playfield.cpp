#include "playfield.hpp"

#include "lamps.hpp"
#include "scenery.hpp"

#include <gesso/engine/draw/objects.hpp>
#include <gesso/engine/draw/particles.hpp>
#include <gesso/engine/draw/shapes.hpp>
#include <gesso/engine/ui/hud.hpp>

namespace pinball {
namespace {

constexpr Color shade{0, 0, 10, 120};
constexpr Color steel{201, 210, 238};

/// A ball lit from the upper left.
CanvasGradient sphere(Vec2 at, double radius, Color light, Color color, Color dark) {
  CanvasGradient gradient =
      Canvas::createRadialGradient(at.x - radius / 3, at.y - radius / 2.5, radius / 8, at.x, at.y, radius);
  gradient.addColorStop(0, light);
  gradient.addColorStop(0.45, color);
  gradient.addColorStop(1, dark);
  return gradient;
}

void drawBall(Canvas& canvas, Vec2 at, double radius = ballRadius) {
  fillCircle(canvas, at + Vec2{2, 4}, radius, shade);
  fillCircle(canvas, at, radius, sphere(at, radius, white, "#dfe6f7", "#5d6890"));
}

void drawBlackHole(Canvas& canvas, const Match& match, double time) {
  const bool active = match.multiballLit || match.captive.running();
  drawGlow(canvas, blackHole, active ? 70 : 44, active ? pink : violet);
  fillCircle(canvas, blackHole, 15, Color("black"));
  for (int arm = 0; arm < 6; ++arm) {
    const double start = time * (active ? 9 : 3) * (1 + 0.2 * (arm % 3)) + arm * 2.4;
    Path2D swirl;
    swirl.arc(blackHole.x, blackHole.y, 9 + 1.5 * arm, start, start + 1.7);
    strokePath(canvas, swirl, lerp(violet, gold, arm / 5.0), 1.3);
  }
  const double left = std::min(match.captive.remaining(), 1.0);
  if (left > 0) drawBall(canvas, blackHole + fromPolar(14 * time, 5 * left), ballRadius * left);
}

void drawBumper(Canvas& canvas, Vec2 at, Color color, double flash, double time) {
  drawGlow(canvas, at, 52 + 50 * flash, color.withAlpha(0.45 + 0.55 * flash));
  strokeCircle(canvas, at, bumperRadius + 26 * (1 - flash), color.withAlpha(flash), 2);
  fillCircle(canvas, at, bumperRadius, Color("#120c30"));
  strokeCircle(canvas, at, bumperRadius - 1.5, lerp(color, white, flash), 3);
  for (int i = 0; i < 8; ++i) fillCircle(canvas, at + fromPolar(time + i * tau / 8, 17), 1.3, white.withAlpha(0.8));
  const double cap = 13.5 + 3 * flash;
  fillCircle(canvas, at, cap, sphere(at, cap, white, lerp(color, white, flash), lerp(color, Color("#120c30"), 0.6)));
}

void drawTargets(Canvas& canvas, const Match& match) {
  for (int i = 0; i < targetCount; ++i) {
    drawWall(canvas, {dropTarget(i), 8}, match.table.targetIsUp(i) ? green : shade);
    if (match.table.targetIsUp(i)) drawWall(canvas, {dropTarget(i), 2}, white);
  }
  drawWall(canvas, {shieldTarget, 8}, green);
  drawWall(canvas, {shieldTarget, 2}, white);
}

void drawSpinner(Canvas& canvas, double turns) {
  const double facing = math::cos(turns * tau);
  drawWall(canvas, {spinnerAxle, 2}, steel);
  fillBox(canvas, Rect::fromCenter(lerp(spinnerAxle.from, spinnerAxle.to, 0.5), {28, 2 + 16 * std::abs(facing)}),
          facing > 0 ? gold : pink, 2);
}

void drawPlunger(Canvas& canvas, double pull) {
  const Vec2 top = plungerTop + Vec2{0, plungerTravel * pull};
  Path2D coil;
  for (int i = 0; i <= 14; ++i) coil.lineTo(top.x + (i % 2 == 0 ? -7 : 7), lerp(top.y + 8, canvasSize.y, i / 14.0));
  strokeLine(canvas, top + Vec2{0, 4}, {top.x, canvasSize.y}, Color("#5d6890"), 4);
  strokePath(canvas, coil, steel, 1.6);
  fillBox(canvas, {top.x - 10, top.y, 20, 8}, lerp(gold, pink, pull), 3);
}

void drawBat(Canvas& canvas, const Flipper& flipper, const Frame& frame) {
  drawGlow(canvas, lerp(flipper.pivot, flipper.tip(frame), 0.45), 62, cyan.withAlpha(flipper.raised ? 0.55 : 0.25));
  drawFlipper(canvas, flipper, frame, cyan);
  Flipper inlay = flipper;
  inlay.pivotRadius -= 3;
  inlay.tipRadius -= 3;
  drawFlipper(canvas, inlay, frame, Color("#f4f8ff"));
  fillCircle(canvas, flipper.pivot, 3.5, Color("#5d6890"));
}

void drawPopup(Canvas& canvas, const Popup& popup) {
  const double life = popup.age / Show::popupLife;
  const Vec2 at{clamp(popup.at.x, 60, 450), popup.at.y - 24 - 34 * life * (2 - life)};
  const double alpha = smoothstep(1, 0.6, life);
  LabelLook look{popup.points >= 20'000 ? 24.0 : 15.0, Color("#0a0620").withAlpha(alpha), TextAlign::Center, true};
  drawLabel(canvas, formatScore(popup.points), at + Vec2{1.5, 1.5}, look);
  look.color = white.withAlpha(alpha);
  drawLabel(canvas, formatScore(popup.points), at, look);
}

}  // namespace

void drawPlayfield(Canvas& canvas, const Frame& frame, const Match& match, const Show& show) {
  drawFloor(canvas);
  if (!match.tilted) drawLamps(canvas, match, frame.time);
  drawBlackHole(canvas, match, frame.time);
  drawTargets(canvas, match);
  drawPlunger(canvas, match.pull);
  drawRails(canvas, show.fanfare * (0.5 + 0.5 * math::sin(14 * frame.time)));
  for (int i = 0; i < 3; ++i) drawBumper(canvas, bumpers[i], bumperColors[i], show.bumperFlash[i], frame.time);
  for (const int side : {0, 1}) {
    const LineSegment face{onSide(side, slingFace.from), onSide(side, slingFace.to)};
    drawGlow(canvas, lerp(face.from, face.to, 0.5), 90, pink.withAlpha(show.slingFlash[side]));
    drawWall(canvas, {face, 11}, white.withAlpha(show.slingFlash[side]));
    drawBat(canvas, match.table.flipper(side), frame);
  }
  drawParticles(canvas, show.sparks, frame, {.additive = true, .image = softDot()});
  for (const Body& ball : match.table.world.bodies) drawBall(canvas, ball.at(frame));
  drawSpinner(canvas, match.spinnerTurns);
  for (const Popup& popup : show.popups) drawPopup(canvas, popup);
}

}  // namespace pinball
