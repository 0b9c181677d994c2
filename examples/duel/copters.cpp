// Draws the fighters.

#include "show.hpp"

namespace duel {
namespace {

void drawChain(Canvas& canvas, Vec2 from, Vec2 to, Color color) {
  const double slack = std::max(0.0, chainLength - distance(from, to));
  const int links = static_cast<int>(std::max(chainLength, distance(from, to)) / 9);
  for (int link = 1; link < links; ++link) {
    const double along = 1.0 * link / links;
    const Vec2 at = lerp(from, to, along) + Vec2{0, 2 * slack * along * (1 - along)};
    fillCircle(canvas, at, link % 2 == 0 ? 3.6 : 2.6, link % 2 == 0 ? color : Color("#d8dcf0"));
  }
}

/// A ribbon behind the ball, which says that it hurts.
void drawTrail(Canvas& canvas, const Fighter& fighter, Vec2 at, double radius, Color color) {
  const int count = static_cast<int>(fighter.trail.size());
  canvas.beginPath();
  for (int corner = -count; corner <= count; ++corner) {
    const int back = count - std::abs(corner);
    const Vec2 point = back == 0 ? at : fighter.trail[back - 1];
    const Vec2 across = perpendicular(normalized(point - fighter.trail[std::min(back, count - 1)]));
    const Vec2 edge = point + across * (radius * corner / count);
    canvas.lineTo(edge.x, edge.y);
  }
  canvas.setFillStyle(color.withAlpha(0.55));
  canvas.fill();
}

void drawBall(Canvas& canvas, const Fight& fight, int seat, const Frame& frame) {
  const Fighter& fighter = fight.fighters[seat];
  const Body& ball = fight.ballOf(seat);
  const Vec2 at = ball.at(frame);
  const Color color = fighter.flying() ? seatColors[seat] : lerp(seatColors[seat], ink, 0.7);
  drawChain(canvas, fight.hullOf(seat).at(frame), at, color);
  if (fighter.deadly) {
    drawTrail(canvas, fighter, at, ball.radius, color);
    drawGlow(canvas, at, ball.radius + 25 + 30 * fighter.charge, color.withAlpha(0.6));
  }
  const Color spikes = fighter.gift == Gift::Bomb ? fire : fighter.deadly ? white : lerp(color, white, 0.4);
  fillSpikes(canvas, at, ball.radius - 3, ball.radius + 8, 8, ball.rotationAt(frame), spikes);
  fillCircle(canvas, at, ball.radius, ink);
  fillCircle(canvas, at, ball.radius - 3, fighter.gift == Gift::Bomb ? ink : lerp(color, white, 0.7 * fighter.charge));
  fillCircle(canvas, at - Vec2{0.3, 0.3} * ball.radius, ball.radius / 4, white.withAlpha(0.5));
}

void drawFace(Canvas& canvas, const Fighter& fighter, Vec2 gaze) {
  const bool stunned = !fighter.flying() || fighter.dazed > 0;
  const bool fierce = fighter.swing == Swing::Whirling || fighter.swing == Swing::Thrown;
  for (const double side : {-1, 1}) {
    const Vec2 eye = Vec2{side * 9, -3} + gaze * 3;
    fillCircle(canvas, eye, 8, white);
    if (stunned) {
      strokeLine(canvas, eye - Vec2{4, 4}, eye + Vec2{4, 4}, ink, 2.5);
      strokeLine(canvas, eye - Vec2{4, -4}, eye + Vec2{4, -4}, ink, 2.5);
      continue;
    }
    fillCircle(canvas, eye + gaze * 3.2, 4, ink);
    if (fierce) strokeLine(canvas, eye + Vec2{side * 7, -10}, eye + Vec2{side * -7, -4}, ink, 4);
  }
  const Vec2 mouth = stunned ? Vec2{8, 8} : fierce ? Vec2{15, 6} : Vec2{9, 3};
  fillBox(canvas, Rect::fromCenter(Vec2{0, 12} + gaze * 2, mouth), fierce ? white : ink, 3);
}

void drawCopter(Canvas& canvas, const Fight& fight, int seat, const Frame& frame) {
  const Fighter& fighter = fight.fighters[seat];
  const Body& hull = fight.hullOf(seat);
  const int rival = fight.rivalOf(seat);
  const Vec2 gaze = normalized(rival < 0 ? hull.velocity : fight.hullOf(rival).position - hull.position);
  Color color = seatColors[seat];
  if (fighter.dazed > 0.22) color = white;
  if (!fighter.flying()) color = lerp(color, ink, 0.65);

  canvas.save();
  canvas.translate(hull.at(frame));
  if (fighter.flying()) drawGlow(canvas, {}, 64, color.withAlpha(0.25));
  if (fighter.shield > 0) {
    const double strength = std::min(1.0, fighter.shield * 3);
    fillCircle(canvas, {}, 42, white.withAlpha(0.14 * strength));
    strokeCircle(canvas, {}, 42, white.withAlpha(0.7 * strength), 2);
  }
  if (fighter.swing == Swing::Whirling) {
    Path2D timeLeft;
    timeLeft.arc(0, 0, 35, -pi / 2, -pi / 2 + tau * (1 - fighter.swingTime / longestWhirl));
    strokePath(canvas, timeLeft, fighter.charge == 1 ? white : white.withAlpha(0.35), 3);
  }
  canvas.rotate(hull.rotationAt(frame));
  strokeLine(canvas, {0, -20}, {0, -35}, ink, 5);
  if (fighter.flying()) {
    const double blade = 30 * math::cos(frame.time * 37 + seat);
    strokeLine(canvas, {-31, -35}, {31, -35}, white.withAlpha(0.25), 6);
    strokeLine(canvas, {-blade, -35}, {blade, -35}, white, 4);
  }
  for (const double side : {-1, 1})
    fillBox(canvas, Rect::fromCenter({side * 25, 3}, {12, 18}), lerp(color, ink, 0.45), 5);
  fillCircle(canvas, {}, hullRadius + 2, ink);
  fillCircle(canvas, {}, hullRadius - 0.5, lerp(color, ink, 0.28));
  fillCircle(canvas, {-1.5, -3}, hullRadius - 4, color);
  drawFace(canvas, fighter, rotated(gaze, -hull.rotation));
  canvas.restore();
}

/// Brackets round the rival whom a throw would reach.
void drawSights(Canvas& canvas, const Fight& fight, int seat, const Frame& frame) {
  const Fighter& fighter = fight.fighters[seat];
  const int rival = fight.rivalOf(seat);
  if (fighter.swing != Swing::Whirling || rival < 0) return;
  const Vec2 target = fight.hullOf(rival).at(frame);
  if (distance(target, fight.hullOf(seat).at(frame)) > fighter.reach() + hullRadius) return;
  Path2D brackets;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const double angle = quarter * pi / 2 + frame.time * 3 + seat;
    const Vec2 start = target + fromPolar(angle, 50);
    brackets.moveTo(start.x, start.y);
    brackets.arc(target.x, target.y, 50, angle, angle + 0.6);
  }
  strokePath(canvas, brackets, seatColors[seat], 4);
}

}  // namespace

void drawHeart(Canvas& canvas, Vec2 at, double size, Color color) {
  canvas.beginPath();
  canvas.moveTo(at.x, at.y + size);
  canvas.arc(at.x - size / 2, at.y - size * 0.3, size * 0.56, pi * 0.78, pi * 1.85);
  canvas.arc(at.x + size / 2, at.y - size * 0.3, size * 0.56, pi * 1.15, pi * 2.22);
  canvas.setFillStyle(color);
  canvas.fill();
}

void drawFighters(Canvas& canvas, const Fight& fight, const Frame& frame) {
  for (const auto draw : {drawBall, drawCopter, drawSights}) {
    for (int seat = 0; seat < seatCount; ++seat) {
      if (fight.fighters[seat].hull) draw(canvas, fight, seat, frame);
    }
  }
}

}  // namespace duel
