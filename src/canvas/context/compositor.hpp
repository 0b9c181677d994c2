#pragma once

#include "canvas/context/painter.hpp"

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

/// What a drawing is known to be.
enum class Content {
  Shapes,        ///< In a colour, or an opaque gradient. On the CPU their shadow needs no layer.
  FadingShapes,  ///< In any other gradient. As in Chromium, its alpha fades their shadow after the blur.
  Image,         ///< It has itself seen to a filter's `recolor`.
  Other,
};

/// The steps of the standard's drawing model that a painter cannot take alone: filters, shaders, shadows, and the
/// operations that reach beyond the shape. Each becomes layers of the list, which are no larger than what they hold.
class Compositor {
 public:
  struct Setting {
    Box canvas;
    double scale;                                     ///< Device pixels per canvas pixel.
    bool onDevice;                                    ///< Whether blurs are to be left to one.
    const std::shared_ptr<const ShaderCall>* shader;  ///< The state's, or null if it has none that can run.
    MakeShadow makeShadow;
  };

  Compositor(DisplayList& list, const State& state, const Setting& setting)
      : list_(list), state_(state), setting_(setting) {}

  static bool needed(const State& state) {
    return state.filter || state.shader || state.castsShadow() || isUnbounded(state.operation);
  }

  void draw(const Drawing& drawing, Content content);

  /// All the pixels of a layer that can come to show. It may have a filter of its `own`, which comes before the
  /// state's.
  Box areaOfLayer(const Filter* own) const;
  /// `content` is null if the layer is empty.
  void drawLayer(const Layer* content, const Filter* own);

 private:
  bool castsShadow() const { return state_.castsShadow() && state_.operation != CompositeOperation::Copy; }
  double shadowSigma() const { return state_.shadowBlur / 2 * setting_.scale; }
  Box shadowArea() const { return state_.clip.box.inflated(reachOfBlur(shadowSigma())); }
  Box areaOfResult() const;
  Box areaBeforeEffects(const Box& wanted, int shaderMargin) const;
  Box withinLimits(const Box& area) const;

  void drawShadow(const Drawing& drawing, Content content);
  const Layer* record(const Drawing& drawing, Vec2 shift, const Box& area);
  LayerView recordWithEffects(const Drawing& drawing, Content content, Vec2 shift, const Box& wanted);
  LayerView applyEffects(LayerView view, bool recolored, Vec2 shift, const Box& wanted, int shaderMargin);
  void composite(LayerView view, Vec2 offset = {});

  DisplayList& list_;
  const State& state_;
  Setting setting_;
};

}  // namespace gesso
