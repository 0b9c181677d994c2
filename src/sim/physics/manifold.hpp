#pragma once

#include "sim/physics/convex.hpp"

#include <cstdint>

namespace gesso {

/// Where two convex shapes touch, or would if they came straight together.
struct Manifold {
  struct Point {
    Vec2 place;           ///< On the second shape.
    double gap = 0;       ///< Negative if they overlap there.
    std::uint8_t id = 0;  ///< The corners that made it, by which it is known again in the next step.
  };

  Vec2 normal;  ///< From the second shape to the first.
  int count = 0;
  Point points[2];
  Vec2 ahead{};  ///< How far the first shape was moved to find them.

  double gap() const { return std::min(points[0].gap, points[count - 1].gap); }
  Vec2 middle() const { return (points[0].place + points[count - 1].place) / 2; }
};

/// It has no points if they are more than `reach` apart.
Manifold findManifold(const Convex& a, const Convex& b, double reach);
/// The same, with one side of `b` taken to be the one that they meet at.
Manifold manifoldOnSide(const Convex& a, const Convex& b, int side);

}  // namespace gesso
