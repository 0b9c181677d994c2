#pragma once

// Resolving gradients, patterns and images into the shaders of a display list.

#include "canvas/paint_data.hpp"
#include "canvas/state.hpp"
#include "list/display_list.hpp"

namespace gesso {

// Each is accurate near `near`, lives in the list's arena, and is null if it would paint nothing.

/// With a `shadow` colour, the gradient takes that and keeps only its own alpha.
const Shader* makeGradientShader(DisplayList& list, const GradientData& gradient, double alpha, const Color* shadow,
                                 const Transform& toTarget, const Box& near);

const Shader* makePatternShader(DisplayList& list, const PatternData& pattern, bool smooth, const Transform& toTarget,
                                const Box& near);

struct PlacedImage {
  const Image& image;
  Bounds part;
  Transform toTarget;
  bool smooth;
  bool bleeds = false;  ///< Whether smoothing may read the texels next to `part`, as `drawImage` does.
};

const Shader* makeImageShader(DisplayList& list, const PlacedImage& placed, const Box& near);

/// Shows `pixels` unsmoothed, with their top-left corner at that of `place`, and all that magnified by `scale`.
const Shader* makeBlitShader(DisplayList& list, const Plane<const Pixel>& pixels, const Box& place, double scale = 1);

}  // namespace gesso
