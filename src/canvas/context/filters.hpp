#pragma once

// Filters and shadows, as chains of layers.

#include <string>

#include "canvas/context/layer_view.hpp"
#include "canvas/context/pixel_sources.hpp"
#include "sim/css/filter.hpp"

namespace gesso {

/// How far, in device pixels, a chain of filters may carry a pixel. What would travel further is lost.
inline constexpr int maxFilterReach = 1024;

using FilterFunctions = std::span<const css::FilterFunction>;

struct FilterSetting {
  Transform lengths;  ///< From those of the filter to device pixels.
  bool smooth;
};

/// Its functions are reached through pointers, so that a program which sets no filter links none.
struct Filter {
  Filter(std::string_view text, std::vector<css::FilterFunction> parsed);

  std::string css;
  std::vector<css::FilterFunction> functions;
  /// The result is right within `wanted`, if the view is within `reachOf` that.
  LayerView (*apply)(DisplayList& list, LayerView view, FilterFunctions functions, const FilterSetting& setting,
                     const Box& wanted);
  /// Null unless the first function is a palette. This applies it to an image's own pixels, before smoothing mixes
  /// them.
  PlacedImage (*recolor)(DisplayList& list, const Filter& filter, const PlacedImage& placed) = nullptr;
};

/// The view's alpha, blurred, in `color`.
LayerView makeShadow(DisplayList& list, LayerView view, double sigma, Color color, const Box& wanted);
using MakeShadow = decltype(&makeShadow);

int reachOfBlur(double sigma);

/// In device pixels.
int reachOf(FilterFunctions functions, const Transform& lengths);

}  // namespace gesso
