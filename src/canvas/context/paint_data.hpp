#pragma once

#include <gesso/canvas/context/paint.hpp>

#include <vector>

namespace gesso {

inline constexpr std::size_t maxGradientStops = 65536;

struct ColorStop {
  double offset = 0;
  Color color;
};

using detail::GradientData;

struct detail::GradientData {
  enum class Kind { Linear, Radial, Conic };

  Kind kind = Kind::Linear;
  Vec2 from{};  ///< The centre of a conic gradient.
  Vec2 to{};
  double fromRadius = 0;
  double toRadius = 0;
  double startAngle = 0;
  std::vector<ColorStop> stops{};  ///< By offset, and among equals in the order they were added.
};

using detail::PatternData;

struct detail::PatternData {
  Image image;
  Repetition repetition = Repetition::Repeat;
  Transform transform{};
};

/// The engine's way into gradients and patterns, which must be valid.
struct PaintAccess {
  static const GradientData& data(const CanvasGradient& gradient) { return *gradient.data_; }
  static const PatternData& data(const CanvasPattern& pattern) { return *pattern.data_; }
  static CanvasGradient make(const GradientData& data);
  static CanvasPattern make(PatternData data);
};

}  // namespace gesso
