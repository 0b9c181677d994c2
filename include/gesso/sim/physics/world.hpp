#pragma once

#include <gesso/sim/physics/joint.hpp>
#include <gesso/sim/physics/world_events.hpp>
#include <gesso/sim/pool/pool.hpp>

#include <concepts>
#include <memory>
#include <span>

namespace gesso {

/// What holds for every body of a `World`.
struct WorldOptions {
  Gravity gravity{};         ///< Added to that of each character, and of each body that is not immovable.
  double restitution = 0.8;  ///< A collision multiplies this by the restitution of each body in it.
  int iterations = 8;        ///< From 1 to 1,000. More make piles and joints firmer, and cost as much more.
  bool sleeps = true;        ///< Whether piles that have come to rest stop costing their full time.
  GESSO_FIELDS(gravity, restitution, iterations, sleeps)
};

/// Bodies, joints, walls, flippers, tiles and characters that all meet each other. However fast a body is, it passes
/// through nothing that is immovable. A world is a plain value: a copy, or one from a save, steps just as it does.
/// Its options are its fields; while one is out of range, the world is reported and does not move.
class World : public WorldOptions {
 public:
  /// With nothing in it.
  World(const WorldOptions& options = {});
  GESSO_DETAIL_COPIED_IN_LIBRARY(World)

  Pool<Body> bodies;  ///< An update removes those that are no longer `alive`.
  Pool<Wall> walls{0};
  Pool<Flipper> flippers{0};
  Pool<Joint> joints{0};
  Pool<CharacterMover> characters{0};  ///< An update moves them, after the bodies.
  CollisionGrid grid;                  ///< Like the flippers, it is on layer 1.

  /// Puts a new body in `bodies`.
  Handle<Body> add(const BodyOptions& body) { return bodies.add(body); }
  /// Puts a new joint in `joints`. One that names a body that is not there is reported, and its handle is false.
  Handle<Joint> join(const JointOptions& joint);
  /// Where to draw a joint. Nothing if it has lost a body, or has yet to take hold.
  std::optional<JointEnds> endsOf(const Joint& joint, const Frame& frame = {}) const;

  /// A step in open space.
  void update(double dt) { step(dt, nullptr); }
  /// A step that also applies each body's `edges`. An immovable body can be clamped, but does not bounce.
  void update(double dt, const Rect& area) { step(dt, &area); }
  /// For the length of the step, with the game's bounds as its area.
  void update(const detail::StepLike auto& gameStep) { update(gameStep.dt(), gameStep.bounds()); }

  // What happened in the latest update.

  /// Where a body struck anything but a wall or a flipper, each pair once. Upright circles and boxes that rest on each
  /// other collide, slowly, in every step.
  std::span<const Collision> collisions() const { return collisions_; }
  /// The same for walls and flippers. Rolling and resting are not hits.
  std::span<const WallHit> wallHits() const { return wallHits_; }
  /// The pairs that came to touch, or to overlap if one is a sensor. All the tiles count as one thing.
  std::vector<Collision> began() const;
  /// The pairs that no longer do. A handle may name something that has been removed.
  std::vector<Collision> ended() const;
  /// The joints that broke or lost a body, and so were removed.
  std::span<const Joint> brokenJoints() const { return brokenJoints_; }

  // Queries. They share an index, so only one thread at a time may ask one world.

  /// The first thing on the segment.
  std::optional<BodyHit> raycast(Vec2 from, Vec2 to, const QueryFilter& filter = {}) const {
    return sweep(from, to - from, filter);
  }
  /// The same, through one body, such as the one that casts it.
  template <std::same_as<Handle<Body>> Ignored>  // So that braces make a filter.
  std::optional<BodyHit> raycast(Vec2 from, Vec2 to, Ignored ignored) const {
    return raycast(from, to, {.ignored = ignored});
  }
  /// The first thing that `shape` meets as it moves. A point casts a ray. One that starts in something gives time 0.
  /// One-way things stop only what comes from their solid side.
  std::optional<BodyHit> sweep(const Shape& shape, Vec2 move, const QueryFilter& filter = {}) const;
  /// Each thing and each cell that `shape` overlaps, once. A point finds what is under it.
  std::vector<BodyHit> overlapping(const Shape& shape, const QueryFilter& filter = {}) const;

 private:
  using GessoWhole = World;
  friend struct WorldAccess;
  struct Solvers;
  struct Index;
  /// Working memory. It holds nothing between steps, so copies share it.
  struct Scratch {
    Scratch() = default;
    Scratch(const Scratch& other) noexcept : solvers(other.solvers) {}
    Scratch& operator=(const Scratch& other) noexcept;
    ~Scratch() = default;
    std::shared_ptr<Solvers> solvers;
    mutable std::shared_ptr<Index> index;  ///< Its own.
  };

  void step(double dt, const Rect* area);

  std::vector<Collision> collisions_;
  std::vector<WallHit> wallHits_;
  std::vector<Joint> brokenJoints_;
  detail::WorldMemory memory_;
  Scratch scratch_;
  GESSO_FIELDS(gravity, restitution, iterations, sleeps, bodies, walls, flippers, joints, characters, grid, collisions_,
               wallHits_, brokenJoints_, memory_)
  GESSO_DETAIL_SCRATCH(scratch_)
};

}  // namespace gesso
