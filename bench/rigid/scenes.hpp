#pragma once

// Scenes in metres, which each engine builds in its own way.

#include <gesso/sim/math/vec2.hpp>

#include <functional>
#include <vector>

namespace gesso::bench {

/// Gravity is 10 downward, density 1 and friction 0.6. Nothing bounces or sleeps.
struct RigidScene {
  struct Solid {
    Vec2 position{};
    Vec2 size{};        ///< Of a box,
    double radius = 0;  ///< or else of a circle that meets no other.
    bool fixed = false;
  };
  struct Hinge {
    int a = 0;
    int b = 0;
    Vec2 at{};
  };

  std::vector<Solid> solids;
  std::vector<Hinge> hinges;
  std::vector<Solid> drum;  ///< The boxes of one body, which turns about (0, 0).
  double drumSpin = 0;
};

RigidScene pyramid();
RigidScene drum();
RigidScene net();

struct Placing {
  Vec2 position;
  double angle = 0;
};

struct RigidRun {
  std::function<void()> step;
  /// Of each solid, in metres.
  std::function<Placing(int)> placing;
};

RigidRun runInBox2d(const RigidScene& scene);

}  // namespace gesso::bench
