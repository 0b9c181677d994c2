#pragma once

#include "sim/physics/contacts.hpp"
#include "sim/physics/islands.hpp"

namespace gesso {

/// Moves the bodies that turn, are joined, lie in piles or meet tiles and characters.
class RigidSolver {
 public:
  /// Whether the world has anything that the swept solver cannot deal with.
  static bool isNeeded(World& world);

  void step(const WorldStep& step);
  /// Who is to move each body, by its slot.
  std::span<const Mover> movers() const { return movers_; }
  /// Once both solvers have moved their bodies.
  void finish();
  /// Those that have forces to forget, or may leave the area.
  std::span<const Handle<Body>> loose() const { return loose_; }
  bool hasSensors() const { return scene_.hasSensors(); }

 private:
  void placeSolids(const Pace& pace);
  void solve(const Pace& pace);
  /// Works out the step, but moves nothing yet.
  Pace attempt();
  double affordableFirmness() const;
  void moveBody(Thing& thing);

  const WorldStep* step_ = nullptr;
  Scene scene_;
  Islands islands_;
  Joints joints_;
  Contacts contacts_;
  soft::Solids solids_;
  std::vector<Mover> movers_;
  std::vector<Handle<Body>> loose_;
};

/// Takes back the end of any move that went through something immovable.
void stopTunnelling(Scene& scene, const WorldStep& step);

}  // namespace gesso
