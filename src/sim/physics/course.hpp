#pragma once

#include <gesso/sim/physics/spatial_hash.hpp>
#include <gesso/sim/physics/world.hpp>

#include "sim/physics/flipper_swing.hpp"
#include "sim/physics/wall_geometry.hpp"

#include <vector>

namespace gesso {

/// A world's walls and flippers during one step, and the way of a circle among them.
class Course {
 public:
  /// Swings the flippers.
  void begin(World& world, double dt);
  bool hasSensors() const { return hasSensors_; }
  bool empty() const { return walls_.empty() && flippers_.empty(); }

  /// Moves a circle through the whole step. Returns the part of the step that came before its last sharp turn.
  double fly(Body& body, Handle<Body> handle, Vec2 pull);
  /// For a circle that something else has moved from `from`: lets it go only as far as the course allows.
  void shove(Body& body, Handle<Body> handle, Vec2 pull, Vec2 from);

 private:
  struct PlacedWall {
    WallGeometry geometry;
    Rect bounds;
    const Wall* wall;
    Handle<Wall> handle;
  };
  struct PlacedFlipper {
    FlipperSwing swing;
    Handle<Flipper> handle;
  };
  /// A wall or a flipper within the ball's reach, and how far the ball's rim is from it.
  struct Neighbour : Clearance {
    const PlacedWall* wall = nullptr;
    const PlacedFlipper* flipper = nullptr;
    bool solid = true;
    bool brushed = false;
  };

  void take(Body& body, Handle<Body> handle, Vec2 pull, double time);
  void gather(double reach);
  void measure(Neighbour& neighbour) const;
  bool touches(const Neighbour& neighbour) const;
  double deepestInWall() const;

  double safePart(double distance, double duration) const;
  double partBeforeImpact(Vec2 move) const;
  void moveBy(Vec2 move);
  void followArcs();
  void settle();
  void rebound(Neighbour& neighbour);
  void sense(Vec2 from);
  void report(const Neighbour& neighbour, double speed, double change);

  std::vector<PlacedWall> walls_;
  std::vector<PlacedFlipper> flippers_;
  SpatialHash hash_;  // Of the walls; empty when there are too few bodies to repay building it.
  std::vector<WallHit>* hits_ = nullptr;
  std::vector<Collision>* brushes_ = nullptr;
  bool hasSensors_ = false;
  double dt_ = 0;
  double restitution_ = 1;

  // The ball in hand.
  Body* ball_ = nullptr;
  Handle<Body> handle_;
  Vec2 pull_;
  double time_ = 0;
  double lastTurn_ = 0;
  bool shoving_ = false;
  Circle gathered_;                    // While its centre stays in this, the lists below are complete.
  std::vector<Neighbour> neighbours_;  // Flippers come first, so that walls have the last word.
  std::vector<const PlacedWall*> sensors_;
};

}  // namespace gesso
