#include "toys.hpp"

namespace ragdolls {
namespace {

constexpr Color ink{44, 40, 62};
constexpr Color skin{255, 208, 166};

Color colorOf(int look) {
  constexpr Color colors[] = {{226, 166, 92}, {150, 98, 62}, {238, 78, 66}, ink, skin, skin};
  return look < Cloth ? colors[look] : Color::hsl(look - Cloth, 0.7, look == Cloth + 222 ? 0.32 : 0.58);
}

/// About the body's own origin.
void drawDetails(Canvas& canvas, const Body& body) {
  if (body.tag == Crate) {
    const Rect inner = Rect::fromCenter({}, body.size).grown(-1.5);
    strokeLine(canvas, inner.position(), -inner.position(), Color("#c2843f"), 3);
    strokeBox(canvas, inner, Color("#94602f"), 3);
  } else if (body.tag == Tyre) {
    fillCircle(canvas, {}, 9, Color("#dfe3ee"));
    for (int spoke = 0; spoke < 3; ++spoke) fillCircle(canvas, fromPolar(spoke * tau / 3, 5), 2, ink);
  } else if (body.tag == Head) {
    for (const double side : {-3.2, 3.2}) fillCircle(canvas, {side, -1}, 1.4, ink);
    strokeCircle(canvas, {0, 4}, 1.6, ink);
  } else if (body.tag == Chassis) {
    strokeLine(canvas, {19, -15}, {11, -30}, Color("#eaf7ff"), 3);
    fillCircle(canvas, {50, -3}, 3.5, Color("#ffe98a"));
  }
}

}  // namespace

void drawSky(Canvas& canvas) {
  CanvasGradient sky = canvas.createLinearGradient(0, 0, 0, 500);
  sky.addColorStop(0, "#6fb9f0");
  sky.addColorStop(1, "#e2f5ff");
  fillBox(canvas, {0, 0, 960, 544}, sky);
  for (const Vec2 at : {Vec2{90, 110}, {470, 84}, {770, 130}})
    fillShape(canvas,
              Shape::group({Shape::capsule(at, at + Vec2{100, 0}, 14), Circle{at + Vec2{38, -14}, 24},
                            Circle{at + Vec2{68, -8}, 18}}),
              Color(255, 255, 255, 200));
  for (int hill = 0; hill < 7; ++hill)
    fillCircle(canvas, {hill * 330 % 1090 - 40.0, 640.0 + hill * 9}, 270 - hill * 9,
               lerp(Color("#c3e4e6"), Color("#a6d6b4"), hill / 6.0));
}

void drawToys(Canvas& canvas, const World& world, const Frame& frame) {
  for (const Body& body : world.bodies) {
    drawBody(canvas, body, frame, colorOf(body.tag));
    canvas.save();
    canvas.translate(body.at(frame));
    canvas.rotate(body.rotationAt(frame));
    drawDetails(canvas, body);
    canvas.restore();
  }
  for (const Joint& joint : world.joints) {
    const bool shows = joint.kind == JointKind::Pointer || world.bodies.find(joint.a)->tag == Plank;
    if (shows) drawJoint(canvas, world, joint, frame, joint.kind == JointKind::Pointer ? ink : Color("#f3dcae"));
  }
}

void drawHero(Canvas& canvas, Vec2 at, double facing, double stride) {
  for (const double side : {-1, 1})
    strokeLine(canvas, at + Vec2{side * 4, 8}, at + Vec2{side * (4 + 6 * math::sin(stride)), 16.5}, ink, 5);
  fillBox(canvas, Rect::fromCenter(at - Vec2{0, 4}, {20, 30}), Color("#ffb020"), 8);
  fillBox(canvas, Rect::fromCenter(at + Vec2{facing * 2.5, -9}, {15, 10}), ink, 4);
  for (const double side : {-3, 3}) fillCircle(canvas, at + Vec2{facing * 3.5 + side, -9}, 1.8, Color("#7ff5ff"));
}

}  // namespace ragdolls
