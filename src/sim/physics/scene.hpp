#pragma once

#include <gesso/sim/state/type.hpp>

#include "sim/physics/broad_phase.hpp"
#include "sim/physics/pieces.hpp"

namespace gesso {

/// In the order in which a body's contacts are kept.
enum class ThingKind : std::uint8_t { Body, Wall, Flipper, Character, Edge, Tile };

/// A body, a wall or anything else, as the rigid solver sees it.
struct Thing {
  ThingKind kind = ThingKind::Body;
  bool movable = false;
  bool plain = true;   ///< Whether the swept solver could deal with it.
  bool awake = false;  ///< Whether the rigid solver moves it in this step.
  bool asleep = false;
  bool touched = false;  ///< By a contact or a joint, in this step.
  bool wasPiled = false;
  bool piled = false;
  bool nearGround = false;
  bool strayed = true;  ///< Whether it may have left the way that it was expected to take.
  bool lulled = false;  ///< Whether it falls asleep as the step ends.
  bool slowed = false;  ///< Whether it has a drag, friction or a torque.
  bool bounces = true;  ///< Off the edges.
  int solid = 0;        ///< Its place in the `SoftStep`. What does not move has place 0.
  Vec2 center{};
  Vec2 velocity{};
  double spin = 0;
  float inverseMass = 0;
  float inverseInertia = 0;
  float rootOfGrip = 0;
  float restitution = 1;
  float kick = 0;
  float inner = 0;  ///< As in `Bulk`.
  float reach = 0;
  float margin = 0;  ///< How far it may come toward something in this step, other than by its velocity.
  std::uint32_t layers = 1;
  std::uint32_t mask = ~0U;
  std::uint32_t slot = 0;
  int firstJoint = -1;
  int firstPiece = 0;
  int contacts = 0;
  std::uint64_t generation = 0;
  Body* body = nullptr;
  Vec2 localCenter{};
  Vec2 axis{1, 0};
  double rotation = 0;
  Vec2 pull{};
  Vec2 shift{};  ///< Out of other bodies.
};

inline bool hasStrayed(const Thing& thing, Vec2 move, double dt) {
  const Vec2 aside = move - thing.velocity * dt;
  return 16 * dot(aside, aside) > thing.inner * thing.inner;
}

struct Piece {
  int thing = 0;
  std::uint32_t place = 0;  ///< Its thing's slot, or its cell.
  std::uint16_t part = 0;
  Vec2 front{};  ///< (0, 0) unless it is one-way.
  Rect path{};   ///< All that it is expected to cover in this step.
  Convex convex{};
};

/// A world at the start of a step, as convex pieces, and which of those are near each other.
class Scene {
 public:
  /// Thing 0 is the world itself, which a joint may be fastened to.
  std::vector<Thing> things;
  /// By a body's slot. It is 0 for one that is left out.
  std::vector<int> thingOfSlot;

  void layOut(const WorldStep& step);
  /// `allowed(a, b)` may keep two bodies apart.
  void findNeighbours(detail::Callback<const Thing&, const Thing&, bool&> allowed);

  /// For a loop over the things of a world that does not fit in the cache.
  GESSO_ALWAYS_INLINE void fetchAhead(const Thing& thing) const {
    if (&things.back() - &thing >= 16) detail::prefetchWhole(&thing + 16);
  }

  /// The bodies' pieces come first, in order.
  std::span<const Piece> bodyPieces() const { return std::span(pieces_).first(bodyPieceCount_); }
  int thingOf(int piece) const { return piece < std::ssize(badges_) ? badges_[piece].thing : pieces_[piece].thing; }
  const Piece& piece(int index) const { return pieces_[index]; }
  /// Those of a movable piece, in the order of `KeptContact`. Of two movable ones, the earlier has the later.
  std::span<const int> neighbours(int piece) const {
    return std::span(neighbours_).subspan(starts_[piece], starts_[piece + 1] - starts_[piece]);
  }
  /// All but tiles and edges.
  std::span<const int> piecesNear(const Rect& area) { return hash_.query(area); }
  /// Whether a crowd was so dense that some neighbours were left out.
  bool thinned() const { return hash_.thinned(); }
  bool hasSensors() const { return hasSensors_; }

 private:
  void addBody(Body& body, Handle<Body> handle);
  void addOthers();
  Piece& addPiece(int thing, std::uint32_t place, int part);
  void addPiece(const Convex& convex, int part, Vec2 front = {});
  void index(Piece& piece, Vec2 front);
  void addTilesAndEdges(int piece);

  /// What tells whether two pieces may meet, apart from them since pairs come in no order.
  struct Badge {
    int thing = 0;
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;
    bool movable = false;
  };

  const WorldStep* step_ = nullptr;
  std::vector<Piece> pieces_;  // It only grows, since clearing one costs more than filling it.
  int pieceCount_ = 0;
  int bodyPieceCount_ = 0;
  int firstEdge_ = 0;
  bool hasSensors_ = false;
  BroadPhase hash_;
  std::vector<Badge> badges_;
  std::vector<IdPair> pairs_;
  std::vector<int> paired_;
  std::vector<int> pairedStarts_;
  std::vector<int> neighbours_;
  std::vector<int> starts_;
  std::vector<int> thingOfTileKind_;
};

}  // namespace gesso
