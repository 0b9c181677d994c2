#pragma once

#include "canvas/path/outline.hpp"
#include "canvas/svg_export/definitions.hpp"

namespace gesso::svg_export {

/// What one call draws, in device pixels, before its clip, filter, shadow and blending.
struct Mark {
  std::string markup{};
  Bounds bounds{};
};

/// Turns shapes, text and images into elements.
class MarkMaker {
 public:
  /// Nothing is made of what lies outside `area`. Unless it `writes`, a mark has only its bounds.
  MarkMaker(Definitions& definitions, const State& state, const Box& area, double alpha, bool writes)
      : definitions_(definitions),
        state_(state),
        toDevice_(state.toDevice),
        area_(area),
        alpha_(alpha),
        writes_(writes) {}

  // Paths are in device pixels.
  Mark fill(PathView path, FillRule rule);
  Mark stroke(PathView path, const StrokeStyle& pen);
  /// Strokes it if there is a `pen`.
  Mark text(std::string_view utf8, Vec2 at, double maxWidth, const StrokeStyle* pen);
  Mark image(const Image& image, const Rect& source, const Rect& destination);

 private:
  bool wantsMarkup(const Bounds& bounds) const { return writes_ && !pixelsTouched(bounds, area_).empty(); }
  std::string paintAttributes(std::string_view name, const Paint& paint, const Bounds& bounds,
                              const Transform& toShape);
  Mark placedImage(const Image& image, const Bounds& part, const Transform& toDevice, double alpha, bool smooth);

  Definitions& definitions_;
  const State& state_;
  Transform toDevice_;
  Box area_;
  double alpha_;
  bool writes_;
};

/// Adds `more` on top.
void append(Mark& mark, const Mark& more);

}  // namespace gesso::svg_export
