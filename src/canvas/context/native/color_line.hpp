#pragma once

#include <gesso/canvas/context/canvas.hpp>

#include <vector>

namespace gesso {

/// The colours of a gradient in a font's COLR table. Unlike a canvas's, its stops lie anywhere and may repeat.
struct ColorLine {
  enum class Extend { Pad, Repeat, Reflect };
  struct Stop {
    double offset = 0;
    Color color{};
  };

  std::vector<Stop> stops;  ///< In order; at least one.
  Extend extend = Extend::Pad;

  /// The offsets between which colours change, as far as `reach` either side of 0.
  std::pair<double, double> extent(double reach) const;
  /// `gradient`, with the colours from offset `from` to `to` as its whole range.
  CanvasGradient spread(CanvasGradient gradient, double from, double to) const;
};

}  // namespace gesso
