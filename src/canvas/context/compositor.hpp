#pragma once

#include "canvas/context/painter.hpp"
#include "canvas/raster/renderer.hpp"

namespace gesso {

/// Refers to a function that draws one thing with whatever painter it is given. It may be called several times.
class Drawing {
 public:
  template <typename Draw>
  explicit Drawing(const Draw& draw)
      : context_(&draw),
        call_([](const void* context, Painter& painter) { (*static_cast<const Draw*>(context))(painter); }) {}

  void operator()(Painter& painter) const { call_(context_, painter); }

 private:
  const void* context_;
  void (*call_)(const void*, Painter&);
};

/// Pixels drawn on their own, and where they belong, in device pixels.
struct Layer {
  Plane<Pixel> pixels;
  Box box;
};

/// The steps of the standard's drawing model that a painter cannot take alone: filters, shadows, and the operations
/// that reach beyond the shape. Layers are rendered at once, into memory of the main list, which then draws them.
class Compositor {
 public:
  /// `layerList` is empty before and after. `deviceScale` is in device pixels per canvas pixel.
  Compositor(DisplayList& list, DisplayList& layerList, raster::Renderer& renderer, const State& state,
             double deviceScale)
      : list_(list), layerList_(layerList), renderer_(renderer), state_(state), deviceScale_(deviceScale) {}

  static bool needed(const State& state) { return state.filter || state.castsShadow() || isUnbounded(state.operation); }

  /// `plainShape` promises that the drawing is shapes in a colour or a gradient, whose shadow needs no layer.
  void draw(const Drawing& drawing, bool plainShape);

 private:
  void drawShadow(const Drawing& drawing, bool plainShape);
  Layer render(const Drawing& drawing, Vec2 shift, const Box& wanted, int margin);
  Layer renderFiltered(const Drawing& drawing, Vec2 shift, const Box& wanted);
  void applyFilter(const css::FilterFunction& function, const Layer& layer);
  Mask blurredAlpha(DisplayList& list, const Layer& layer, const BlurKernel& kernel);
  void composite(const Layer& layer);

  DisplayList& list_;
  DisplayList& layerList_;
  raster::Renderer& renderer_;
  const State& state_;
  double deviceScale_;
};

}  // namespace gesso
