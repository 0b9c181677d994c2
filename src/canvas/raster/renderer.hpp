#pragma once

#include <vector>

#include "canvas/display_list/display_list.hpp"
#include "canvas/raster/band_list.hpp"

namespace gesso::raster {

/// Carries out display lists on the CPU. The pixels do not depend on how many threads it uses.
class Renderer {
 public:
  /// 0 means one thread per core.
  explicit Renderer(int threads);

  /// `target` has padded rows, and contains the bounds of every command.
  void render(const DisplayList& list, const Plane<Pixel>& target);

  /// Sets `mask`, which covers the shape's area, to its coverage.
  void fillMask(const PathShape& shape, const Mask& mask);

  // For a back end that wants only coverage, in this order.

  /// Flattens the list's shapes, and fills the masks of those that are blurred.
  void flattenShapes(const DisplayList& list);
  Outline outline(std::uint32_t shape) const { return outlines_[shape].outline(); }
  void dropShapes();

  /// For calling kernels directly, between renders.
  Scratch& scratch() { return workers_.front().scratch; }

 private:
  struct alignas(64) Worker {
    EdgeStore edges;
    Scratch scratch;
  };

  static void blurShape(const BlurredShape& job, Worker& worker);
  std::int64_t sortIntoBands(const DisplayList& list, const Plane<Pixel>& target);
  int threadsFor(std::int64_t nanoseconds) const;

  std::vector<Worker> workers_;
  std::vector<EdgeStore::Entry> outlines_;
  std::vector<BandList> bands_;
};

}  // namespace gesso::raster
