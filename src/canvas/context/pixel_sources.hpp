#pragma once

// Resolving gradients, patterns and images into the pixel sources of a display list.

#include <gesso/canvas/context/canvas.hpp>

#include "canvas/context/paint_data.hpp"
#include "canvas/display_list/display_list.hpp"

namespace gesso {

// Each is accurate near `near`, lives in the list's arena, and is null if it would paint nothing.

/// With a `shadow` colour, the gradient takes that and keeps only its own alpha.
const PixelSource* makeGradientSource(DisplayList& list, const GradientData& gradient, double alpha,
                                      const Color* shadow, const Transform& toTarget, const Box& near);

const PixelSource* makePatternSource(DisplayList& list, const PatternData& pattern, bool smooth,
                                     const Transform& toTarget, const Box& near);

/// Pixels that last as long as a list: a surface's, or those of a layer whose box starts at the origin.
struct Bitmap {
  const Surface* surface = nullptr;
  const Layer* layer = nullptr;

  Box box() const { return surface ? Box{0, 0, surface->width(), surface->height()} : layer->box; }
};

/// `image` must not be empty.
Bitmap hold(DisplayList& list, const Image& image);

/// An image is halved when the squared length of its texels is at most this. The margin keeps a sprite of half size
/// from flickering as it turns.
inline constexpr double halvingScale = 0.25 * (1 + 1e-4);

/// What is left of `part` when an image of this size is halved.
Box halvedPart(Box part, int width, int height);

struct PlacedImage {
  Bitmap bitmap;
  Bounds part;
  Transform toTarget;
  bool smooth;
  bool bleeds = false;  ///< Whether smoothing may read the texels next to `part`, as `drawImage` does.
  ImageSmoothingQuality quality = ImageSmoothingQuality::Low;
};

const PixelSource* makeImageSource(DisplayList& list, const PlacedImage& placed, const Box& near);

/// Shows `pixels` unsmoothed, with their top-left corner at that of `place`, and all that magnified by `scale`.
const PixelSource* makeBlitSource(DisplayList& list, const Plane<const Pixel>& pixels, const Box& place,
                                  double scale = 1);

}  // namespace gesso
