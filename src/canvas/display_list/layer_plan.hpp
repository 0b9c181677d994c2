#pragma once

#include <vector>

#include "canvas/display_list/display_list.hpp"

namespace gesso {

/// The layers that some commands need, in an order in which to make them.
class LayerPlan {
 public:
  /// Layers that read only those of earlier levels, and so can be made at the same time.
  struct Level {
    std::vector<const Layer*> layers;
    int lastRead = 0;  ///< Their memory is free for the levels after this one.
  };

  void make(const DisplayList& list, std::span<const Command> commands);
  std::span<const Level> levels() const { return std::span(levels_).first(levelCount_); }

 private:
  std::vector<Level> levels_;
  std::size_t levelCount_ = 0;
  std::vector<int> lastReads_;  // By the index of the layer; 0 if nothing reads it.
};

}  // namespace gesso
