#pragma once

#include <gesso/sim.hpp>

namespace gesso::bench {

/// A world of 100,000 circles in flight. It uses only what every release has.
inline World makeBodies() {
  Random random;
  World world;
  const Rect area{0, 0, 6000, 6000};
  for (int i = 0; i < 100'000; ++i) {
    const Vec2 position = random.inside(area);
    world.add({.position = position, .velocity = random.direction() * 90, .radius = 4});
  }
  world.update(1.0 / 60, area);
  return world;
}

}  // namespace gesso::bench
