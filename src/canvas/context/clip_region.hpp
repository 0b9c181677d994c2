#pragma once

#include <memory>
#include <vector>

#include "canvas/display_list/command.hpp"

namespace gesso {

/// The coverage of every clip that was not an upright rectangle, multiplied together.
struct ClipMask {
  std::vector<std::uint8_t> storage;
  Mask mask;
  Box area;
};

/// Where drawing is allowed, in device pixels: a rectangle, and perhaps a mask that covers it.
struct ClipRegion {
  Bounds edges;
  Box box;    ///< The pixels that `edges` touches.
  Box inner;  ///< The pixels that it covers.
  std::shared_ptr<const ClipMask> mask;
  std::size_t maskBytes = 0;  ///< Of this mask and those of the saved states.
  bool sharp = true;          ///< Whether `edges` lie between pixels.

  static ClipRegion of(const Box& box) { return {Bounds::of(box), box, box, nullptr}; }

  void narrowTo(const Bounds& bounds) {
    edges = intersect(edges, bounds);
    box = pixelsTouched(edges, box);
    inner = box.empty() ? box : pixelsCovered(edges);
    sharp = inner == box;
  }

  /// Whether the clip leaves these pixels wholly open.
  bool passes(const Box& pixels) const { return !mask && inner.contains(pixels); }
};

}  // namespace gesso
