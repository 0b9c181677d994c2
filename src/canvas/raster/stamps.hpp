#pragma once

#include <vector>

#include "canvas/raster/kernels.hpp"

namespace gesso::raster {

/// Makes a stamp of each cell that a list draws often, smoothed, and either turned or at its own size.
class StampMaker {
 public:
  void make(const DisplayList& list);
  /// One for each of the list's cells, or none at all.
  std::span<const Stamp> stamps() const { return stamps_; }

 private:
  Stamp stampOf(const SpriteCell& cell);

  std::vector<std::uint32_t> uses_;
  std::vector<Stamp> stamps_;
  Arena memory_;
};

}  // namespace gesso::raster
