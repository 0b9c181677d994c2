#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "canvas/display_list/command.hpp"

namespace gesso::raster {

inline constexpr int edgesPerGroup = maxLanes;
/// What a winding of 1 adds up to.
inline constexpr float fullCoverage = 255;

/// Lines of an outline, each from its upper end to its lower end. One with no height is no line.
struct alignas(64) EdgeGroup {
  std::array<float, edgesPerGroup> x;  ///< At the top.
  std::array<float, edgesPerGroup> top;
  std::array<float, edgesPerGroup> bottom;
  std::array<float, edgesPerGroup> slope;  ///< dx / dy.
  std::array<float, edgesPerGroup>
      bend;  ///< `fullCoverage` |dy / dx| / 2, or 0 if vertical. Its sign is the line's direction.
};

/// The rows that a group spans, so that a strip can pass over most of a long path.
struct GroupSpan {
  float top;
  float bottom;
};

/// Finishes groups that hold plain lines, from (`x`, `top`) to (`slope`, `bottom`). Returns the bounds of them all.
Edges finishGroups(std::span<EdgeGroup> groups, GroupSpan* spans);

/// A flattened shape, clipped to its area.
struct Outline {
  std::span<const EdgeGroup> groups;
  const GroupSpan* spans = nullptr;
  Box bounds;
  FillRule rule = FillRule::NonZero;
};

/// Flattens shapes for one thread, and stores their edges.
class EdgeStore {
 public:
  /// Stays valid while the store grows.
  struct Entry {
    const EdgeStore* store = nullptr;
    std::size_t firstGroup = 0;
    std::size_t groupCount = 0;
    Box bounds;
    FillRule rule = FillRule::NonZero;

    /// Valid until the store next changes.
    Outline outline() const {
      return {{store->groups_.data() + firstGroup, groupCount}, store->spans_.data() + firstGroup, bounds, rule};
    }
  };

  Entry add(const PathShape& shape);
  void clear();

 private:
  class Builder;

  std::vector<EdgeGroup> groups_;  // Of both, only the first `groupCount_` are in use.
  std::vector<GroupSpan> spans_;
  std::size_t groupCount_ = 0;
  StrokeScratch strokeScratch_;
};

}  // namespace gesso::raster
