#pragma once

#include "canvas/context/pixel_sources.hpp"
#include "canvas/context/state.hpp"
#include "canvas/display_list/display_list.hpp"
#include "canvas/path/analysis.hpp"
#include "sim/core/hints.hpp"

namespace gesso {

/// A resolved paint: a colour, or a pixel source and what to multiply it by.
struct Source {
  Pixel color = 0;
  const PixelSource* pixelSource = nullptr;
};

/// A path, and whether the current transform has yet to be applied: a `Path2D` is in user space, while the current
/// path was transformed as it was built.
struct PlacedPath {
  PathView view;
  bool inUserSpace = false;
};

/// Makes a painter draw the shadow of what it is given, which must be shapes in a colour or a gradient.
struct ShadowStyle {
  Color color;
  BlurKernel kernel;
};

/// Turns shapes into the cheapest commands that draw them. It knows nothing of filters or layers: those are made by
/// drawing the same thing with another painter.
class Painter {
 public:
  /// The list's pixels are device pixels moved by `shift`.
  Painter(DisplayList& list, const State& state, const ClipRegion& clip, CompositeOperation operation, Vec2 shift = {},
          const ShadowStyle* shadow = nullptr)
      : list_(list),
        state_(state),
        clip_(clip),
        operation_(operation),
        shift_(shift),
        shadow_(shadow),
        alpha_(state.alpha) {}

  void ignoreGlobalAlpha() { alpha_ = 1; }

  DisplayList& list() const { return list_; }
  const ClipRegion& clip() const { return clip_; }
  Vec2 shift() const { return shift_; }
  /// From user space to the list's pixels.
  Transform toTarget() const {
    Transform t = state_.toDevice;
    t.e += shift_.x;
    t.f += shift_.y;
    return t;
  }

  Source resolve(Color color) const {
    if (shadow_) [[unlikely]]
      return {premultiply(shadow_->color, scaledAlpha(color.a * shadow_->color.a / 255.0))};
    return {premultiply(color, scaledAlpha(color.a))};
  }
  Source resolve(const Paint& paint) const {
    const Color* color = std::get_if<Color>(&paint);
    return color ? resolve(*color) : resolveSource(paint);
  }

  void fillPath(const PlacedPath& path, FillRule rule, Source source);
  void strokePath(const PlacedPath& path, StrokeStyle style, Source source);
  /// With `snap`, an upright rectangle has its edges moved to the nearest pixel boundaries.
  void fillRect(const Rect& rect, const Transform& toTarget, Source source, bool snap = false);
  /// Faint fills of much of the canvas are how trails fade. This draws one so that repeating it reaches its very
  /// colour. Returns false, having drawn nothing, for any other.
  bool tryWash(const Rect& rect, Color color) { return mayWash(rect) && wash(rect, color); }
  bool mayWash(const Rect& rect) const {
    const double area = std::abs(rect.width * rect.height * state_.toDevice.a * state_.toDevice.d);
    return 16 * area >= std::max(16.0 * 1024, static_cast<double>(clip_.box.area()));
  }
  /// `tint` is resolved, so it has the global alpha.
  void drawImage(const PlacedImage& placed, Pixel tint);

  // In the list's pixels.

  /// A ring if `hole` is above 0. Returns false, having drawn nothing, if it has to be drawn as a path.
  bool tryCircle(const WholeCircle& circle, double hole, Source source);
  void fillBlock(const Box& box, Source source) { add(Command::Kind::Block, intersect(box, clip_.box), source); }
  void fillEdges(const Bounds& bounds, Source source) {
    const Bounds visible = intersect(bounds, Bounds::of(clip_.box));
    if (visible.empty()) return;
    // Rounding to floats first also forgives the last bit of a transform that was meant to land on whole pixels.
    const Edges edges = toEdges(visible);
    const Box box{biasedFloor(edges.left), biasedFloor(edges.top), -biasedFloor(-edges.right),
                  -biasedFloor(-edges.bottom)};
    const bool whole = Bounds::of(box) == Bounds{edges.left, edges.top, edges.right, edges.bottom};
    if (Command* command = add(whole ? Command::Kind::Block : Command::Kind::Rect, box, source)) command->edges = edges;
  }
  void fillMask(const Mask& mask, int left, int top, Source source) {
    const Box box = intersect({left, top, left + mask.width, top + mask.height}, clip_.box);
    if (Command* command = add(Command::Kind::Mask, box, source))
      command->mask = {mask.at(box.left - left, box.top - top), mask.stride};
  }

 private:
  static Edges toEdges(const Bounds& b) {
    return {static_cast<float>(b.left), static_cast<float>(b.top), static_cast<float>(b.right),
            static_cast<float>(b.bottom)};
  }
  std::uint32_t scaledAlpha(double alpha) const { return roundedAlpha(alpha * alpha_); }
  Source resolveSource(const Paint& paint) const;
  bool blurs() const { return shadow_ && shadow_->kernel.radius > 0; }

  /// `bounds` must lie within the clip's box. Null if there is nothing to draw.
  Command* add(Command::Kind kind, const Box& bounds, Source source) {
    if (bounds.empty() || (source.color == 0 && operation_ <= CompositeOperation::Lighter)) return nullptr;
    const StoredClip* clip = clip_.passes(bounds) ? nullptr : storeClip();
    Command& command = list_.addCommand();
    command.bounds = bounds;
    command.kind = kind;
    command.operation = operation_;
    command.color = source.color;
    command.pixelSource = source.pixelSource;
    command.clip = clip;
    return &command;
  }
  GESSO_NEVER_INLINE const StoredClip* storeClip();

  PathView store(PathView path, const Transform& transform);
  Transform placementOf(const PlacedPath& path) const {
    return path.inUserSpace ? toTarget() : Transform::translation(shift_);
  }
  bool tryStrokeShortcut(PathView path, const StrokeStyle& style, Source source);
  bool wash(const Rect& rect, Color color);
  bool tryQuad(Vec2 center, Vec2 side, Vec2 otherSide, Source source);
  void fillQuad(const Rect& rect, const Transform& toTarget, Source source);
  void addShape(PathShape shape, bool stored, Source source);

  DisplayList& list_;
  const State& state_;
  const ClipRegion& clip_;
  CompositeOperation operation_;
  Vec2 shift_;
  const ShadowStyle* shadow_;
  double alpha_;
  const StoredClip* storedClip_ = nullptr;
};

}  // namespace gesso
