#include <gesso/canvas/path/path2d.hpp>
#include <gesso/sim/core/warning.hpp>

#include "canvas/path/path_builder.hpp"

namespace gesso {
namespace {

PathBuilder build(Path2D& path) {
  static constexpr Transform identity;
  return {PathAccess::edit(path), identity};
}

}  // namespace

Path2D::Path2D() = default;
Path2D::Path2D(const Path2D& other) : path_(other.path_ ? std::make_unique<Path>(*other.path_) : nullptr) {}
Path2D::Path2D(Path2D&& other) noexcept = default;
Path2D& Path2D::operator=(const Path2D& other) { return *this = Path2D(other); }
Path2D& Path2D::operator=(Path2D&& other) noexcept = default;
Path2D::~Path2D() = default;

void Path2D::addPath(const Path2D& other, const Transform& transform) {
  if (!isFinite(transform)) return warnOnce("addPath: ignored, as the transform is not finite");
  if (PathAccess::view(*this).points.size() + PathAccess::view(other).points.size() > maxPathPoints) {
    return warnOnce("addPath: ignored, as the path would pass the limit of 4,194,304 points");
  }
  const Path2D copy = &other == this ? other : Path2D();
  PathAccess::edit(*this).append(PathAccess::view(&other == this ? copy : other), transform);
}

void Path2D::closePath() { PathAccess::edit(*this).close(); }

void Path2D::moveTo(double x, double y) { build(*this).moveTo({x, y}); }

void Path2D::lineTo(double x, double y) { build(*this).lineTo({x, y}); }

void Path2D::quadraticCurveTo(double cpx, double cpy, double x, double y) {
  build(*this).quadraticCurveTo({cpx, cpy}, {x, y});
}

void Path2D::bezierCurveTo(double cp1x, double cp1y, double cp2x, double cp2y, double x, double y) {
  build(*this).bezierCurveTo({cp1x, cp1y}, {cp2x, cp2y}, {x, y});
}

void Path2D::arcTo(double x1, double y1, double x2, double y2, double radius) {
  build(*this).arcTo({x1, y1}, {x2, y2}, radius);
}

void Path2D::arc(double x, double y, double radius, double startAngle, double endAngle, bool counterclockwise) {
  build(*this).arc({x, y}, radius, startAngle, endAngle, counterclockwise);
}

void Path2D::ellipse(double x, double y, double radiusX, double radiusY, double rotation, double startAngle,
                     double endAngle, bool counterclockwise) {
  build(*this).ellipse({x, y}, {radiusX, radiusY}, rotation, startAngle, endAngle, counterclockwise);
}

void Path2D::rect(double x, double y, double width, double height) { build(*this).rect({x, y, width, height}); }

void Path2D::roundRect(double x, double y, double width, double height, double radius) {
  roundRect(x, y, width, height, {CornerRadius(radius)});
}

void Path2D::roundRect(double x, double y, double width, double height, std::span<const CornerRadius> radii) {
  build(*this).roundRect({x, y, width, height}, radii);
}

}  // namespace gesso
