#pragma once

#include <gesso/physics/body.hpp>
#include <gesso/physics/flipper.hpp>
#include <gesso/physics/pool.hpp>
#include <gesso/physics/wall.hpp>

#include <memory>
#include <span>

namespace gesso {

/// What holds for every body of a `World`.
struct WorldOptions {
  Vec2 gravity{};            ///< Added to that of each body that is not immovable.
  double restitution = 0.8;  ///< A collision multiplies this by the restitution of each body in it.
  int iterations = 8;        ///< The most passes over a step's contacts, from 1 to 1,000. More make firmer piles.
  GESSO_FIELDS(gravity, restitution, iterations)
};

/// Two bodies that met and were closing.
struct Collision {
  Handle<Body> a{};
  Handle<Body> b{};  ///< False when `a` met an edge of the area.
  Vec2 point{};
  Vec2 normal{};     ///< Of length 1, from `b` to `a`.
  double speed = 0;  ///< How fast they were closing along the normal.
  GESSO_FIELDS(a, b, point, normal, speed)
};

/// A circle that struck a wall or a flipper, or entered a sensor.
struct WallHit {
  Handle<Body> body{};
  Handle<Wall> wall{};  ///< False when it was a flipper.
  Handle<Flipper> flipper{};
  int tag = 0;  ///< Of the wall or the flipper.
  Vec2 point{};
  Vec2 normal{};     ///< Of length 1, toward the body.
  double speed = 0;  ///< How fast they were closing along the normal.
  GESSO_FIELDS(body, wall, flipper, tag, point, normal, speed)
};

/// What `World::raycast` met, and where.
struct BodyHit {
  Handle<Body> body{};
  SweepHit hit{};
};

/// Circles and axis-aligned boxes that collide with each other. Its circles also meet its walls and flippers.
/// Collisions are swept: however fast, nothing passes through a wall or a still, immovable body. Bodies do not spin.
/// Its options are its fields; while one is out of range, the world is reported and does not move.
class World : public WorldOptions {
 public:
  /// With nothing in it.
  World(const WorldOptions& options = {}) : WorldOptions(options) {}

  Pool<Body> bodies;  ///< An update removes those that are no longer `alive`.
  Pool<Wall> walls{0};
  Pool<Flipper> flippers{0};

  /// Puts a new body in `bodies`.
  Handle<Body> add(const BodyOptions& body) { return bodies.add(body); }

  /// A step in open space.
  void update(double dt) { step(dt, nullptr); }
  /// A step that also applies each body's `edges`. Immovable bodies are neither bounced nor clamped.
  void update(double dt, const Rect& area) { step(dt, &area); }

  /// Those of the latest update, each pair once. Bodies that rest on each other collide, slowly, in every step.
  std::span<const Collision> collisions() const { return collisions_; }
  /// Those of the latest update. Rolling and resting are not hits.
  std::span<const WallHit> wallHits() const { return wallHits_; }
  /// The first body on the segment, other than `ignored`. It tests every body.
  std::optional<BodyHit> raycast(Vec2 from, Vec2 to, Handle<Body> ignored = {}) const;

 private:
  class Solver;
  /// Working memory, which a copy of the world does not need.
  struct Scratch {
    Scratch();
    Scratch(const Scratch& other) noexcept;
    Scratch& operator=(const Scratch& other) noexcept;
    ~Scratch();
    std::unique_ptr<Solver> solver;
  };

  void step(double dt, const Rect* area);

  std::vector<Collision> collisions_;
  std::vector<WallHit> wallHits_;
  Scratch scratch_;
  GESSO_FIELDS(gravity, restitution, iterations, bodies, walls, flippers, collisions_, wallHits_)
};

}  // namespace gesso
