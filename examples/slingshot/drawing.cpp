#include "round.hpp"

namespace slingshot {
namespace {

constexpr Color ink{42, 24, 48};

void drawHills(Canvas& canvas, double top, double height, double width, Color color) {
  canvas.beginPath();
  canvas.moveTo(-20, groundY);
  for (int x = -20; x <= 980; x += 10)
    canvas.lineTo(x, top + height * (math::sin(x / width + top) + 0.4 * math::sin(x * 2.3 / width)));
  canvas.lineTo(980, groundY);
  canvas.setFillStyle(color);
  canvas.fill();
}

void drawImp(Canvas& canvas, double time) {
  for (const double side : {-1, 1}) {
    fillShape(canvas, Shape::polygon({{side * 5, -12}, {side * 14, -22}, {side * 13, -6}}), Color("#fff1cf"));
    const bool blinks = wrap(time, 0, 3.1) < 0.12;
    fillBox(canvas, Rect::fromCenter({side * 5.5, -2}, {9, blinks ? 2.0 : 10}), Color("white"), 4.5);
    if (!blinks) fillCircle(canvas, {side * 5.5 - 1.5, -1.5}, 2.4, ink);
  }
  strokeLine(canvas, {-4, 8}, {4, 7}, ink, 1.6);
}

void drawThing(Canvas& canvas, const Body& body, const Frame& frame) {
  if (body.tag == Stone) return drawStone(canvas, body.at(frame));
  const Color color = colorOf(body.tag);
  if (body.tag == Earth) {
    fillShape(canvas, Shape(body).placed({0, -1}), Color("#8fc45a"));
    return fillShape(canvas, Shape(body).placed({0, 6}), color);
  }
  canvas.save();
  canvas.translate(body.at(frame));
  canvas.rotate(body.rotationAt(frame));
  Shape own = body;
  own.center = {};
  own.rotation = 0;
  fillShape(canvas, own, color);
  if (body.tag == Imp) drawImp(canvas, frame.time + body.position.x / 50);
  if (body.tag == Rock && body.isCircle())
    fillCircle(canvas, Vec2{-0.3, -0.35} * body.radius, body.radius / 4, Color(255, 255, 255, 50));
  if (body.size.x > 0) {
    const Rect box = Rect::fromCenter({}, body.size);
    strokeBox(canvas, box.grown(-0.75), lerp(color, body.tag == Ice ? Color("white") : ink, 0.45), 1.5);
    const Vec2 grain = body.size.x > body.size.y ? Vec2{box.width / 2 - 8, 0} : Vec2{0, box.height / 2 - 8};
    strokeLine(canvas, Vec2{-1.5, -1.5} - grain, Vec2{-1.5, -1.5} + grain * 0.4, Color(255, 255, 255, 70), 2);
  }
  canvas.restore();
}

}  // namespace

Color colorOf(int material) {
  constexpr Color colors[] = {{66, 44, 68},    {222, 158, 88}, {176, 228, 250, 215},
                              {104, 108, 140}, {226, 72, 108}, {70, 66, 90}};
  return colors[material];
}

void drawBackdrop(Canvas& canvas, double time) {
  CanvasGradient sky = canvas.createLinearGradient(0, 0, 0, groundY);
  sky.addColorStop(0, "#3b3f8f");
  sky.addColorStop(0.55, "#d9779a");
  sky.addColorStop(1, "#ffd08a");
  fillBox(canvas, field.grown(20), sky);
  drawGlow(canvas, {330, 330}, 190, Color(255, 190, 110, 110));
  fillCircle(canvas, {330, 330}, 52, Color("#fff3c9"));
  for (int cloud = 0; cloud < 5; ++cloud) {
    const Vec2 at{wrap(cloud * 263 + time * (5 + cloud), -140, 1100), 110.0 + cloud * 97 % 150};
    fillShape(canvas,
              Shape::group({Shape::capsule(at, at + Vec2{110, 0}, 9),
                            Shape::capsule(at + Vec2{30, -11}, at + Vec2{70, -11}, 11)}),
              Color(255, 226, 226, 70));
  }
  drawHills(canvas, 372, 26, 130, "#b8688f");
  drawHills(canvas, 430, 18, 90, "#80507f");
}

void drawRound(Canvas& canvas, const Round& round, const Frame& frame) {
  for (const Body& body : round.world.bodies) drawThing(canvas, body, frame);
  for (const Joint& joint : round.world.joints) drawJoint(canvas, round.world, joint, frame, Color("#fbe3b0"));
}

void drawStone(Canvas& canvas, Vec2 at, double radius) {
  fillCircle(canvas, at, radius, colorOf(Stone));
  fillCircle(canvas, at - Vec2{0.3, 0.35} * radius, radius * 0.35, Color(255, 255, 255, 80));
}

void drawSling(Canvas& canvas, Vec2 pouch, bool loaded) {
  const Color wood("#7a4630");
  const Color band("#3a2030");
  const Vec2 crotch = fork + Vec2{0, 48};
  const Vec2 far = fork + Vec2{17, -4};
  const Vec2 near = fork + Vec2{-17, 0};
  strokeLine(canvas, {fork.x, groundY}, crotch, wood, 13);
  strokeLine(canvas, crotch, far, wood, 10);
  strokeLine(canvas, far, pouch, band, 4);
  if (loaded) drawStone(canvas, pouch);
  strokeLine(canvas, near, pouch, band, 4);
  strokeLine(canvas, crotch, near, Color("#96593a"), 10);
}

}  // namespace slingshot
