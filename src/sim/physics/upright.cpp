// Two upright shapes meet where the centre of one enters their Minkowski sum, which is again a box grown by a radius.
// So every pair of shapes comes down to one point against one rounded box at the origin.

#include "sim/physics/upright.hpp"

#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gesso {
namespace {

double sideOf(double offset) { return offset > 0 ? 1 : -1; }

std::optional<Contact> pointInside(Vec2 point, Vec2 half, double radius) {
  const Vec2 beyond{std::abs(point.x) - half.x, std::abs(point.y) - half.y};
  if (!(beyond.x < radius && beyond.y < radius)) return std::nullopt;
  if (beyond.x > 0 && beyond.y > 0) {
    const double distance = length(beyond);
    if (distance >= radius) return std::nullopt;
    return Contact{Vec2{sideOf(point.x) * beyond.x, sideOf(point.y) * beyond.y} / distance, radius - distance};
  }
  if (beyond.x > beyond.y) return Contact{{sideOf(point.x), 0}, radius - beyond.x};
  return Contact{{0, sideOf(point.y)}, radius - beyond.y};
}

/// For a point that starts outside a circle at the origin.
std::optional<SweepHit> enterCircle(Vec2 point, Vec2 move, double radius) {
  const double closing = -dot(point, move);
  if (!(closing > 0)) return std::nullopt;
  const double offLine = cross(point, move);
  const double discriminant = radius * radius * dot(move, move) - offLine * offLine;
  if (!(discriminant > 0)) return std::nullopt;
  const double time = std::max(0.0, dot(point, point) - radius * radius) / (closing + std::sqrt(discriminant));
  const Vec2 touch = point + move * time;
  if (!(time <= 1)) return std::nullopt;
  return SweepHit{time, touch == Vec2{} ? -move / length(move) : touch / length(touch)};
}

/// For a point that starts outside the rounded box.
std::optional<SweepHit> enter(Vec2 point, Vec2 move, Vec2 half, double radius) {
  if (half == Vec2{}) return enterCircle(point, move, radius);

  SweepHit entry{-std::numeric_limits<double>::infinity()};
  double exit = std::numeric_limits<double>::infinity();
  for (const auto axis : {&Vec2::y, &Vec2::x}) {
    const double reach = half.*axis + radius;
    if (move.*axis == 0) {
      if (!(std::abs(point.*axis) < reach)) return std::nullopt;
      continue;
    }
    const double facing = -sideOf(move.*axis);
    exit = std::min(exit, (-facing * reach - point.*axis) / move.*axis);
    if (const double time = (facing * reach - point.*axis) / move.*axis; time > entry.time) {
      entry = {time};
      entry.normal.*axis = facing;
    }
  }
  // Brushing a corner is no hit, but crossing a box that is only a line is.
  const bool flat = radius == 0 && (half.x == 0 || half.y == 0);
  if (move == Vec2{} || !(entry.time <= 1 && exit > 0 && (flat ? entry.time <= exit : entry.time < exit))) {
    return std::nullopt;
  }
  entry.time = std::max(entry.time, 0.0);

  const Vec2 at = point + move * entry.time;
  if (radius == 0 || std::abs(at.x) <= half.x || std::abs(at.y) <= half.y) return entry;
  return enterCircle(point - Vec2{sideOf(at.x) * half.x, sideOf(at.y) * half.y}, move, radius);
}

/// A point on the rim of `a` where it touches `b`: for two flat sides, the middle of what they share.
Vec2 touchPoint(const Upright& a, const Upright& b, Vec2 normal) {
  Vec2 point;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const auto within = [&](double value) {
      return std::max(a.center.*axis - a.halfSize.*axis, std::min(value, a.center.*axis + a.halfSize.*axis));
    };
    point.*axis = (within(b.center.*axis - b.halfSize.*axis) + within(b.center.*axis + b.halfSize.*axis)) / 2;
  }
  return point - normal * a.radius;
}

}  // namespace

std::optional<Contact> uprightContact(const Upright& a, const Upright& b) {
  return pointInside(a.center - b.center, a.halfSize + b.halfSize, a.radius + b.radius);
}

std::optional<SweepHit> uprightSweep(const Upright& a, Vec2 moveA, const Upright& b, Vec2 moveB) {
  if (const std::optional<Contact> contact = uprightContact(a, b)) {
    return SweepHit{0, contact->normal, touchPoint(a, b, contact->normal)};
  }
  const Vec2 move = moveA - moveB;
  if (!isFinite(move)) return std::nullopt;
  std::optional<SweepHit> hit = enter(a.center - b.center, move, a.halfSize + b.halfSize, a.radius + b.radius);
  if (hit) {
    Upright movedA = a;
    Upright movedB = b;
    movedA.center += moveA * hit->time;
    movedB.center += moveB * hit->time;
    hit->point = touchPoint(movedA, movedB, hit->normal);
  }
  return hit;
}

}  // namespace gesso
