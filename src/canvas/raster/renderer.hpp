#pragma once

#include <vector>

#include "canvas/display_list/layer_plan.hpp"
#include "canvas/raster/band_sorter.hpp"
#include "canvas/raster/stamps.hpp"

namespace gesso::raster {

/// Carries out display lists on the CPU. The pixels do not depend on how many threads it uses.
class Renderer {
 public:
  /// 0 means one thread per core.
  explicit Renderer(int threads);

  // For each list, in this order. A back end that wants only coverage leaves out `draw`.

  /// Flattens the list's shapes, and fills the masks that are blurred.
  void prepare(const DisplayList& list);
  Outline outline(std::uint32_t shape) const { return outlines_[shape].outline(); }
  /// `commands` are the list's, and their bounds lie within the target's box. A layer's shader is left out.
  void draw(const DisplayList& list, std::span<const Command> commands, const PlacedPixels& target);
  void finish();

  /// Sets `mask`, which covers the shape's area, to its coverage. Not while a list is prepared.
  void fillMask(const PathShape& shape, const Mask& mask);

  /// For calling kernels directly.
  Scratch& scratch() { return workers_.front().scratch; }

 private:
  struct alignas(64) Worker {
    EdgeStore edges;
    Scratch scratch;
    BandSorter sorter;
    Arena pixels;
  };
  /// Holds the layers of one level.
  struct Page {
    Arena pixels;
    int lastRead = -1;
    std::size_t needed = 0;
  };
  /// Some rows of a layer that comes from another.
  struct PassBand {
    const Layer* layer;
    PlacedPixels rows;
  };

  static void blurShape(const BlurredShape& job, Worker& worker);
  void blurLayer(const DisplayList& list, const BlurredLayer& job, Worker& worker) const;
  void placeLayers(const DisplayList& list);
  void drawLevel(const DisplayList& list, const LayerPlan::Level& level);
  void drawBands(const DisplayList& list, std::int64_t work);
  int threadsFor(std::int64_t nanoseconds) const;

  std::vector<Worker> workers_;
  std::vector<EdgeStore::Entry> outlines_;
  StampMaker stamps_;
  BandSorter sorter_;
  LayerPlan plan_;
  std::vector<Page> pages_;
  std::vector<std::size_t> pageOfLevel_;
  std::vector<PlacedPixels> layerPixels_;  // By the index of the layer.
  std::vector<PassBand> passBands_;
};

}  // namespace gesso::raster
