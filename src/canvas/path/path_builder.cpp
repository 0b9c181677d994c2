#include "canvas/path/path_builder.hpp"

#include <gesso/sim/core/warning.hpp>

#include <array>
#include <string>

namespace gesso {
namespace {

void warnOfNegativeRadius(const char* method) { warnOnce(std::string(method) + ": ignored, as a radius is negative"); }

double sweepBetween(double start, double end, bool counterclockwise) {
  const double forward = counterclockwise ? start - end : end - start;
  double turn = forward;
  // Browsers compare in single precision, so that an end computed as `start + tau` is always a whole turn.
  if (forward >= tau - 1e-7 || forward < -1e300) {
    turn = tau;
  } else if (forward < 0) {
    turn = tau - std::fmod(-forward, tau);
  }
  return counterclockwise ? -turn : turn;
}

/// Top left, top right, bottom right and bottom left, shrunk together until neighbours do not overlap.
std::array<Vec2, 4> fitCorners(std::span<const CornerRadius> radii, Vec2 size) {
  constexpr std::size_t picks[4][4] = {{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}};
  std::array<Vec2, 4> corners;
  for (std::size_t i = 0; i < 4; ++i) {
    const CornerRadius radius = radii[picks[radii.size() - 1][i]];
    corners[i] = {radius.x, radius.y};
  }
  const double across = std::max(corners[0].x + corners[1].x, corners[2].x + corners[3].x);
  const double down = std::max(corners[1].y + corners[2].y, corners[3].y + corners[0].y);
  const double scale = std::min(across > size.x ? size.x / across : 1, down > size.y ? size.y / down : 1);
  for (Vec2& corner : corners) corner *= scale;
  return corners;
}

}  // namespace

bool PathBuilder::refuse(const char* method) const {
  const bool full = path_.view().points.size() >= maxPathPoints;
  warnOnce(std::string(method) + (full ? ": ignored, as the path has reached the limit of 4,194,304 points"
                                       : ": ignored, as an argument is not finite"));
  return false;
}

void PathBuilder::quadraticCurveTo(Vec2 control, Vec2 to) {
  if (!accepts("quadraticCurveTo", control.x, control.y, to.x, to.y)) return;
  if (path_.empty()) path_.moveTo(transform_.map(control));
  path_.quadTo(transform_.map(control), transform_.map(to));
}

void PathBuilder::bezierCurveTo(Vec2 control1, Vec2 control2, Vec2 to) {
  if (!accepts("bezierCurveTo", control1.x, control1.y, control2.x, control2.y, to.x, to.y)) return;
  if (path_.empty()) path_.moveTo(transform_.map(control1));
  path_.cubicTo(transform_.map(control1), transform_.map(control2), transform_.map(to));
}

void PathBuilder::arcTo(Vec2 corner, Vec2 toward, double radius) {
  if (!accepts("arcTo", corner.x, corner.y, toward.x, toward.y, radius)) return;
  if (radius < 0) return warnOfNegativeRadius("arcTo");
  const Vec2 mappedCorner = transform_.map(corner);
  const std::optional<Transform> inverse = transform_.inverse();
  if (path_.empty() || !inverse) return connectTo(mappedCorner);

  const Vec2 arriving = inverse->mapVector(mappedCorner - path_.currentPoint());
  const Vec2 in = arriving / length(arriving);
  const Vec2 out = (toward - corner) / length(toward - corner);
  const double sine = cross(in, out);
  // Coincident points give NaN, and so a plain line too. The thresholds absorb the rounding of the transform.
  const bool turns = std::abs(sine) > 1e-6 && length(arriving) > 1e-9;
  if (!turns || radius == 0) return connectTo(mappedCorner);

  const double setback = radius * (1 - dot(in, out)) / std::abs(sine);
  const Vec2 inward = perpendicular(in) * std::copysign(radius, sine);
  addArc(corner - in * setback + inward, -inward, in * radius, 0, math::atan2(std::abs(sine), dot(in, out)));
}

void PathBuilder::anyArc(Vec2 center, double radius, double startAngle, double endAngle, bool counterclockwise) {
  if (!accepts("arc", center.x, center.y, radius, startAngle, endAngle)) return;
  if (radius < 0) return warnOfNegativeRadius("arc");
  addArc(center, {radius, 0}, {0, radius}, startAngle, sweepBetween(startAngle, endAngle, counterclockwise));
}

void PathBuilder::ellipse(Vec2 center, Vec2 radii, double rotation, double startAngle, double endAngle,
                          bool counterclockwise) {
  if (!accepts("ellipse", center.x, center.y, radii.x, radii.y, rotation, startAngle, endAngle)) return;
  if (radii.x < 0 || radii.y < 0) return warnOfNegativeRadius("ellipse");
  const Vec2 axis = fromPolar(rotation);
  addArc(center, axis * radii.x, perpendicular(axis) * radii.y, startAngle,
         sweepBetween(startAngle, endAngle, counterclockwise));
}

void PathBuilder::addArc(Vec2 center, Vec2 u, Vec2 v, double start, double sweep) {
  if (std::abs(start) > 1e3) start = std::fmod(start, tau);  // Or adding the sweep would lose its digits.
  const Arc arc{transform_.map(center), transform_.mapVector(u), transform_.mapVector(v), start, sweep};
  const Vec2 from = arc.at(start);
  if (path_.empty()) {
    path_.moveTo(from);
  } else if (const Vec2 gap = from - path_.currentPoint(); dot(gap, gap) > 1e-12) {
    path_.lineTo(from);
  }
  if (sweep != 0) path_.arcTo(arc, std::abs(sweep) == tau ? from : arc.at(start + sweep));
}

void PathBuilder::rect(const Rect& rect) {
  if (!accepts("rect", rect.x, rect.y, rect.width, rect.height)) return;
  path_.moveTo(transform_.map({rect.x, rect.y}));
  if (rect.width == 0 && rect.height == 0) return;
  path_.lineTo(transform_.map({rect.right(), rect.y}));
  path_.lineTo(transform_.map({rect.right(), rect.bottom()}));
  path_.lineTo(transform_.map({rect.x, rect.bottom()}));
  path_.close();
}

void PathBuilder::roundRect(const Rect& rect, std::span<const CornerRadius> radii) {
  if (!accepts("roundRect", rect.x, rect.y, rect.width, rect.height)) return;
  if (radii.empty() || radii.size() > 4) return warnOnce("roundRect: ignored, as it takes one to four radii");
  for (const CornerRadius radius : radii) {
    if (!accepts("roundRect", radius.x, radius.y)) return;
    if (radius.x < 0 || radius.y < 0) return warnOfNegativeRadius("roundRect");
  }

  // A negative size mirrors the corners and the direction. As in Chromium, the outline still starts at the left end of
  // its top side, and the next subpath at the top left.
  const Bounds box = Bounds::of(rect);
  std::array<Vec2, 4> r = fitCorners(radii, {box.width(), box.height()});
  if (rect.width < 0) r = {r[1], r[0], r[3], r[2]};
  if (rect.height < 0) r = {r[3], r[2], r[1], r[0]};
  struct Turn {
    Vec2 corner, in, out;
  };
  std::array<Turn, 4> turns{{{{box.right, box.top}, {r[1].x, 0}, {0, r[1].y}},
                             {{box.right, box.bottom}, {0, r[2].y}, {-r[2].x, 0}},
                             {{box.left, box.bottom}, {-r[3].x, 0}, {0, -r[3].y}},
                             {{box.left, box.top}, {0, -r[0].y}, {r[0].x, 0}}}};
  if ((rect.width < 0) != (rect.height < 0)) {
    std::ranges::reverse(turns);
    for (Turn& turn : turns) turn = {turn.corner, -turn.out, -turn.in};
  }
  path_.moveTo(transform_.map({box.left + r[0].x, box.top}));
  for (const auto& [corner, in, out] : turns)
    in == Vec2{} || out == Vec2{} ? connectTo(transform_.map(corner)) : addArc(corner - in + out, -out, in, 0, pi / 2);
  path_.close();
  path_.moveTo(transform_.map({box.left, box.top}));
}

}  // namespace gesso
