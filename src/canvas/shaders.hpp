#pragma once

// Resolving gradients, patterns and images into the shaders of a display list.

#include "canvas/paint_data.hpp"
#include "canvas/state.hpp"
#include "list/display_list.hpp"

namespace gesso {

// Each is accurate near `near`, lives in the list's arena, and is null if it would paint nothing.

const Shader* makeGradientShader(DisplayList& list, const GradientData& gradient, double alpha,
                                 const Transform& toTarget, const Box& near);

const Shader* makePatternShader(DisplayList& list, const PatternData& pattern, Smoothing smoothing,
                                const Transform& toTarget, const Box& near);

/// Samples only `texels` of the image.
ImageShader* makeImageShader(DisplayList& list, const Image& image, Box texels, Smoothing smoothing, Transform toTarget,
                             const Box& near);

/// Shows `pixels` unsmoothed, with their top-left corner at that of `place`, and all that magnified by `scale`.
const Shader* makeBlitShader(DisplayList& list, const Plane<const Pixel>& pixels, const Box& place, double scale = 1);

}  // namespace gesso
