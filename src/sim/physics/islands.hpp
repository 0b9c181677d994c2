#pragma once

#include "sim/physics/joints.hpp"

namespace gesso {

/// The groups of movable bodies that are near or joined to each other. A group has one solver, and sleeps as one.
class Islands {
 public:
  /// Sets which things are awake, and says who moves each body.
  void find(Scene& scene, const Joints& joints, const WorldStep& step, std::vector<Mover>& movers);
  /// As `Pace::noteStrain` takes it: what the heaviest body would put on a light one that it is just above.
  double expectedStrain() const { return expectedStrain_; }
  /// After the step: puts those to sleep whose bodies have all been slow for long enough.
  void lull(Scene& scene, const WorldStep& step);

 private:
  struct Island {
    int parent = 0;
    bool rigid = false;
    bool stirs = false;
  };

  Island& islandOf(int thing);
  void unite(int one, int other);

  double expectedStrain_ = 0;
  std::vector<Island> islands_;  // By thing.
  std::vector<std::uint32_t> surroundings_;
};

}  // namespace gesso
