#include <gesso/draw/objects.hpp>

#include <gesso/draw/shapes.hpp>
#include <gesso/math/scalar.hpp>

namespace gesso {

void drawObject(Canvas& canvas, const Object& object, const Frame& frame) {
  drawObject(canvas, object, frame, [&] { fillBox(canvas, Rect::fromCenter({}, object.size), Color{52, 152, 219}); });
}

void drawBody(Canvas& canvas, const Body& body, const Frame& frame, const Paint& paint) {
  if (!body.alive) return;
  if (body.isCircle()) {
    fillCircle(canvas, body.at(frame), body.radius, paint);
  } else {
    fillBox(canvas, Rect::fromCenter(body.at(frame), body.size), paint);
  }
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
