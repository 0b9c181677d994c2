#pragma once

// From outlines to pixels, and back.

#include "canvas/image/surface.hpp"
#include "canvas/lettering/clusters.hpp"
#include "canvas/text/bitmap_face.hpp"

namespace gesso::lettering {

/// About how many bytes a cache keeps alive by holding it.
inline std::size_t memoryOf(const Image& image) {
  return 256 + sizeof(Pixel) * paddedStride(image.width()) * image.height();
}

/// The pixels that the letters of an outline font are fitted to.
class PixelGrid {
 public:
  PixelGrid(const text::Style& style, double pixel);

  double pixel() const { return pixel_; }
  /// From a point of a letter to pixels. In place of hinting, it is stretched so that the tops of small letters and of
  /// capitals lie on the edges of pixels, which keeps the bars of "f" and "t".
  Vec2 fit(Vec2 point) const;

 private:
  double pixel_;
  double xHeight_;  // In pixels.
  double capHeight_;
};

/// The cluster in pixels, each opaque or clear, from its own left end. Cached.
std::shared_ptr<const text::BitmapGlyph> pixelate(const Cluster& cluster, std::string_view utf8, const PixelGrid& grid);

// The shape of an image is its pixels that are at least half opaque.

/// Runs round the image's shape, for the non-zero rule.
Path2D traceShape(const Image& image);

/// White within `radius` pixels of the shape's edge, on both sides. It is larger by `radius` all round. Cached.
Image borderOf(const Image& image, int radius, bool squareCorners);

}  // namespace gesso::lettering
