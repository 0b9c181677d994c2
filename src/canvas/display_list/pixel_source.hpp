#pragma once

// Paints that vary from pixel to pixel, resolved to what a kernel needs.

#include <cstdint>

#include "canvas/image/surface.hpp"
#include "canvas/path/bounds.hpp"

namespace gesso {

struct Layer;

struct PixelSource {
  enum class Kind : std::uint8_t { Linear, Radial, Cone, Conic, Image };

  /// Pixel (x, y) is shaded at (a dx + c dy + e, b dx + d dy + f), where dx = x - originX and dy = y - originY.
  /// Counting from a pixel nearby keeps floats accurate however far the scene has scrolled.
  float a, b, c, d, e, f;
  int originX, originY;
  Kind kind;
  bool opaque;  ///< Promises that every pixel is.

  bool upright() const { return b == 0 && c == 0; }
};

/// A gradient's colours as segments along t. Each array has `count` entries, and may be read a vector past its end.
struct Ramp {
  const float* starts;              ///< Ascending. A segment holds from its start to the next one.
  const float* slopes;              ///< One over the distance across which the colour changes.
  const std::uint32_t* fromColors;  ///< Straight alpha, as browsers interpolate.
  const std::uint32_t* toColors;
  int count;
  bool opaque;
};

/// Linear: t is the mapped x. Conic: t is the angle of the mapped point, in turns.
/// Radial and Cone: circle t has centre (t shift, 0) and radius `radius + t growth`; Radial has one inside the other.
struct GradientSource : PixelSource {
  Ramp ramp;
  float shift, radius, growth;
};

enum class Sampling : std::uint8_t {
  Nearest,
  Linear,
  Cubic,  ///< Mitchell's filter. Only with `Tiling::Clamp`.
};

/// What lies beyond the texels along one axis.
enum class Tiling : std::uint8_t { Clamp, Repeat, Transparent };

/// The mapped point is in texels, whose centres lie at halves.
struct ImageSource : PixelSource {
  Plane<const Pixel> texels;  ///< With linear sampling, the row after the last may be read too, as a surface allows.
  Sampling sampling;
  Tiling tilingX, tilingY;
  std::uint16_t left, top;  ///< Of the texels in `surface`, or from the corner of `layer`.
  /// Both are null for texels that only last as long as the list.
  const Surface* surface;
  const Layer* layer;

  bool fadesOut() const { return tilingX == Tiling::Transparent || tilingY == Tiling::Transparent; }
};

}  // namespace gesso
