#pragma once

// Making layers out of others.

#include "canvas/display_list/display_list.hpp"

namespace gesso {

/// A layer as it is to be shown. A wide blur is made small, and enlarged about the origin only as it is painted.
struct LayerView {
  const Layer* layer = nullptr;  ///< Null for no pixels.
  int scale = 1;

  Box box() const {
    const Box& own = layer->box;
    return {own.left * scale, own.top * scale, own.right * scale, own.bottom * scale};
  }
};

/// Shows `view`, moved by `offset`. It is accurate near `near`.
const PixelSource* makeLayerSource(DisplayList& list, LayerView view, Vec2 offset, const Box& near);

/// Adds a command that paints what lies in `area` of the view, once it is moved.
void paintLayer(DisplayList& list, LayerView view, const Box& area,
                CompositeOperation operation = CompositeOperation::SourceOver, Pixel tint = opaqueWhite,
                Vec2 offset = {});

/// The view at its full size, in a layer of exactly this box. Null if that is empty.
const Layer* flattened(DisplayList& list, LayerView view, const Box& box);

}  // namespace gesso
