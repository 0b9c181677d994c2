#pragma once

// What a display list holds. All coordinates are device pixels of the target, and all style is resolved.

#include <gesso/canvas/display_list/composite_operation.hpp>

#include <cstdint>

#include "canvas/display_list/blur_kernel.hpp"
#include "canvas/display_list/pixel_source.hpp"
#include "canvas/path/outline.hpp"

namespace gesso {

/// Coverage from 0 to 255. Kernels may read a vector past the end of a row.
using Mask = Plane<std::uint8_t>;

/// A mask with rows and columns rounded up to whole tiles, which is how kernels write them.
constexpr int paddedMaskSide(int side) { return (side + maxLanes - 1) / maxLanes * maxLanes; }

struct Edges {
  float left, top, right, bottom;
};

/// Scales a command's coverage by that of a rectangle, and of a mask if there is one.
struct StoredClip {
  Edges edges;
  Box inner;  ///< The pixels wholly inside `edges`.
  Mask mask;
  int maskLeft, maskTop;
};

/// A path to fill or stroke, not yet flattened: that is left to the threads that render.
struct PathShape {
  PathView path;
  const StrokeStyle* stroke = nullptr;
  FillRule rule = FillRule::NonZero;
  /// Null if the path is already in device pixels. It is not when the pen would be stretched or skewed there.
  const Transform* toDevice = nullptr;
  Box area;  ///< Only these pixels are wanted.
};

/// Asks for `mask`, which a command then uses, to be filled with a blurred shape before any command runs.
struct BlurredShape {
  PathShape shape;
  BlurKernel kernel;
  Mask mask;  ///< Covers the shape's area, inflated by the kernel's radius.
};

/// A parallelogram, as where two slabs cross. At a distance d from the middle of a slab, measured along its normal,
/// coverage is `half + 0.5 - d`, up to the slab's width or 1.
struct Quad {
  struct Slab {
    float normalX, normalY, half;  ///< `normalY` is not negative.
  };
  float x, y;  ///< The centre.
  Slab slabs[2];
};

struct Run;

/// Blends a paint into the target by some coverage. Where coverage is 0 the target stays, whatever the operation.
struct Command {
  enum class Kind : std::uint8_t {
    Block,   ///< All of `bounds`.
    Wash,    ///< The same in a translucent colour, unclipped, rounding towards `goal`.
    Rect,    ///< `edges`, which cut through pixels.
    Circle,  ///< A disc, or a ring if `hole` is not 0.
    Quad,
    Shape,
    Mask,     ///< `mask.data` is the coverage of the top-left pixel of `bounds`.
    Discs,    ///< A `run`, whose instances have their own colours and operations.
    Sprites,  ///< The same.
  };

  struct Round {
    float x, y, radius, hole;
  };
  struct MaskRows {
    const std::uint8_t* data;
    std::ptrdiff_t stride;
  };

  Box bounds;  ///< No pixel outside is changed.
  Kind kind;
  CompositeOperation operation;
  Pixel color;  ///< The paint, or what the pixel source's pixels are multiplied by.
  const PixelSource* pixelSource;
  const StoredClip* clip;
  union {
    Edges edges;
    Pixel goal;  ///< `color`, made opaque.
    Round circle;
    const Quad* quad;
    std::uint32_t shape;  ///< An index into the list's shapes.
    MaskRows mask;
    Run* run;
  };

  bool isRun() const { return kind >= Kind::Discs; }
  /// Null unless it paints with an image, a pattern or a layer.
  const ImageSource* image() const {
    return pixelSource && pixelSource->kind == PixelSource::Kind::Image ? static_cast<const ImageSource*>(pixelSource)
                                                                        : nullptr;
  }

  /// Whether wholly covered pixels end up owing nothing to what was there.
  bool replaces() const {
    return operation == CompositeOperation::Copy || (operation == CompositeOperation::SourceOver &&
                                                     alphaOf(color) == 255 && (!pixelSource || pixelSource->opaque));
  }
  /// Whether it is one colour, unclipped, by SourceOver or Lighter: the case that has kernels of its own.
  bool plain() const { return !pixelSource && !clip && operation <= CompositeOperation::Lighter; }
};

inline constexpr Pixel opaqueWhite = 0xffffffff;

}  // namespace gesso
