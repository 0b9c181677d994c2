#pragma once

#include <gesso/sim/state/type.hpp>

#include "sim/physics/pieces.hpp"

namespace gesso {

/// A convex piece of something in a world, where it is now.
struct FoundPiece {
  const Convex& convex;
  const BodyHit& owner;  ///< With no `hit`.
  Vec2 front;            ///< (0, 0) unless it is one-way.
  bool sensor;
  std::uint32_t mask;
};

/// Visits the pieces that `box` may meet as it moves, perhaps more than once. The visitor may lower `horizon`, the part
/// of the move that is still of interest. The order depends on the world's state alone.
void forEachPieceNear(const World& world, const Rect& box, Vec2 move, const QueryFilter& filter, bool withTiles,
                      const double& horizon, detail::Callback<const FoundPiece&> visit);

}  // namespace gesso
