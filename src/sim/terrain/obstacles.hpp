#pragma once

#include <gesso/sim/terrain/character_mover.hpp>

#include "sim/terrain/solid.hpp"

namespace gesso::terrain {

struct Obstruction {
  MoverHit hit;
  Vec2 center;  ///< Of the box when it touches.
};

/// The tiles and the boxes together.
struct Obstacles {
  const CollisionGrid& grid;
  std::span<const SolidBox> boxes;
  std::span<const Solid> shapes{};  ///< If there are any, the exact shape of each box.
  int ignoredBox = -1;
  bool withOneWay = true;

  Solid solidOf(int box) const { return shapes.empty() ? Solid::box(boxes[box].box, boxes[box].oneWay) : shapes[box]; }
  /// How far a box may be from where it was expected: a rigid body turns, and gives a little.
  double play() const { return shapes.empty() ? 0 : 0.5; }

  std::optional<Obstruction> first(const Box& box, Vec2 move) const;
  /// Whether it is inside something that will not get out of its way.
  bool overlap(const Box& box) const;
  /// The nearest free place straight up, left, right or down, no further than the box is large.
  std::optional<Vec2> nearestFreePlace(const Box& box) const;
  /// How far it must go in `direction` to be free, if that is less than `limit`.
  std::optional<double> wayToFreedom(const Box& box, Vec2 direction, double limit) const;
};

}  // namespace gesso::terrain

namespace gesso {

struct MoverAccess {
  /// `pull` is added to its gravity.
  static void update(CharacterMover& mover, double dt, const terrain::Obstacles& obstacles, Vec2 pull);
};

}  // namespace gesso
