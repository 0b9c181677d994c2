#pragma once

#include <gesso/sim/math/rect.hpp>

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace gesso {

/// A disc, for the tests below.
struct Circle {
  Vec2 center{};
  double radius = 0;
  GESSO_FIELDS(center, radius)

  /// Encloses it.
  constexpr Rect bounds() const { return Rect::fromCenter(center, {2 * radius, 2 * radius}); }
  friend constexpr bool operator==(const Circle&, const Circle&) = default;
};

struct Shape;

/// The convex pieces of one or several shapes. They never change, so copies share them.
class ShapeParts {
 public:
  /// The most that there may be.
  static constexpr int maxCount = 65'535;

  /// None.
  ShapeParts() = default;
  /// A shape converts by itself, and so does a list of them in braces.
  ShapeParts(const Shape& shape);
  ShapeParts(std::initializer_list<Shape> shapes);

  /// Whether there are any.
  explicit operator bool() const { return data_ != nullptr; }

 private:
  friend struct PartsAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<ShapeParts>);
  struct Data;
  std::shared_ptr<const Data> data_;
};

/// What every test below, every query of a `World` and every `Body` takes: a box grown by a radius, and so also a
/// circle or a point, or else any `parts`. A shape that cannot be made is reported, and is a point.
struct Shape {
  /// The most points that one outline, with its holes, may have.
  static constexpr int maxOutlinePoints = 4096;

  Vec2 center{};
  Vec2 halfSize{};
  double radius = 0;
  double rotation = 0;  ///< Clockwise, about `center`.
  ShapeParts parts{};   ///< Measured from `center`. They replace `halfSize` and `radius`.
  GESSO_FIELDS(center, halfSize, radius, rotation, parts)

  Shape() = default;
  /// Any of the three converts to a shape by itself.
  Shape(const Circle& circle) : center(circle.center), radius(circle.radius) {}
  Shape(const Rect& box) : center(box.center()), halfSize(box.size() / 2) {}
  Shape(Vec2 point) : center(point) {}

  /// All within `radius` of the line between two points.
  static Shape capsule(Vec2 from, Vec2 to, double radius);
  /// The inside of an outline, which may be concave and run either way, but may not cross itself.
  static Shape polygon(const std::vector<Vec2>& outline);
  /// The same for several outlines that do not cross. One that is inside another is a hole.
  static Shape polygons(const std::vector<std::vector<Vec2>>& outlines);
  /// The lines between the points, as for hills. To close it, repeat the first point.
  static Shape chain(const std::vector<Vec2>& points, double thickness = 0);
  /// Several shapes as one.
  static Shape group(const std::vector<Shape>& shapes);

  /// Turned about (0, 0), and then moved by `offset`.
  Shape placed(Vec2 offset, double turn = 0) const;
  /// Encloses it.
  Rect bounds() const;
};

/// How two shapes overlap: moving the first by `normal * depth` parts them.
struct Contact {
  Vec2 normal{};  ///< Of length 1, from the second shape to the first.
  double depth = 0;
};

/// Where a moving shape first meets another.
struct SweepHit {
  double time = 0;  ///< The part of the move made before they touch, from 0 to 1.
  Vec2 normal{};    ///< Of length 1, from the second shape to the first.
  Vec2 point{};     ///< Where they touch.
};

/// Containment counts; merely touching does not.
bool overlaps(const Shape& a, const Shape& b);

/// The shortest way out, if they overlap. A tie between the axes goes to the vertical, and `a` goes up.
/// For shapes of several parts, it is that of the two parts that overlap most.
std::optional<Contact> findContact(const Shape& a, const Shape& b);

/// The first touch as `a` moves by `moveA` and `b` by `moveB`. Shapes that start overlapped give time 0.
std::optional<SweepHit> sweep(const Shape& a, Vec2 moveA, const Shape& b, Vec2 moveB = {});

/// The first point of the segment that is in `shape`. A segment that starts inside gives time 0.
inline std::optional<SweepHit> raycast(Vec2 from, Vec2 to, const Shape& shape) { return sweep(from, to - from, shape); }

}  // namespace gesso
