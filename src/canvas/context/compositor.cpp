#include "canvas/context/compositor.hpp"

namespace gesso {
namespace {

/// How far beyond the canvas a shader is given a single drawing, so that a sprite keeps its `uv` as it leaves.
constexpr int drawingMargin = 256;

}  // namespace

Box Compositor::withinLimits(const Box& area) const {
  return intersect(area, setting_.canvas.inflated(maxFilterReach));
}

/// What must be drawn for the state's filter and shader to make `wanted`.
Box Compositor::areaBeforeEffects(const Box& wanted, int shaderMargin) const {
  int reach =
      state_.filter ? reachOf(state_.filter->functions, Transform::scaling({setting_.scale, setting_.scale})) : 0;
  if (setting_.shader) reach += shaderMargin + ceilToInt((*setting_.shader)->reach * setting_.scale);
  return withinLimits(wanted.inflated(reach));
}

void Compositor::draw(const Drawing& drawing, Content content) {
  if (castsShadow()) drawShadow(drawing, content);
  if (state_.filter || setting_.shader || isUnbounded(state_.operation))
    return composite(recordWithEffects(drawing, content, {}, state_.clip.box));
  Painter painter(list_, state_, state_.clip, state_.operation);
  drawing(painter);
}

void Compositor::drawShadow(const Drawing& drawing, Content content) {
  const ShadowStyle style{state_.shadowColor, BlurKernel::forSigma(shadowSigma())};
  const Vec2 offset = state_.shadowOffset * setting_.scale;
  const bool plain = !state_.filter && !setting_.shader && !isUnbounded(state_.operation);
  const bool deviceBlurs = setting_.onDevice && style.kernel.radius > 0;
  if (plain && (content == Content::FadingShapes || (content == Content::Shapes && !deviceBlurs))) {
    Painter painter(list_, state_, state_.clip, state_.operation, offset, &style);
    return drawing(painter);
  }
  const LayerView caster = recordWithEffects(drawing, content, offset, shadowArea());
  if (plain && !setting_.onDevice && caster.layer && caster.layer->level == 0) {
    // The CPU blurs one byte a pixel sooner than four.
    const Box place = caster.layer->box.inflated(style.kernel.radius);
    const Mask mask = list_.allocateMask(place.width(), place.height());
    list_.addBlurredLayer({caster.layer, style.kernel, mask});
    Painter painter(list_, state_, state_.clip, state_.operation);
    return painter.fillMask(mask, place.left, place.top, painter.resolve(style.color));
  }
  composite(setting_.makeShadow(list_, caster, shadowSigma(), style.color, state_.clip.box));
}

/// The global alpha is left for `composite`, as the standard applies it after the filter.
const Layer* Compositor::record(const Drawing& drawing, Vec2 shift, const Box& area) {
  const std::size_t first = list_.openLayer();
  const ClipRegion clip = ClipRegion::of(area);
  Painter painter(list_, state_, clip, CompositeOperation::SourceOver, shift);
  painter.ignoreGlobalAlpha();
  drawing(painter);
  return list_.closeLayer(first);
}

LayerView Compositor::recordWithEffects(const Drawing& drawing, Content content, Vec2 shift, const Box& wanted) {
  const Layer* layer = record(drawing, shift, areaBeforeEffects(wanted, drawingMargin));
  return applyEffects({layer}, content == Content::Image, shift, wanted, drawingMargin);
}

LayerView Compositor::applyEffects(LayerView view, bool recolored, Vec2 shift, const Box& wanted, int shaderMargin) {
  const int reach = setting_.shader ? ceilToInt((*setting_.shader)->reach * setting_.scale) : 0;
  const Box area = withinLimits(setting_.shader ? wanted.inflated(reach + shaderMargin) : wanted);
  if (const Filter* filter = state_.filter.get()) {
    const std::span functions = std::span(filter->functions).subspan(recolored && filter->recolor ? 1 : 0);
    view = filter->apply(list_, view, functions,
                         {Transform::scaling({setting_.scale, setting_.scale}), state_.smoothing}, area);
  }
  if (!setting_.shader || !view.layer) return view;

  const Layer* picture = flattened(list_, view, intersect(view.box().inflated(reach), area));
  const Box box = picture ? intersect(picture->box, wanted) : Box{};
  if (box.empty()) return {};
  list_.keepAlive(*setting_.shader, sizeof(ShaderCall));
  const Transform toUser = (Transform::translation(shift) * state_.toDevice).inverse().value_or(Transform{});
  const ShaderPass* pass = list_.arena().make(ShaderPass{setting_.shader->get(), toUser, setting_.scale});
  return {list_.addLayer({.box = box, .input = picture, .shader = pass})};
}

/// The part of a finished layer that shows, by itself or in its shadow.
Box Compositor::areaOfResult() const {
  if (!castsShadow()) return state_.clip.box;
  const Bounds caster = Bounds::of(shadowArea()).moved(-state_.shadowOffset * setting_.scale);
  return unite(state_.clip.box, pixelsTouched(caster, setting_.canvas.inflated(maxFilterReach)));
}

Box Compositor::areaOfLayer(const Filter* own) const {
  return withinLimits(
      areaBeforeEffects(areaOfResult(), 0).inflated(own ? reachOf(own->functions, state_.toDevice) : 0));
}

void Compositor::drawLayer(const Layer* content, const Filter* own) {
  const Box wanted = areaOfResult();
  LayerView view{content};
  if (own)
    view = own->apply(list_, view, own->functions, {state_.toDevice, state_.smoothing}, areaBeforeEffects(wanted, 0));
  view = applyEffects(view, false, {}, wanted, 0);
  if (castsShadow()) {
    composite(setting_.makeShadow(list_, view, shadowSigma(), state_.shadowColor, wanted),
              state_.shadowOffset * setting_.scale);
  }
  composite(view);
}

void Compositor::composite(LayerView view, Vec2 offset) {
  const Box all = state_.clip.box;
  const Box box = view.layer ? pixelsTouched(Bounds::of(view.box()).moved(offset), all) : Box{};
  if (!box.empty()) {
    Painter painter(list_, state_, state_.clip, state_.operation);
    painter.fillBlock(box, {painter.resolve(Color(255, 255, 255)).color, makeLayerSource(list_, view, offset, box)});
  }
  if (!isUnbounded(state_.operation)) return;
  Painter eraser(list_, state_, state_.clip, CompositeOperation::Copy);
  if (box.empty()) return eraser.fillBlock(all, {});
  eraser.fillBlock({all.left, all.top, all.right, box.top}, {});
  eraser.fillBlock({all.left, box.top, box.left, box.bottom}, {});
  eraser.fillBlock({box.right, box.top, all.right, box.bottom}, {});
  eraser.fillBlock({all.left, box.bottom, all.right, all.bottom}, {});
}

}  // namespace gesso
