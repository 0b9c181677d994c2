// What the kernels of one SIMD target call in each other's files.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_SHADING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_SHADING_INL
#undef GESSO_RASTER_SHADING_INL
#else
#define GESSO_RASTER_SHADING_INL
#endif

#include "canvas/raster/blend_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

struct Points {
  Floats x;
  Floats y;
};

/// Where a pixel source samples the pixels of a column, row by row.
class SamplePoints {
 public:
  HWY_INLINE SamplePoints(const PixelSource& pixelSource, int x, int y)
      : row_(splat(static_cast<float>(y - pixelSource.originY))), down_{splat(pixelSource.c), splat(pixelSource.d)} {
    const Floats across = countFrom(static_cast<float>(x - pixelSource.originX));
    base_ = {across * splat(pixelSource.a) + splat(pixelSource.e),
             across * splat(pixelSource.b) + splat(pixelSource.f)};
  }

  /// Not a running sum, so a pixel's value does not depend on where its column starts.
  HWY_INLINE Points next() {
    const Points points{base_.x + row_ * down_.x, base_.y + row_ * down_.y};
    row_ += splat(1);
    return points;
  }

 private:
  Floats row_;
  Points down_;
  Points base_;
};

// These two write `height` rows of the column at (x, y) to `out`, one vector after another.
void shadeGradient(const GradientSource& pixelSource, int x, int y, int height, Pixel* out);
void shadeImage(const ImageSource& pixelSource, int x, int y, int height, Pixel* out);

/// Samples and blends in one pass, by source-over. The image must be upright, and not fade out.
void overlayImage(const ImageSource& pixelSource, const PlacedPixels& target, const Box& box);

/// The same for a gradient, by `SourceOver` or `Lighter`. Returns false, having drawn nothing, for all but common ones.
bool overlayGradient(const GradientSource& pixelSource, CompositeOperation operation, const PlacedPixels& target,
                     const Box& box);

/// The texels themselves, if the block maps onto them one for one.
const Pixel* texelsInPlace(const ImageSource& pixelSource, const Box& block);

/// Works out which parts of the band's stamps show. `drawSprite` must then be given each of its sprites in turn.
void weighSprites(const Band& band, Scratch& scratch);
void drawSprite(const Band& band, const BandItem& item, Scratch& scratch);

/// Blends by any operation.
void blendColumn(CompositeOperation operation, Column column, Shaded source, Coverage coverage);

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
