// Groups of drawing that are blended as one.

#include "canvas/context/canvas_impl.hpp"

namespace gesso {

bool Canvas::Impl::beginLayer(std::shared_ptr<const Filter> filter) {
  if (ignoredLayers > 0 || layers.size() == maxLayerDepth || saved.size() == maxSavedStates) {
    ++ignoredLayers;
    return refuse("beginLayer", "32 layers are open already, or 262,144 states saved; is an endLayer missing?");
  }
  if (list.full()) flush();
  const Box area = dryRun || state.clip.box.empty() ? Box{} : compositor().areaOfLayer(filter.get());
  saved.push_back(state);
  layers.push_back({list.openLayer(), saved.size(), std::move(filter)});
  sizeList();
  // These apply to the layer as a whole.
  state.clip = ClipRegion::of(area);
  state.clip.maskBytes = saved.back().clip.maskBytes;
  state.alpha = 1;
  state.operation = CompositeOperation::SourceOver;
  state.shadowColor = {0, 0, 0, 0};
  state.shadowBlur = 0;
  state.shadowOffset = {};
  state.filter.reset();
  state.shader.reset();
  return true;
}

void Canvas::beginLayer() {
  if (impl_->beginLayer(nullptr)) impl_->note("beginLayer");
}

void Canvas::beginLayer(const LayerOptions& options) {
  const auto filter = options.filter.empty() ? std::nullopt : impl_->parseFilter("beginLayer", options.filter);
  if (impl_->beginLayer(filter.value_or(nullptr))) impl_->note("beginLayer", &options);
}

void Canvas::endLayer() {
  Impl& impl = *impl_;
  if (impl.ignoredLayers > 0) return void(--impl.ignoredLayers);
  if (impl.layers.empty()) return warnOnce("endLayer: ignored, as no layer has begun");
  const OpenLayer layer = std::move(impl.layers.back());
  if (impl.saved.size() > layer.savedDepth) warnOnce("endLayer: a save in the layer has no restore");
  while (impl.saved.size() > layer.savedDepth) restore();
  impl.note("endLayer");
  impl.layers.pop_back();
  impl.state = std::move(impl.saved.back());
  impl.saved.pop_back();
  impl.sizeList();
  if (const Layer* content = impl.list.closeLayer(layer.firstCommand); !impl.dryRun && !impl.state.clip.box.empty())
    impl.compositor().drawLayer(content, layer.filter.get());
}

}  // namespace gesso
