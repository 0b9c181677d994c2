#include "scenery.hpp"

#include "show.hpp"

#include <gesso/engine/draw/objects.hpp>
#include <gesso/engine/draw/shapes.hpp>
#include <gesso/engine/ui/hud.hpp>

namespace pinball {
namespace {

Path2D pathOf(const Rail& rail) {
  Path2D path;
  for (std::size_t i = 0; i < rail.corners.size(); ++i) {
    const auto [at, radius] = rail.corners[i];
    if (radius == 0) {
      path.lineTo(at.x, at.y);
    } else {
      path.arcTo(at.x, at.y, rail.corners[i + 1].at.x, rail.corners[i + 1].at.y, radius);
    }
  }
  return path;
}

Color colorOf(RailKind kind) { return std::array{violet, gold, cyan, pink}[static_cast<int>(kind)]; }

CanvasGradient verticalBlend(double top, Color upper, double bottom, Color lower) {
  CanvasGradient gradient = Canvas::createLinearGradient(0, top, 0, bottom);
  gradient.addColorStop(0, upper);
  gradient.addColorStop(1, lower);
  return gradient;
}

/// It is all soft, so one image serves every window size.
Image paintFloor() {
  Canvas canvas(static_cast<int>(canvasSize.x), static_cast<int>(canvasSize.y), {.threads = 1});
  fillBox(canvas, {0, 0, canvasSize.x, canvasSize.y}, verticalBlend(100, "#0a0d2e", 900, "#12061f"));
  Random random(5);
  for (int i = 0; i < 160; ++i) {
    const double along = random.unit();
    const Vec2 at = lerp(Vec2{470, 130}, Vec2{70, 800}, along) + random.direction() * 120;
    drawGlow(canvas, at, random.between(40, 150), Color::hsl(205 + 125 * along, 0.9, 0.5, 0.035));
  }
  for (int i = 0; i < 520; ++i) {
    const Vec2 at = random.inside({0, 90, canvasSize.x, canvasSize.y});
    const double size = math::pow(random.unit(), 5);
    fillCircle(canvas, at, 0.5 + size, white.withAlpha(0.25 + 0.5 * size));
    drawGlow(canvas, at, 8 * size, cyan.withAlpha(0.3));
  }
  canvas.setShadowBlur(20);
  for (const Rail& rail : rails()) {
    canvas.setShadowColor(colorOf(rail.kind));
    strokePath(canvas, pathOf(rail), colorOf(rail.kind), rail.thickness - 1);
  }
  return canvas.toImage();
}

void drawCabinet(Canvas& canvas) {
  Path2D surround = pathOf(rails().front());
  surround.closePath();
  surround.rect(-20, -20, canvasSize.x + 40, canvasSize.y + 50);
  canvas.setFillStyle("#08061a");
  canvas.fill(surround, FillRule::EvenOdd);
  for (const int side : {0, 1}) {
    Path2D apron;
    for (const Vec2 corner : {Vec2{11, 772}, {205, 896}, {205, 930}, {11, 930}}) {
      apron.lineTo(onSide(side, corner).x, corner.y);
    }
    canvas.setFillStyle(verticalBlend(772, "#2a1a5e", 900, "#0e0926"));
    canvas.fill(apron);
  }
  if (controlLabel(Key::F1).empty()) return;  // A touch screen has its own buttons here.
  const LabelLook print{.size = 11, .color = "#b9aef5", .bold = true};
  drawLabel(canvas, "←  →  FLIP", {22, 852}, print);
  drawLabel(canvas, "↑  NUDGE", {22, 869}, print);
  drawLabel(canvas, "M  MUSIC", {22, 886}, print);
  LabelLook right = print;
  right.align = TextAlign::Right;
  drawLabel(canvas, "HOLD SPACE", {488, 869}, right);
  drawLabel(canvas, "TO PULL THE PLUNGER", {488, 886}, right);
}

/// A ringed planet on the left island and a comet on the right.
void drawIslandArt(Canvas& canvas) {
  canvas.save();
  canvas.translate(106, 300);
  canvas.rotate(-0.45);
  const auto ring = [&](double from, double to) {
    Path2D half;
    half.ellipse(0, 0, 33, 9, 0, from, to);
    strokePath(canvas, half, Color("#ffe3a6"), 2.5);
  };
  ring(pi, tau);
  fillCircle(canvas, {}, 19, verticalBlend(-19, "#ffb45e", 19, "#a1266f"));
  ring(0, pi);
  canvas.restore();
  canvas.setFillStyle(verticalBlend(205, cyan.withAlpha(0), 285, cyan.withAlpha(0.8)));
  canvas.fill(Path2D("M425 283 Q418 232 372 200 Q405 238 411 286 Z"));
  canvas.setFillStyle("#ffe3a6");
  canvas.fill(Path2D("M418 271 Q420 283 432 285 Q420 287 418 299 Q416 287 404 285 Q416 283 418 271"));
}

}  // namespace

void drawFloor(Canvas& canvas) {
  static const Image floor = paintFloor();
  canvas.drawImage(floor, 0, 0);
  for (const double radius : {44.0, planetRing, 112.0}) strokeCircle(canvas, sun, radius, white.withAlpha(0.13));
}

void drawRails(Canvas& canvas, double pulse) {
  canvas.save();
  drawCabinet(canvas);
  for (const Rail& rail : rails()) {
    if (rail.kind != RailKind::Island && rail.kind != RailKind::Sling) continue;
    canvas.setFillStyle(rail.kind == RailKind::Island ? verticalBlend(150, "#123a7a", 430, "#1a1150")
                                                      : verticalBlend(630, "#7a1560", 730, "#2c0c46"));
    canvas.fill(pathOf(rail));
  }
  // A neon tube is three strokes. Doing each for all the rails at once hides their joints.
  const auto strokeAll = [&](Color toward, double mix, double width) {
    for (const Rail& rail : rails()) {
      strokePath(canvas, pathOf(rail), lerp(colorOf(rail.kind), toward, mix), rail.thickness * width);
    }
  };
  strokeAll("#0a0620", 0.45 * (1 - pulse), 1);
  strokeAll(white, 0.8 * pulse, 0.5);
  strokeAll(white, 0.7, 0.15);
  for (const LineSegment& gate : gates) drawWall(canvas, {gate, 2}, Color("#c9d2ee"));
  drawIslandArt(canvas);
  canvas.restore();
}

}  // namespace pinball
