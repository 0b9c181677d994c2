#pragma once

#include <gesso/terrain/character_mover.hpp>

#include "terrain/solid.hpp"

namespace gesso::terrain {

struct Obstruction {
  MoverHit hit;
  Vec2 center;  ///< Of the box when it touches.
};

/// The tiles and the boxes together.
struct Obstacles {
  const CollisionGrid& grid;
  std::span<const SolidBox> boxes;
  int ignoredBox = -1;
  bool withOneWay = true;

  std::optional<Obstruction> first(const Box& box, Vec2 move) const;
  bool overlap(const Box& box) const;
  /// The nearest free place straight up, left, right or down, no further than the box is large.
  std::optional<Vec2> nearestFreePlace(const Box& box) const;
};

}  // namespace gesso::terrain
