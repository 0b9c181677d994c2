// Building a canvas's current path.

#include "canvas/context/canvas_impl.hpp"

namespace gesso {

void Canvas::beginPath() {
  impl_->note("beginPath");
  impl_->clearPath();
}

void Canvas::closePath() {
  impl_->note("closePath");
  impl_->path().close();
}

void Canvas::moveTo(double x, double y) {
  impl_->note("moveTo", x, y);
  impl_->build().moveTo({x, y});
}

void Canvas::lineTo(double x, double y) {
  impl_->note("lineTo", x, y);
  impl_->build().lineTo({x, y});
}

void Canvas::quadraticCurveTo(double cpx, double cpy, double x, double y) {
  impl_->note("quadraticCurveTo", cpx, cpy, x, y);
  impl_->build().quadraticCurveTo({cpx, cpy}, {x, y});
}

void Canvas::bezierCurveTo(double cp1x, double cp1y, double cp2x, double cp2y, double x, double y) {
  impl_->note("bezierCurveTo", cp1x, cp1y, cp2x, cp2y, x, y);
  impl_->build().bezierCurveTo({cp1x, cp1y}, {cp2x, cp2y}, {x, y});
}

void Canvas::arcTo(double x1, double y1, double x2, double y2, double radius) {
  impl_->note("arcTo", x1, y1, x2, y2, radius);
  impl_->build().arcTo({x1, y1}, {x2, y2}, radius);
}

GESSO_NEVER_INLINE void Canvas::Impl::addLoneCircle() {
  builtPath.startWithEllipse(loneCircle->center, {loneCircle->radius, 0}, {0, loneCircle->radius});
  loneCircle.reset();
}

GESSO_NEVER_INLINE void Canvas::Impl::arc(double x, double y, double radius, double startAngle, double endAngle,
                                          bool counterclockwise) {
  note("arc", x, y, radius, startAngle, endAngle, counterclockwise);
  build().arc({x, y}, radius, startAngle, endAngle, counterclockwise);
}

void Canvas::arc(double x, double y, double radius, double startAngle, double endAngle, bool counterclockwise) {
  Impl& impl = *impl_;
  const Transform& t = impl.state.toDevice;
  const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
  // Bits take one branch between them. A zero of the other sign goes the long way.
  const bool whole =
      (bits(startAngle) | (bits(endAngle) ^ bits(tau)) | bits(t.b) | bits(t.c) | (bits(t.a) ^ bits(t.d))) == 0;
  const double placedRadius = radius * t.a;
  if (!whole || counterclockwise || impl.observer || impl.loneCircle || !impl.builtPath.empty() ||
      !(radius >= 0 && placedRadius >= 0 && std::abs(x + y) + radius < 1e300))
    return impl.arc(x, y, radius, startAngle, endAngle, counterclockwise);
  impl.loneCircle = WholeCircle{{t.a * x + t.e, t.a * y + t.f}, placedRadius};
}

void Canvas::ellipse(double x, double y, double radiusX, double radiusY, double rotation, double startAngle,
                     double endAngle, bool counterclockwise) {
  impl_->note("ellipse", x, y, radiusX, radiusY, rotation, startAngle, endAngle, counterclockwise);
  impl_->build().ellipse({x, y}, {radiusX, radiusY}, rotation, startAngle, endAngle, counterclockwise);
}

void Canvas::rect(double x, double y, double width, double height) {
  impl_->note("rect", x, y, width, height);
  impl_->build().rect({x, y, width, height});
}

void Canvas::roundRect(double x, double y, double width, double height, double radius) {
  roundRect(x, y, width, height, {CornerRadius(radius)});
}

void Canvas::roundRect(double x, double y, double width, double height, std::span<const CornerRadius> radii) {
  impl_->note("roundRect", x, y, width, height, radii);
  impl_->build().roundRect({x, y, width, height}, radii);
}

}  // namespace gesso
