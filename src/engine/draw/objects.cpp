#include <gesso/engine/draw/objects.hpp>

#include <gesso/engine/draw/physics.hpp>
#include <gesso/engine/draw/shapes.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <algorithm>

namespace gesso {

void drawObject(Canvas& canvas, const Object& object, const Frame& frame) {
  drawObject(canvas, object, frame, [&] { fillBox(canvas, Rect::fromCenter({}, object.size), Color{52, 152, 219}); });
}

void drawBody(Canvas& canvas, const Body& body, const Frame& frame, const Paint& paint) {
  if (!body.alive) return;
  if (body.isCircle()) return fillCircle(canvas, body.at(frame), body.radius, paint);
  if (!body.shape && body.rotationAt(frame) == 0)
    return fillBox(canvas, Rect::fromCenter(body.at(frame), body.size), paint);
  Shape shape = body;
  shape.center = body.at(frame);
  shape.rotation = body.rotationAt(frame);
  fillShape(canvas, shape, paint);
}

void drawWall(Canvas& canvas, const Wall& wall, const Paint& paint) {
  const double width = std::max(wall.thickness, 1.0);
  if (const auto* line = std::get_if<LineSegment>(&wall.shape)) {
    if (line->from == line->to) return fillCircle(canvas, line->from, width / 2, paint);
    strokeLine(canvas, line->from, line->to, paint, width);
  } else if (const auto* arc = std::get_if<CircleArc>(&wall.shape)) {
    Path2D path;
    path.arc(arc->center.x, arc->center.y, arc->radius, arc->startAngle, arc->endAngle);
    strokePath(canvas, path, paint, width);
  } else {
    const auto& disc = std::get<Circle>(wall.shape);
    fillCircle(canvas, disc.center, disc.radius + wall.thickness / 2, paint);
  }
}

void drawFlipper(Canvas& canvas, const Flipper& flipper, const Frame& frame, const Paint& paint) {
  const double lean = (flipper.pivotRadius - flipper.tipRadius) / flipper.length;
  const double tangent = math::atan2(math::sqrt(1 - lean * lean), lean);
  const double angle = flipper.angle(frame);
  const Vec2 tip = flipper.tip(frame);
  canvas.save();
  canvas.setFillStyle(paint);
  canvas.beginPath();
  canvas.arc(flipper.pivot.x, flipper.pivot.y, flipper.pivotRadius, angle + tangent, angle - tangent + tau);
  canvas.arc(tip.x, tip.y, flipper.tipRadius, angle - tangent, angle + tangent);
  canvas.fill();
  canvas.restore();
}

void drawGroundShadow(Canvas& canvas, const Body& body, const Frame& frame) {
  constexpr double halfHeight = 5;
  const Vec2 center = body.at(frame);
  const double ground = canvas.height() - halfHeight;
  const double nearness = clamp(1 - (ground - center.y) / canvas.height(), 0, 1);
  canvas.save();
  canvas.setFillStyle(Color{0, 0, 0}.withAlpha(0.3 * nearness));
  canvas.beginPath();
  canvas.ellipse(center.x, ground, nearness * body.halfSize().x, nearness * halfHeight, 0, 0, tau);
  canvas.fill();
  canvas.restore();
}

void drawSprings(Canvas& canvas, const SpringNetwork& network, const Frame& frame, const SpringLook& look) {
  for (const SpringLink& link : network.links()) {
    strokeLine(canvas, network.at(link.a, frame), network.at(link.b, frame), look.link, look.linkWidth);
  }
  int index = 0;
  for (const SpringPoint& point : network.points()) {
    fillCircle(canvas, network.at(index++, frame), look.pointRadius, point.pinned ? look.pinnedPoint : look.freePoint);
  }
}

}  // namespace gesso
