#pragma once

#include <gesso/sim/math/rect.hpp>
#include <gesso/sim/math/transform.hpp>

#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace gesso {

namespace detail {
class Path;
}

/// Which parts of a path that crosses itself are inside.
enum class FillRule { NonZero, EvenOdd };
/// How a stroke ends.
enum class LineCap { Butt, Round, Square };
/// How a stroke turns a corner.
enum class LineJoin { Miter, Round, Bevel };

/// One corner of `roundRect`: a radius, or `{rx, ry}` for an elliptical corner.
struct CornerRadius {
  double x = 0;
  double y = 0;

  /// A circular corner.
  constexpr CornerRadius(double radius = 0) : x(radius), y(radius) {}
  /// An elliptical corner.
  constexpr CornerRadius(double radiusX, double radiusY) : x(radiusX), y(radiusY) {}
};

/// One step of a path. The control points of a straight one are its ends, and a quadratic curve's are both the same.
struct PathSegment {
  /// The call that makes it: `moveTo`, `lineTo`, `quadraticCurveTo`, `bezierCurveTo` or `closePath`.
  enum class Kind { Move, Line, Quadratic, Cubic, Close };

  Kind kind = Kind::Move;
  Vec2 from{};  ///< Where the one before ends. For a `Move`, the same as `to`.
  Vec2 control1{};
  Vec2 control2{};
  Vec2 to{};  ///< For a `Close`, the start of the subpath.

  friend bool operator==(const PathSegment&, const PathSegment&) = default;
};

/// A path to keep and draw many times. Its methods are those of `Canvas`, and ignore bad arguments in the same way.
class Path2D {
 public:
  Path2D();
  /// From SVG path data, such as "M0 0h10v10z". As in a browser, it keeps what comes before an error.
  explicit Path2D(std::string_view svg);
  Path2D(const Path2D& other);
  Path2D(Path2D&& other) noexcept;
  Path2D& operator=(const Path2D& other);
  Path2D& operator=(Path2D&& other) noexcept;
  ~Path2D();

  /// Adds the subpaths of `other`, under `transform`.
  void addPath(const Path2D& other, const Transform& transform = {});
  /// As `Canvas::closePath`.
  void closePath();
  /// As `Canvas::moveTo`.
  void moveTo(double x, double y);
  void moveTo(Vec2 to) { moveTo(to.x, to.y); }
  /// As `Canvas::lineTo`.
  void lineTo(double x, double y);
  void lineTo(Vec2 to) { lineTo(to.x, to.y); }
  /// As `Canvas::quadraticCurveTo`.
  void quadraticCurveTo(double cpx, double cpy, double x, double y);
  void quadraticCurveTo(Vec2 control, Vec2 to) { quadraticCurveTo(control.x, control.y, to.x, to.y); }
  /// As `Canvas::bezierCurveTo`.
  void bezierCurveTo(double cp1x, double cp1y, double cp2x, double cp2y, double x, double y);
  void bezierCurveTo(Vec2 first, Vec2 second, Vec2 to) {
    bezierCurveTo(first.x, first.y, second.x, second.y, to.x, to.y);
  }
  /// As `Canvas::arcTo`.
  void arcTo(double x1, double y1, double x2, double y2, double radius);
  void arcTo(Vec2 corner, Vec2 toward, double radius) { arcTo(corner.x, corner.y, toward.x, toward.y, radius); }
  /// As `Canvas::arc`.
  void arc(double x, double y, double radius, double startAngle, double endAngle, bool counterclockwise = false);
  void arc(Vec2 center, double radius, double startAngle, double endAngle, bool counterclockwise = false) {
    arc(center.x, center.y, radius, startAngle, endAngle, counterclockwise);
  }
  /// As `Canvas::ellipse`.
  void ellipse(double x, double y, double radiusX, double radiusY, double rotation, double startAngle, double endAngle,
               bool counterclockwise = false);
  /// As `Canvas::rect`.
  void rect(double x, double y, double width, double height);
  void rect(const Rect& box) { rect(box.x, box.y, box.width, box.height); }
  /// As `Canvas::roundRect`.
  void roundRect(double x, double y, double width, double height, double radius = 0);
  void roundRect(const Rect& box, double radius = 0) { roundRect(box.x, box.y, box.width, box.height, radius); }
  void roundRect(double x, double y, double width, double height, std::span<const CornerRadius> radii);
  void roundRect(double x, double y, double width, double height, std::initializer_list<CornerRadius> radii) {
    roundRect(x, y, width, height, std::span(radii.begin(), radii.size()));
  }

  // Beyond the web's API

  /// Whether nothing has been added.
  bool empty() const;
  /// In order. Arcs come as cubic curves, to a hundredth of a pixel.
  std::vector<PathSegment> segments() const;
  /// Makes the call that `segment` stands for, so its `from` is not used.
  void add(const PathSegment& segment);
  /// The smallest rectangle round its lines and curves, without control points or a stroke. All 0 if it has none.
  Rect bounds() const;
  /// A copy under `transform`. Empty, and reported, if that is not finite.
  Path2D transformed(const Transform& transform) const;

 private:
  friend struct PathAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<Path2D>);
  std::unique_ptr<detail::Path> path_;  // Null until the first point is added.
};

/// A shape `t` of the way from one path to another, however they differ, so a `Tween<Path2D>` morphs. It gives the
/// same bits on every machine. In between, subpaths may come in another order, start elsewhere and run the other way.
Path2D lerp(const Path2D& from, const Path2D& to, double t);

}  // namespace gesso
