#pragma once

#include "app/gpu/encoder.hpp"
#include "app/gpu/shaders.hpp"
#include "canvas/display_list/layer_plan.hpp"

namespace gesso::gpu {

/// Makes the layers of a list. Those of one level are packed into a page, and drawn together: a thousand shadows take
/// no more draw calls than one.
class LayerRenderer {
 public:
  LayerRenderer(Driver& driver, TargetPool& pool, Encoder& encoder, const std::unique_ptr<Shaders>& shaders)
      : driver_(driver), pool_(pool), encoder_(encoder), shaders_(shaders) {}

  /// Makes those that `commands` need, and tells the encoder where they are.
  void render(const DisplayList& list, std::span<const Command> commands);
  /// For when the commands have been sent.
  void finish() { pages_.clear(); }

 private:
  struct Page {
    std::shared_ptr<Target> target;
    int lastRead;
  };

  std::size_t pack(std::span<const Layer* const> layers, Box& used);
  void drawPage(std::span<const Layer* const> layers, Target& page);
  int pageSide(int least) const;

  Driver& driver_;
  TargetPool& pool_;
  Encoder& encoder_;
  const std::unique_ptr<Shaders>& shaders_;  // Null until one has been compiled.
  LayerPlan plan_;
  std::vector<Page> pages_;
  std::vector<LayerPlace> places_;  // By the index of the layer.
};

}  // namespace gesso::gpu
