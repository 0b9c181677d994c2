#pragma once

#include <gesso/sim/terrain/character_mover.hpp>

namespace platformer {

using namespace gesso;

inline constexpr double gravity = 900;

/// What the player asks for in one step.
struct Controls {
  double run = 0;  ///< From -1 to 1.
  bool jumpPressed = false;
  bool jumpHeld = false;
  bool drop = false;
};

struct Hero {
  static constexpr int maxHearts = 3;
  static constexpr double coyoteTime = 0.09;  ///< A jump still works this long after running off an edge.
  static constexpr double bufferTime = 0.11;  ///< A jump asked for this long before landing is made on landing.

  CharacterMover body{{.size = {10, 15}, .maxFallSpeed = 330}};
  int hearts = maxHearts;
  int facing = 1;
  int wallSide = 0;
  double sinceWall = 1;
  double jumpWanted = 0;  ///< Seconds for which a press still counts.
  double steerLock = 0;   ///< Seconds for which a kick or a blow overrules the player.
  double shielded = 0;    ///< Seconds for which nothing hurts.
  bool launched = false;  ///< Since it was last on the ground.
  bool canCutShort = false;

  /// Returns whether it jumped.
  bool update(const Controls& controls, double dt, const CollisionGrid& grid, std::span<const SolidBox> boxes);
  /// Throws it upward. Letting go of the jump key ends the rise early unless the throw is `whole`.
  void launch(double speed, bool whole = false);
  void knockBack(Vec2 from);
  /// Puts it at rest with its feet there.
  void placeAt(Vec2 point);

  Vec2 feet() const { return body.position + Vec2{0, body.size.y / 2}; }
  bool sliding() const { return sinceWall == 0 && body.velocity.y > 0; }
  bool stunned() const;
};

}  // namespace platformer
