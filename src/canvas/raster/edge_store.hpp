#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "canvas/display_list/command.hpp"

namespace gesso::raster {

/// One line of an outline, from its upper end to its lower end. None is horizontal.
struct Edge {
  float x;  ///< At the top.
  float top;
  float bottom;
  float slope;  ///< dx / dy.
  float bend;   ///< |dy / dx| / 2, or 0 if vertical. Its sign is the line's direction.
};

/// Edges come in groups, with the rows that each group spans, so that a strip can pass over most of a long path.
inline constexpr int edgesPerGroup = 32;
struct EdgeGroup {
  float top;
  float bottom;
};

/// A flattened shape, clipped to its area.
struct Outline {
  std::span<const Edge> edges;
  const EdgeGroup* groups = nullptr;
  Box bounds;
  FillRule rule = FillRule::NonZero;
};

/// Flattens shapes for one thread, and stores their edges.
class EdgeStore {
 public:
  /// Stays valid while the store grows.
  struct Entry {
    const EdgeStore* store = nullptr;
    std::size_t firstEdge = 0;
    std::size_t edgeCount = 0;
    std::size_t firstGroup = 0;
    Box bounds;
    FillRule rule = FillRule::NonZero;

    /// Valid until the store next changes.
    Outline outline() const {
      return {{store->edges_.data() + firstEdge, edgeCount}, store->groups_.data() + firstGroup, bounds, rule};
    }
  };

  Entry add(const PathShape& shape);
  void clear();

 private:
  class Builder;

  std::vector<Edge> edges_;  // Only the first `edgeCount_` are in use.
  std::size_t edgeCount_ = 0;
  std::vector<EdgeGroup> groups_;
  StrokeScratch strokeScratch_;
};

}  // namespace gesso::raster
