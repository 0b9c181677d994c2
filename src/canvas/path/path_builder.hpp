#pragma once

#include <gesso/sim/core/compiler.hpp>

#include "canvas/path/bounds.hpp"
#include "canvas/path/path.hpp"

namespace gesso {

/// Paths stop growing at this many points, counting control points.
inline constexpr std::size_t maxPathPoints = std::size_t{1} << 22;

/// The HTML standard's rules for building a path, shared by `Canvas` and `Path2D`.
/// Points go through `transform` as they are added.
class PathBuilder {
 public:
  PathBuilder(Path& path, const Transform& transform) : path_(path), transform_(transform) {}

  void moveTo(Vec2 to) {
    if (accepts("moveTo", to.x, to.y)) path_.moveTo(transform_.map(to));
  }
  void lineTo(Vec2 to) {
    if (accepts("lineTo", to.x, to.y)) connectTo(transform_.map(to));
  }
  void quadraticCurveTo(Vec2 control, Vec2 to);
  void bezierCurveTo(Vec2 control1, Vec2 control2, Vec2 to);
  void arcTo(Vec2 corner, Vec2 toward, double radius);
  GESSO_ALWAYS_INLINE void arc(Vec2 center, double radius, double startAngle, double endAngle, bool counterclockwise) {
    const bool loneCircle = startAngle == 0 && endAngle == tau && !counterclockwise && path_.empty() && radius >= 0 &&
                            allFinite(center.x + center.y + radius);
    if (!loneCircle) return anyArc(center, radius, startAngle, endAngle, counterclockwise);
    path_.startWithEllipse(transform_.map(center), Vec2{transform_.a, transform_.b} * radius,
                           Vec2{transform_.c, transform_.d} * radius);
  }
  void ellipse(Vec2 center, Vec2 radii, double rotation, double startAngle, double endAngle, bool counterclockwise);
  void rect(const Rect& rect);
  void roundRect(const Rect& rect, std::span<const CornerRadius> radii);

 private:
  template <typename... Numbers>
  bool accepts(const char* method, Numbers... values) const {
    return (allFinite(values...) && path_.view().points.size() < maxPathPoints) || refuse(method);
  }
  bool refuse(const char* method) const;

  void connectTo(Vec2 mapped) {
    if (path_.empty()) return path_.moveTo(mapped);
    path_.lineTo(mapped);
  }
  void anyArc(Vec2 center, double radius, double startAngle, double endAngle, bool counterclockwise);
  void addArc(Vec2 center, Vec2 u, Vec2 v, double start, double sweep);

  Path& path_;
  const Transform& transform_;
};

}  // namespace gesso
