#include "canvas/context/layer_view.hpp"

namespace gesso {

const PixelSource* makeLayerSource(DisplayList& list, LayerView view, Vec2 offset, const Box& near) {
  const Box& box = view.layer->box;
  const Vec2 first = (Vec2{near.left + 0.5, near.top + 0.5} - offset) / view.scale;
  const float step = 1 / static_cast<float>(view.scale);
  const PixelSource mapping{step,
                            0,
                            0,
                            step,
                            static_cast<float>(first.x - box.left),
                            static_cast<float>(first.y - box.top),
                            near.left,
                            near.top,
                            PixelSource::Kind::Image,
                            false};
  const bool between = offset != Vec2{std::floor(offset.x), std::floor(offset.y)};
  // A blur has faded out by its edges already.
  const Tiling tiling = between && view.scale == 1 ? Tiling::Transparent : Tiling::Clamp;
  const Sampling sampling = between || view.scale > 1 ? Sampling::Linear : Sampling::Nearest;
  ImageSource* source = list.arena().make(ImageSource{
      mapping, {nullptr, 0, box.width(), box.height()}, sampling, tiling, tiling, 0, 0, nullptr, view.layer});
  list.noteLayerSource(source);
  return source;
}

void paintLayer(DisplayList& list, LayerView view, const Box& area, CompositeOperation operation, Pixel tint,
                Vec2 offset) {
  const Box box = view.layer ? pixelsTouched(Bounds::of(view.box()).moved(offset), area) : Box{};
  if (box.empty()) return;
  const PixelSource* source = makeLayerSource(list, view, offset, box);
  list.addCommand() = {box, Command::Kind::Block, operation, tint, source, nullptr, {}};
}

const Layer* flattened(DisplayList& list, LayerView view, const Box& box) {
  if (view.layer && view.scale == 1 && view.layer->box == box) return view.layer;
  const std::size_t first = list.openLayer();
  paintLayer(list, view, box, CompositeOperation::Copy);
  return list.closeLayer(first, box);
}

}  // namespace gesso
