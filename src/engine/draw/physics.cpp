#include <gesso/engine/draw/physics.hpp>

#include <gesso/engine/draw/objects.hpp>
#include <gesso/engine/draw/shapes.hpp>

#include "sim/physics/pieces.hpp"

namespace gesso {
namespace {

/// Every outline runs clockwise, so parts that meet are filled without a seam.
void addOutline(Canvas& canvas, const Convex& convex) {
  const double radius = convex.count < 3 ? std::max(convex.radius, 0.5) : convex.radius;
  const Convex::Corner& last = convex.corners[convex.count - 1];
  canvas.moveTo(convex.corners[0].point + (convex.count == 1 ? Vec2{1, 0} : last.normal) * radius);
  if (convex.count == 1) return canvas.arc(last.point, radius, 0, tau);
  Vec2 before = last.normal;
  for (const auto& [point, normal] : convex.used()) {
    const double turn = std::abs(math::atan2(cross(before, normal), dot(before, normal)));
    radius > 0 ? canvas.arc(point, radius, angleOf(before), angleOf(before) + turn) : canvas.lineTo(point);
    before = normal;
  }
  canvas.closePath();
}

template <typename Add>
void fillOutlines(Canvas& canvas, const Paint& paint, Add add) {
  canvas.save();
  canvas.beginPath();
  add([&](const Convex& convex, const auto& /*which*/) { addOutline(canvas, convex); });
  canvas.setFillStyle(paint);
  canvas.fill();
  canvas.restore();
}

Path2D coilBetween(Vec2 from, Vec2 to) {
  constexpr int bends = 12;
  const Vec2 aside = perpendicular(normalized(to - from)) * 4;
  Path2D path;
  path.moveTo(from);
  for (int bend = 0; bend < bends; ++bend)
    path.lineTo(lerp(from, to, (bend + 1.5) / (bends + 2)) + (bend % 2 == 0 ? aside : -aside));
  path.lineTo(to);
  return path;
}

/// It hangs as a parabola of about its length.
Path2D ropeBetween(Vec2 from, Vec2 to, double length) {
  const double span = distance(from, to);
  Path2D path;
  path.moveTo(from);
  path.quadraticCurveTo((from + to) / 2 + Vec2{0, math::sqrt(std::max(0.0, length * length - span * span)) * 0.9}, to);
  return path;
}

Rect visibleIn(const Canvas& canvas) {
  const Transform back = canvas.getTransform().inverse().value_or(Transform{});
  const double width = canvas.width();
  const double height = canvas.height();
  return Convex::of({back.map({}), back.map({width, 0}), back.map({width, height}), back.map({0, height})}, 0).bounds();
}

Color colorOf(const Body& body) {
  if (body.sensor) return {80, 200, 120, 70};
  if (body.mass == immovable) return {153, 153, 153};
  return body.asleep() ? Color{96, 120, 184} : Color{77, 124, 255};
}

}  // namespace

void fillShape(Canvas& canvas, const Shape& shape, const Paint& paint) {
  fillOutlines(canvas, paint, [&](const auto& add) { forEachConvex(shape, everywhere, add); });
}

void drawJoint(Canvas& canvas, const World& world, const Joint& joint, const Frame& frame, const Paint& paint) {
  const std::optional<JointEnds> ends = world.endsOf(joint, frame);
  if (!ends) return;
  const auto [onA, onB] = *ends;
  const bool springs = joint.frequency.value_or(joint.kind == JointKind::Wheel) > 0;
  if (joint.kind == JointKind::Weld) return fillBox(canvas, Rect::fromCenter(onA, {6, 6}), paint);
  if (joint.kind == JointKind::Hinge) return strokeCircle(canvas, onA, 3, paint, 2);
  if (joint.kind == JointKind::Rope) {
    strokePath(canvas, ropeBetween(onA, onB, joint.length.value_or(0)), paint, 2);
  } else if (springs) {
    strokePath(canvas, coilBetween(onA, onB), paint, 1.5);
  } else {
    strokeLine(canvas, onA, onB, paint, joint.kind == JointKind::Pointer ? 1 : 3);
  }
  for (const Vec2 end : {onA, onB}) fillCircle(canvas, end, 3, paint);
}

void drawWorld(Canvas& canvas, const World& world, const Frame& frame) {
  fillOutlines(canvas, Color{120, 124, 136}, [&](const auto& add) {
    forEachTile(world.grid, visibleIn(canvas), {}, add, [](double) { return true; });
  });
  for (const Wall& wall : world.walls) {
    if (wall.enabled) drawWall(canvas, wall, wall.sensor ? Color{80, 200, 120, 70} : Color{153, 153, 153});
  }
  for (const Flipper& flipper : world.flippers) drawFlipper(canvas, flipper, frame);
  for (const Body& body : world.bodies) {
    drawBody(canvas, body, frame, colorOf(body));
    // A circle would not show that it turns.
    if (body.turns && body.isCircle())
      strokeLine(canvas, body.at(frame), body.at(frame) + fromPolar(body.rotationAt(frame), body.radius * 0.8),
                 Color{255, 255, 255, 160});
  }
  for (const CharacterMover& character : world.characters)
    fillBox(canvas, Rect::fromCenter(character.at(frame), character.size), Color{255, 107, 107});
  for (const Joint& joint : world.joints) drawJoint(canvas, world, joint, frame);
}

}  // namespace gesso
