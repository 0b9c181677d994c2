#pragma once

// From outlines to pixels, and back.

#include "canvas/lettering/clusters.hpp"
#include "canvas/text/bitmap_face.hpp"

namespace gesso::lettering {

/// The cluster in pixels that are `pixel` wide, each opaque or clear, from its own left end. Cached.
std::shared_ptr<const text::BitmapGlyph> pixelate(const Cluster& cluster, std::string_view utf8, double pixel);

// The shape of an image is its pixels that are at least half opaque.

/// Runs round the image's shape, for the non-zero rule.
Path2D traceShape(const Image& image);

/// White within `radius` pixels of the shape's edge, on both sides. It is larger by `radius` all round. Cached.
Image borderOf(const Image& image, int radius, bool squareCorners);

}  // namespace gesso::lettering
