#include "canvas/display_list/layer_plan.hpp"

namespace gesso {

void LayerPlan::make(const DisplayList& list, std::span<const Command> commands) {
  for (Level& level : std::span(levels_).first(std::exchange(levelCount_, 0))) {
    level.layers.clear();
    level.lastRead = 0;
  }
  const std::span<const Layer* const> layers = list.layers();
  if (layers.empty()) return;
  lastReads_.assign(layers.size(), 0);
  const auto noteRead = [&](const Layer* layer, int level) {
    if (layer) lastReads_[layer->index] = std::max(lastReads_[layer->index], level);
  };
  for (const Command& command : commands) noteRead(layerReadBy(command), std::numeric_limits<int>::max());

  // A layer comes after all that it reads.
  for (std::size_t index = layers.size(); index-- > 0;) {
    if (lastReads_[index] == 0) continue;
    const Layer& layer = *layers[index];
    noteRead(layer.input, layer.level);
    for (const Command& command : layer.commands) noteRead(layerReadBy(command), layer.level);
    levelCount_ = std::max<std::size_t>(levelCount_, layer.level + 1);
    if (levels_.size() < levelCount_) levels_.resize(levelCount_);
    Level& level = levels_[layer.level];
    level.layers.push_back(&layer);
    level.lastRead = std::max(level.lastRead, lastReads_[index]);
  }
}

}  // namespace gesso
