#include <gesso/sim/physics/wall.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "sim/math/checks.hpp"
#include "sim/physics/upright.hpp"
#include "sim/physics/wall_geometry.hpp"

#include <algorithm>

namespace gesso {
namespace {

constexpr double farthestWall = 1e12;

bool isPlace(Vec2 point) { return std::abs(point.x) <= farthestWall && std::abs(point.y) <= farthestWall; }
bool isExtent(double size) { return size >= 0 && size <= farthestWall; }

bool isUsable(const LineSegment& line) { return isPlace(line.from) && isPlace(line.to); }
bool isUsable(const Circle& disc) { return isPlace(disc.center) && isExtent(disc.radius); }
bool isUsable(const CircleArc& arc) {
  return isPlace(arc.center) && isExtent(arc.radius) && isFinite(arc.endAngle - arc.startAngle);
}

}  // namespace

bool checkWall(const Wall& wall) {
  return expect(std::visit([](const auto& shape) { return isUsable(shape); }, wall.shape) && isExtent(wall.thickness) &&
                    isAmount(wall.restitution) && isAmount(wall.kick) && isAmount(wall.grip),
                "Wall: its numbers must be within 1e12 of 0, and its radius, thickness, restitution, kick and grip not "
                "negative; it was left out");
}

WallGeometry::WallGeometry(const Wall& wall) : margin_(wall.thickness / 2) {
  if (const auto* line = std::get_if<LineSegment>(&wall.shape)) {
    center_ = (line->from + line->to) / 2;
    halfLength_ = quickLength(line->to - line->from) / 2;
    if (halfLength_ > 0) axis_ = (line->to - line->from) / (2 * halfLength_);
  } else if (const auto* disc = std::get_if<Circle>(&wall.shape)) {
    center_ = disc->center;
    margin_ += disc->radius;
  } else {
    const auto& arc = std::get<CircleArc>(wall.shape);
    const double turn = arc.endAngle - arc.startAngle;
    const double span = turn >= tau ? tau : wrap(turn, 0, tau);
    const Vec2 half = fromPolar(span / 2);
    center_ = arc.center;
    radius_ = arc.radius;
    axis_ = fromPolar(arc.startAngle + span / 2);
    if (span < tau) leastCosine_ = half.x;
    ends_[0] = (axis_ * half.x - perpendicular(axis_) * half.y) * radius_;
    ends_[1] = (axis_ * half.x + perpendicular(axis_) * half.y) * radius_;
  }
}

Rect WallGeometry::bounds() const {
  const Vec2 half = isArc() ? Vec2{radius_, radius_} : Vec2{std::abs(axis_.x), std::abs(axis_.y)} * halfLength_;
  return Rect::fromCenter(center_, half * 2).grown(margin_);
}

Clearance WallGeometry::clearance(Vec2 point) const {
  const Vec2 offset = point - center_;
  if (isArc() && spans(offset)) {
    const double distance = quickLength(offset);
    const Vec2 outward = distance > 0 ? offset / distance : axis_;
    return {std::abs(distance - radius_) - margin_, distance < radius_ ? -outward : outward};
  }
  const Vec2 away = offset - (isArc() ? ends_[cross(axis_, offset) > 0]
                                      : axis_ * clamp(dot(offset, axis_), -halfLength_, halfLength_));
  const double distance = quickLength(away);
  return {distance - margin_, distance > 0 ? away / distance : -perpendicular(axis_)};
}

bool WallGeometry::isFront(Vec2 point, Vec2 normal) const {
  if (isArc()) return quickLength(point - center_) > radius_;
  return halfLength_ == 0 || cross(normal, axis_) > 0;
}

std::optional<double> WallGeometry::timeOfImpact(const Circle& circle, Vec2 move) const {
  const Vec2 offset = circle.center - center_;
  if (isArc()) return timeOfImpactOnArc(offset, move, circle.radius + margin_);
  // Seen along its own axis, a line is a flat box.
  const auto turned = [&](Vec2 v) { return Vec2{dot(v, axis_), cross(axis_, v)}; };
  const std::optional<SweepHit> hit =
      uprightSweep({turned(offset), {}, circle.radius + margin_}, turned(move), {{}, {halfLength_, 0}});
  return hit ? std::optional(hit->time) : std::nullopt;
}

std::optional<double> WallGeometry::timeOfImpactOnArc(Vec2 offset, Vec2 move, double reach) const {
  std::optional<double> first;
  const auto consider = [&](double time) {
    if (time >= 0 && time <= first.value_or(1)) first = time;
  };
  for (const Vec2 end : ends_) {
    if (const std::optional<SweepHit> hit = uprightSweep({offset}, move, {end, {}, reach})) consider(hit->time);
  }
  // The centre meets the outer face on its way into a larger circle, and the inner one on its way out of a smaller.
  const double speedSquared = dot(move, move);
  const double offLine = cross(offset, move);
  for (const double side : {1, -1}) {
    const double face = radius_ + side * reach;
    const double discriminant = face * face * speedSquared - offLine * offLine;
    if (!(face > 0 && discriminant > 0)) continue;
    const double time = (-dot(offset, move) - side * std::sqrt(discriminant)) / speedSquared;
    if (spans(offset + move * time)) consider(time);
  }
  return first;
}

std::optional<Contact> findContact(const Circle& circle, const Wall& wall) {
  if (!checkWall(wall)) return std::nullopt;
  const Clearance clearance = WallGeometry(wall).clearance(circle.center);
  if (!(clearance.gap < circle.radius)) return std::nullopt;
  return Contact{clearance.normal, circle.radius - clearance.gap};
}

std::optional<SweepHit> sweep(const Circle& circle, Vec2 move, const Wall& wall) {
  if (!checkWall(wall)) return std::nullopt;
  const WallGeometry geometry(wall);
  const bool overlapped = geometry.clearance(circle.center).gap < circle.radius;
  const std::optional<double> time = overlapped ? 0 : geometry.timeOfImpact(circle, move);
  if (!time) return std::nullopt;
  const Vec2 center = circle.center + move * *time;
  Vec2 normal = geometry.clearance(center).normal;
  if (circle.radius + wall.thickness == 0 && !overlapped) {
    // A ray ends on the line itself, where rounding would decide the side.
    const auto* line = std::get_if<LineSegment>(&wall.shape);
    if (line && line->from != line->to) normal = perpendicular(line->to - line->from) / length(line->to - line->from);
    if (dot(normal, move) > 0) normal = -normal;
  }
  return SweepHit{*time, normal, center - normal * circle.radius};
}

}  // namespace gesso
