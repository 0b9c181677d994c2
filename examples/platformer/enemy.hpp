#pragma once

#include "hero.hpp"

namespace platformer {

enum class Species {
  Beetle,  ///< Walks to and fro.
  Burr,    ///< The same, and too sharp to jump on.
  Bee,     ///< Bobs in the air, and makes a stepping stone.
  Bat,     ///< Sleeps until it sees the hero, then finds a way there.
};

struct Enemy {
  Species species = Species::Beetle;
  CharacterMover body{};
  Vec2 home{};
  Vec2 waypoint{};
  int facing = -1;
  double age = 0;
  double untilNextPlan = 0;
  bool asleep = false;

  /// `at` is where a walker's feet are, or a flier's middle.
  static Enemy spawn(Species species, Vec2 at);
  void update(double dt, const CollisionGrid& grid, Vec2 hero);
};

}  // namespace platformer
