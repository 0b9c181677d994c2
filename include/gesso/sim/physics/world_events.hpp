#pragma once

// What a `World` reports.

#include <gesso/sim/physics/body.hpp>
#include <gesso/sim/physics/flipper.hpp>
#include <gesso/sim/physics/wall.hpp>
#include <gesso/sim/pool/handle.hpp>
#include <gesso/sim/terrain/character_mover.hpp>

namespace gesso {

/// Two things that met. One is the body `a`, unless a character met something that is no body. The other is `b`, or
/// whichever of the last four is set, or else an edge of the area.
struct Collision {
  Handle<Body> a{};
  Handle<Body> b{};
  Vec2 point{};
  Vec2 normal{};       ///< Of length 1, toward `a`.
  double speed = 0;    ///< How fast they were closing along the normal.
  double impulse = 0;  ///< Along the normal, in mass times pixels per second.
  Handle<Wall> wall{};
  Handle<Flipper> flipper{};
  Handle<CharacterMover> character{};
  std::optional<GridCell> cell{};
  GESSO_FIELDS(a, b, point, normal, speed, impulse, wall, flipper, character, cell)

  /// Whether it is `a` or `b`.
  bool involves(Handle<Body> body) const { return body && (a == body || b == body); }
};

/// A body that struck a wall or a flipper, or entered a sensor wall.
struct WallHit {
  Handle<Body> body{};
  Handle<Wall> wall{};  ///< False when it was a flipper.
  Handle<Flipper> flipper{};
  int tag = 0;  ///< Of the wall or the flipper.
  Vec2 point{};
  Vec2 normal{};     ///< Of length 1, toward the body.
  double speed = 0;  ///< How fast they were closing along the normal.
  double impulse = 0;
  GESSO_FIELDS(body, wall, flipper, tag, point, normal, speed, impulse)
};

/// What a query found, and where. Of `body`, `wall`, `flipper`, `character` and `cell`, one is set.
struct BodyHit {
  Handle<Body> body{};
  SweepHit hit{};
  Handle<Wall> wall{};
  Handle<Flipper> flipper{};
  Handle<CharacterMover> character{};
  std::optional<GridCell> cell{};
  int tag = 0;
};

/// What a query looks at.
struct QueryFilter {
  std::uint32_t mask = ~0U;  ///< It finds what has one of these layers.
  Handle<Body> ignored{};
  Handle<CharacterMover> ignoredCharacter{};
  bool sensors = false;
  bool onlyBodies = false;
};

namespace detail {

/// A contact between two convex parts, packed: which they are, and the forces that the next step starts its search
/// from.
struct StoredContact {
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  float forces[4] = {};
};

/// All that a world carries from one step to the next, beside the things in it.
struct WorldMemory {
  std::vector<StoredContact> contacts{};
  std::vector<std::uint64_t> generations[4] = {};  ///< Of the slots that those name, by their kind.
  std::vector<Collision> began{};                  ///< Among those contacts.
  std::vector<Collision> ended{};
  /// What else touched in this step: sensors, characters, and swept balls on walls. So did `collisions()`, from
  /// `firstSwept` on.
  std::vector<Collision> brushes{};
  std::vector<Collision> earlier{};  ///< Both of those, for the step before.
  std::uint32_t firstSwept = 0;
  double firmness = 1;  ///< How many times as finely a step is divided, under a heavy load.
  double easyTime = 0;  ///< For how long it has been finer than is needed.
};

}  // namespace detail
}  // namespace gesso
