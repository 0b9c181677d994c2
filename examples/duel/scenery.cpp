// Draws an arena.

#include "show.hpp"

namespace duel {
namespace {

constexpr Color wood{206, 146, 84};
constexpr Color steel{206, 214, 232};

/// From 0 to 1, and always the same for one index.
double scatter(int index) { return wrap(math::sin(index * 12.9898) * 43758.5453, 0, 1); }

/// Roofs, hills, chimneys or firs, as suits the arena.
void drawSkyline(Canvas& canvas, int arena, Vec2 shift, int layer, Color color) {
  const double base = 400 + 70 * layer + shift.y;
  canvas.beginPath();
  canvas.moveTo(-200, view.bottom());
  for (int index = 0; index < 24; ++index) {
    const double x = -200 + index * 60 + shift.x;
    const double height = 20 + 90 * scatter(index + 40 * layer + 7 * arena);
    const auto through = [&](std::initializer_list<Vec2> points) {
      for (const Vec2 point : points) canvas.lineTo(x + point.x, base - point.y);
    };
    if (arena == 0)
      through({{0, height}, {22, height}, {22, height + 12}, {34, height + 12}, {34, height}, {60, height}});
    if (arena == 2) through({{0, 20}, {8, 20}, {12, height * 1.6}, {26, height * 1.6}, {30, 20}, {60, 45}});
    if (arena == 3)
      through(
          {{0, 0}, {18, height * 0.7}, {10, height * 0.7}, {30, height * 1.6}, {50, height * 0.7}, {42, height * 0.7}});
    for (int part = 0; arena == 1 && part < 60; part += 12) {
      const double along = index * 60 + part + 300 * layer;
      through({{1.0 * part, 45 + 32 * math::sin(along / 120) + 14 * math::sin(along / 53)}});
    }
  }
  canvas.lineTo(1300, view.bottom());
  canvas.setFillStyle(color);
  canvas.fill();
}

void drawCrate(Canvas& canvas, const Rect& box) {
  const Rect inside = box.grown(-7);
  fillBox(canvas, box, wood, 3);
  fillBox(canvas, inside, lerp(wood, ink, 0.35));
  strokeLine(canvas, inside.position(), inside.position() + inside.size(), wood, 6);
  strokeBox(canvas, box.grown(-1), lerp(wood, ink, 0.6), 2, 3);
}

void drawKeg(Canvas& canvas, const Rect& box, bool flashes) {
  fillBox(canvas, box, flashes ? white : Color("#e0403c"), 9);
  for (const double y : {-14, 14}) fillBox(canvas, Rect::fromCenter({0, y}, {box.width, 4}), ink.withAlpha(0.55));
  fillSpikes(canvas, {}, 5, 10, 7, 0, Color("#ffe070"));
}

/// About the origin, and unturned.
void drawThing(Canvas& canvas, const Body& body, const Theme& theme, bool flashes) {
  const Rect box = Rect::fromCenter({}, body.size);
  Shape own = body;
  own.center = {};
  own.rotation = 0;
  switch (body.tag) {
    case Ledge:
      fillBox(canvas, box, theme.stone, 6);
      strokeBox(canvas, box.grown(-1), theme.trim.withAlpha(0.3), 2, 6);
      return fillBox(canvas, {box.x, box.y, box.width, 6}, theme.trim, 3);
    case Sail:
      fillShape(canvas, own, Color("#f2e6c8"));
      for (int arm = 0; arm < 4; ++arm) strokeLine(canvas, {}, fromPolar(arm * pi / 2, 212), lerp(wood, ink, 0.3), 9);
      fillCircle(canvas, {}, 26, theme.stone);
      return strokeCircle(canvas, {}, 16, theme.trim, 4);
    case Saw:
      fillSpikes(canvas, {}, body.radius - 9, body.radius + 5, 16, 0, steel);
      strokeCircle(canvas, {}, body.radius * 0.55, Color("#e0403c"), 7);
      return fillCircle(canvas, {}, 9, ink);
    case Bumper:
      drawGlow(canvas, {}, body.radius * 2, Color(255, 90, 220, 80));
      fillCircle(canvas, {}, body.radius, theme.stone);
      strokeCircle(canvas, {}, body.radius - 4, Color("#ff9df0"), 8);
      return strokeCircle(canvas, {}, body.radius / 2, theme.trim, 4);
    case Plank: fillBox(canvas, box, wood, 6); return strokeBox(canvas, box.grown(-1.5), lerp(wood, ink, 0.55), 3, 6);
    case Boulder:
      fillShape(canvas, own, Color("#8a84ad"));
      fillCircle(canvas, {-10, -10}, 10, ink.withAlpha(0.25));
      return fillCircle(canvas, {14, 12}, 6, ink.withAlpha(0.25));
    case Crate: return drawCrate(canvas, box);
    case Keg: return drawKeg(canvas, box, flashes);
    default: return;
  }
}

void drawBubble(Canvas& canvas, const Bubble& bubble, double time) {
  const Vec2 at = bubble.at + Vec2{0, 5 * math::sin(3 * time)};
  const double grown = smoothstep(0, 0.3, bubble.age);
  drawGlow(canvas, at, 70 * grown, Color(255, 255, 255, 70));
  fillCircle(canvas, at, 28 * grown, Color(255, 255, 255, 50));
  strokeCircle(canvas, at, 28 * grown, white, 2.5);
  if (bubble.gift == Gift::Heart) drawHeart(canvas, at, 16 * grown, Color("#ff6f9c"));
  if (bubble.gift == Gift::Giant) fillSpikes(canvas, at, 14 * grown, 22 * grown, 9, time, steel);
  if (bubble.gift == Gift::Bomb) {
    fillCircle(canvas, at + Vec2{-2, 3}, 14 * grown, ink);
    fillSpikes(canvas, at + Vec2{10, -11}, 3 * grown, 9 * grown, 6, 9 * time, fire);
  }
}

}  // namespace

void fillSpikes(Canvas& canvas, Vec2 at, double inner, double outer, int points, double angle, Color color) {
  canvas.beginPath();
  for (int corner = 0; corner < 2 * points; ++corner) {
    const Vec2 point = at + fromPolar(angle + corner * pi / points, corner % 2 == 0 ? outer : inner);
    canvas.lineTo(point.x, point.y);
  }
  canvas.setFillStyle(color);
  canvas.fill();
}

void drawSky(Canvas& canvas, int arena, const Camera& camera, const Frame& frame) {
  const Theme& theme = themeOf(arena);
  CanvasGradient sky = canvas.createLinearGradient(0, 0, 0, view.height);
  sky.addColorStop(0, theme.high);
  sky.addColorStop(1, theme.low);
  fillBox(canvas, view, sky);

  const Vec2 shift = room.center() - camera.visibleArea(frame).center();
  const bool inSpace = arena == 4;
  for (int star = 0; star < (inSpace ? 90 : 36); ++star) {
    const Vec2 at{scatter(star) * view.width, scatter(star + 100) * (inSpace ? view.height : 260)};
    const double twinkle = 0.4 + 0.25 * math::sin(frame.time * 2 + star);
    fillCircle(canvas, at + shift * 0.02, 0.7 + scatter(star + 200), white.withAlpha(twinkle));
  }
  const Vec2 moon = Vec2{arena % 2 == 0 ? 690.0 : 250.0, 220} + shift * 0.04;
  drawGlow(canvas, moon, 200, theme.trim.withAlpha(0.16));
  fillCircle(canvas, moon, 58, lerp(lerp(theme.high, theme.low, 0.5), theme.trim, 0.4));
  if (inSpace) {
    Path2D ring;
    ring.ellipse(moon.x, moon.y, 108, 24, -0.3, -1.03, pi + 1.03);
    strokePath(canvas, ring, theme.trim.withAlpha(0.3), 7);
    fillCircle(canvas, Vec2{300, 1240} + shift * 0.1, 820, lerp(theme.low, theme.trim, 0.14));
    return;
  }
  drawSkyline(canvas, arena, shift * 0.1, 0, lerp(theme.low, theme.stone, 0.35));
  drawSkyline(canvas, arena, shift * 0.2, 1, lerp(theme.low, theme.stone, 0.55));
}

void drawScenery(Canvas& canvas, const Fight& fight, const Frame& frame) {
  const Theme& theme = themeOf(fight.arena);
  for (const Joint& joint : fight.world.joints) {
    const std::optional<JointEnds> ends = fight.world.endsOf(joint, frame);
    if (ends && !joint.b) strokeLine(canvas, ends->onA, ends->onB, lerp(wood, ink, 0.3), 3);
  }
  for (const Body& body : fight.world.bodies) {
    if (body.tag == Boundary || body.tag >= Hull) continue;
    const bool flashes = std::ranges::any_of(fight.fuses, [&](const Fuse& fuse) {
      return fight.world.bodies.find(fuse.keg) == &body && wrap(fuse.left, 0, 0.24) < 0.12;
    });
    canvas.save();
    canvas.translate(body.at(frame));
    canvas.rotate(body.rotationAt(frame));
    drawThing(canvas, body, theme, flashes);
    canvas.restore();
  }
  if (fight.bubble.gift != Gift::None) drawBubble(canvas, fight.bubble, frame.time);
}

void drawLavaAndWalls(Canvas& canvas, const Fight& fight, const Frame& frame) {
  if (fight.lava < room.bottom() + 60) {
    CanvasGradient heat = canvas.createLinearGradient(0, fight.lava - 110, 0, fight.lava);
    heat.addColorStop(0, Color(255, 110, 30, 0));
    heat.addColorStop(1, Color(255, 110, 30, 110));
    fillBox(canvas, {room.x, fight.lava - 110, room.width, 120}, heat);
    for (const int layer : {0, 1, 2}) {
      canvas.beginPath();
      canvas.moveTo(room.x, room.bottom() + 100);
      for (int x = 0; x <= room.width; x += 20)
        canvas.lineTo(x, fight.lava + layer * layer * 9 + 5 * math::sin(x / 45.0 + frame.time * (2 - layer * 1.7)));
      canvas.lineTo(room.right(), room.bottom() + 100);
      canvas.setFillStyle(lerp(Color(255, 220, 100, 230), Color(226, 56, 30, 200), layer / 2.0));
      canvas.fill();
    }
  }
  const Theme& theme = themeOf(fight.arena);
  constexpr double thick = 200;
  strokeBox(canvas, room.grown(thick / 2), theme.stone, thick);
  strokeBox(canvas, room.grown(2), theme.trim, 4, 4);
  strokeBox(canvas, room.grown(16), theme.trim.withAlpha(0.15), 2, 12);
}

}  // namespace duel
