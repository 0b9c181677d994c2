#pragma once

#include <gesso/canvas/context/canvas.hpp>

#include "canvas/context/clip_region.hpp"
#include "canvas/context/filters.hpp"
#include "canvas/shader/shader_data.hpp"
#include "canvas/text/text.hpp"

namespace gesso {

constexpr std::uint32_t roundedAlpha(double alpha) { return static_cast<std::uint32_t>(alpha * 2 + 1) / 2; }

/// All that `save` saves.
struct State {
  Transform transform;  ///< As the user sees it.
  Transform toDevice;
  bool invertible = true;

  CompositeOperation operation = CompositeOperation::SourceOver;
  double alpha = 1;
  Paint fill;
  Paint stroke;
  ClipRegion clip;

  double lineWidth = 1;
  double miterLimit = 10;
  LineCap cap = LineCap::Butt;
  LineJoin join = LineJoin::Miter;
  std::size_t dashStart = 0;  ///< The dashes of all the states share one array.
  std::size_t dashCount = 0;
  double dashOffset = 0;

  Color shadowColor{0, 0, 0, 0};
  double shadowBlur = 0;
  Vec2 shadowOffset;
  std::shared_ptr<const Filter> filter;  ///< Null for "none".
  std::shared_ptr<const ShaderCall> shader;

  bool smoothing = true;
  ImageSmoothingQuality smoothingQuality = ImageSmoothingQuality::Low;
  text::Style text;

  /// An alpha from 0 to 255, times the global one.
  std::uint32_t scaledAlpha(double own) const { return roundedAlpha(own * alpha); }
  Pixel resolve(Color color) const { return premultiply(color, scaledAlpha(color.a)); }
  bool castsShadow() const { return shadowColor.a != 0 && (shadowBlur != 0 || shadowOffset != Vec2{}); }
};

/// Whether an operation also clears all that a shape does not cover.
constexpr bool isUnbounded(CompositeOperation operation) {
  using enum CompositeOperation;
  return operation > Lighter && (operation == SourceIn || operation == SourceOut || operation == DestinationIn ||
                                 operation == DestinationAtop || operation == Copy);
}

}  // namespace gesso
