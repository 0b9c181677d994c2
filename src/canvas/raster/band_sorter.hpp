#pragma once

#include <vector>

#include "canvas/raster/band_list.hpp"

namespace gesso::raster {

/// Cuts targets into bands, and lists what each band must draw.
class BandSorter {
 public:
  std::span<const BandList> bands() const { return std::span(bands_).first(count_); }
  /// A rough cost of drawing them all, in nanoseconds.
  std::int64_t work() const { return work_; }

  void clear() { count_ = work_ = 0; }
  /// `outlines` has one for each of the list's shapes. A `dirty` target stands for a transparent one.
  void add(const DisplayList& list, std::span<const EdgeStore::Entry> outlines, std::span<const Command> commands,
           const PlacedPixels& target, bool dirty);

 private:
  std::vector<BandList> bands_;
  std::size_t count_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace gesso::raster
