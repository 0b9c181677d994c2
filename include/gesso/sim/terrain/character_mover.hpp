#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/math/gravity.hpp>
#include <gesso/sim/terrain/collision_grid.hpp>

#include <cstdint>
#include <span>

namespace gesso {

/// A crate, a door or a moving platform. The game moves it first, and then the characters.
struct SolidBox {
  Rect box{};    ///< Where it is now.
  Vec2 moved{};  ///< How far it came in this step. It carries what stands on it and pushes what is in its way.
  bool oneWay = false;
  int tag = 0;  ///< Yours to choose; it comes back in each `MoverHit`.
  GESSO_FIELDS(box, moved, oneWay, tag)

  /// Puts its top left at `corner`, and sets `moved`. Call it once each step.
  constexpr void moveTo(Vec2 corner) {
    moved = corner - Vec2{box.x, box.y};
    box = {corner.x, corner.y, box.width, box.height};
  }
  /// Where to draw it: between the last two steps.
  constexpr Rect at(const Frame& frame) const {
    return Rect::fromCenter(box.center() - moved * (1 - frame.alpha), box.size());
  }
};

/// Something that stopped a character: a tile, or else one of the boxes.
struct MoverHit {
  Vec2 normal{};  ///< Of length 1, toward the character.
  GridCell cell{};
  int box = -1;  ///< An index into the boxes that `update` was given, or -1 for a tile.
  int tag = 0;   ///< Of the box or, in a `World`, of the body, wall or character.
  GESSO_FIELDS(normal, cell, box, tag)

  friend constexpr bool operator==(const MoverHit&, const MoverHit&) = default;
};

/// A `CharacterMover`'s settings and motion.
struct CharacterOptions {
  Vec2 position{};    ///< Of its centre.
  Vec2 size{14, 14};  ///< At least 0.01 each way.
  Vec2 velocity{};
  Gravity gravity{};
  double maxFallSpeed = 1e9;
  double maxSlope = 0.88;    ///< Radians, up to 1.5. Steeper ground is a wall, down which it slides. About 50 degrees.
  double stepHeight = 0;     ///< It walks up and down ledges this high without leaving the ground.
  bool topDown = false;      ///< Slides along every surface alike, and no box carries it.
  double cornerHelp = 0;     ///< It is eased round a corner that it meets by no more than this.
  double mass = 1;           ///< In a `World`, what it pushes and weighs on bodies with.
  std::uint32_t layers = 1;  ///< In a `World`, as a body's.
  std::uint32_t mask = ~0U;
  int tag = 0;  ///< Yours to choose.
  GESSO_FIELDS(position, size, velocity, gravity, maxFallSpeed, maxSlope, stepHeight, topDown, cornerHelp, mass, layers,
               mask, tag)

  /// Reads the gravity of 0.1, which was one number.
  static void migrate(SavedState& saved);
};

/// An upright box that runs, jumps and slides through a level, at any speed, without entering anything solid.
/// Its options are its fields, and may be changed at any time.
class CharacterMover : public CharacterOptions {
 public:
  CharacterMover() = default;
  /// Starts at `options.position`, touching nothing.
  CharacterMover(const CharacterOptions& options) : CharacterOptions(options), previous_(position) {}

  /// Moves by `velocity`, and takes from that what runs into something. A slope does not change its horizontal speed.
  /// If it starts inside something, it first takes the shortest way out that is no longer than itself.
  /// A number out of range is reported, and nothing moves.
  void update(double dt, const CollisionGrid& grid, std::span<const SolidBox> boxes = {});
  /// In the next update, it falls through the one-way ledge that it stands on.
  void dropThrough() { dropping_ = true; }
  /// Goes there without drawing the way, and forgets its contacts.
  void teleport(Vec2 to);

  /// The box that collides.
  Rect bounds() const { return Rect::fromCenter(position, size); }
  /// Its centre, between the last two steps.
  Vec2 at(const Frame& frame) const { return lerp(previous_, position, frame.alpha); }

  // What the latest update found.

  /// Whether it stands on something that is no steeper than `maxSlope`.
  bool onGround() const { return ground_.has_value(); }
  /// What it stands on.
  const std::optional<MoverHit>& ground() const { return ground_; }
  /// Whether it is on the ground, and was not before.
  bool justLanded() const { return justLanded_; }
  /// Seconds since it was last on the ground, for jumps that are allowed a little late.
  double airTime() const { return airTime_; }
  /// Whether it hit its head.
  bool onCeiling() const;
  /// -1 if it pressed against a wall on its left, 1 on its right, else 0.
  int wall() const;
  /// Whether it is inside something, as when a box has squeezed it. A box never pushes it into a tile.
  bool crushed() const { return crushed_; }
  /// Each surface that stopped it, once, in the order they were met.
  std::span<const MoverHit> hits() const { return hits_; }

 private:
  using GessoIndexed = CharacterMover;
  using GessoWhole = CharacterMover;
  friend struct MoverAccess;
  class Move;

  Vec2 previous_;
  std::optional<MoverHit> ground_;
  std::vector<MoverHit> hits_;
  double airTime_ = 1e9;
  bool justLanded_ = false;
  bool crushed_ = false;
  bool dropping_ = false;
  GESSO_FIELDS(position, size, velocity, gravity, maxFallSpeed, maxSlope, stepHeight, topDown, cornerHelp, mass, layers,
               mask, tag, previous_, ground_, hits_, airTime_, justLanded_, crushed_, dropping_)
};

}  // namespace gesso
