#pragma once

#include <gesso/sim/physics/spatial_hash.hpp>

namespace gesso {

/// A `SpatialHash` that chooses its own cells, and stays quick when thousands of boxes are in one place.
class BroadPhase : public SpatialHash {
 public:
  using SpatialHash::fitCells;

  /// In a crowd of boxes that nearly coincide, each is paired with only some of the others. A cell is to be
  /// `boxesAcross` small boxes wide: 3 suits a gas, and less a pile.
  std::span<const IdPair> thinnedPairs(float boxesAcross) {
    fitCells(boxesAcross);
    thinned_ = findPairs(true);
    return pairs_;
  }
  /// Whether that left any out.
  bool thinned() const { return thinned_; }

 private:
  bool thinned_ = false;
};

}  // namespace gesso
