#include <gesso/engine/draw/shapes.hpp>

#include <gesso/engine/draw/particles.hpp>

namespace gesso {
namespace {

template <typename... Path>
void fillWith(Canvas& canvas, const Paint& paint, const Path&... path) {
  const Paint before = canvas.fillStyle();
  canvas.setFillStyle(paint);
  canvas.fill(path...);
  canvas.setFillStyle(before);
}

template <typename... Path>
void strokeWith(Canvas& canvas, const Paint& paint, double width, LineJoin join, const Path&... path) {
  if (!(width > 0)) return;
  canvas.save();
  canvas.setStrokeStyle(paint);
  canvas.setLineWidth(width);
  canvas.setLineCap(LineCap::Round);
  canvas.setLineJoin(join);
  canvas.stroke(path...);
  canvas.restore();
}

void traceBox(Canvas& canvas, const Rect& box, double cornerRadius) {
  canvas.beginPath();
  if (cornerRadius > 0) {
    canvas.roundRect(box.x, box.y, box.width, box.height, cornerRadius);
  } else {
    canvas.rect(box.x, box.y, box.width, box.height);
  }
}

}  // namespace

void fillCircle(Canvas& canvas, Vec2 center, double radius, const Paint& paint) {
  if (!(radius > 0)) return;
  canvas.beginPath();
  canvas.arc(center.x, center.y, radius, 0, tau);
  fillWith(canvas, paint);
}

void strokeCircle(Canvas& canvas, Vec2 center, double radius, const Paint& paint, double width) {
  if (!(radius > 0)) return;
  canvas.beginPath();
  canvas.arc(center.x, center.y, radius, 0, tau);
  canvas.closePath();
  strokeWith(canvas, paint, width, LineJoin::Round);
}

void fillBox(Canvas& canvas, const Rect& box, const Paint& paint, double cornerRadius) {
  traceBox(canvas, box, cornerRadius);
  fillWith(canvas, paint);
}

void strokeBox(Canvas& canvas, const Rect& box, const Paint& paint, double width, double cornerRadius) {
  traceBox(canvas, box, cornerRadius);
  strokeWith(canvas, paint, width, LineJoin::Miter);
}

void strokeLine(Canvas& canvas, Vec2 from, Vec2 to, const Paint& paint, double width) {
  canvas.beginPath();
  canvas.moveTo(from.x, from.y);
  canvas.lineTo(to.x, to.y);
  strokeWith(canvas, paint, width, LineJoin::Round);
}

void fillPath(Canvas& canvas, const Path2D& path, const Paint& paint, FillRule rule) {
  fillWith(canvas, paint, path, rule);
}

void strokePath(Canvas& canvas, const Path2D& path, const Paint& paint, double width) {
  strokeWith(canvas, paint, width, LineJoin::Round, path);
}

void drawGlow(Canvas& canvas, Vec2 center, double radius, Color color) {
  if (!(radius > 0) || color.a == 0) return;
  const double side = softDot().width();
  const double scale = 2 * radius / side;
  const SpriteInstance glow{{0, 0, side, side}, {scale, 0, 0, scale, center.x - radius, center.y - radius}, color};
  canvas.save();
  canvas.setGlobalCompositeOperation(CompositeOperation::Lighter);
  canvas.setImageSmoothingEnabled(true);
  canvas.drawSprites(softDot(), {&glow, 1});
  canvas.restore();
}

}  // namespace gesso
