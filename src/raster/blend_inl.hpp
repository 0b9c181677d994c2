// Blending colours and shaded pixels into the target.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_BLEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_BLEND_INL
#undef GESSO_RASTER_BLEND_INL
#else
#define GESSO_RASTER_BLEND_INL
#endif

#include "raster/composite_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

/// Up to a vector's width of the target, going down. Whole vectors are written; lanes past `width` keep their values.
struct Column {
  Pixel* pixels;
  std::ptrdiff_t stride;
  int width;
  int height;
};

/// The rows of a block's coverage. Null data means that all of it is covered.
struct Coverage {
  const std::uint8_t* data = nullptr;
  std::ptrdiff_t stride = 0;
};

struct Shaded {
  const Pixel* pixels;
  std::ptrdiff_t stride;
};

/// One colour, ready to be blended by weights. `Lighter` and `Copy` aside, `Operation` is `SourceOver`.
template <CompositeOperation Operation>
class Ink {
 public:
  /// The ink at weights that stay the same from row to row, which saves half the multiplications.
  struct Weighted {
    Halves color;
    Weights kept;

    HWY_INLINE void apply(Pixel* pixels) const {
      const Pixels backdrop = hn::LoadU(du32, pixels);
      if constexpr (Operation == CompositeOperation::Lighter) {
        hn::StoreU(addSaturated(backdrop, joinProducts(color)), du32, pixels);
      } else {
        hn::StoreU(joinProducts(add(color, multiply(split(backdrop), kept))), du32, pixels);
      }
    }
  };

  HWY_INLINE explicit Ink(Pixel color)
      : color_(split(hn::Set(du32, color))),
        opacity_(splatWords(Operation == CompositeOperation::Copy ? 65535 : alphaOf(color) * 257)) {}

  /// This rounding of what is kept never overflows 16 bits, and leaves an opaque backdrop opaque.
  HWY_INLINE Weighted at(Weights weights) const {
    return {multiply(color_, weights), splatWords(256) - hn::MulHigh(weights, opacity_)};
  }

 private:
  Halves color_;
  Words opacity_;
};

template <CompositeOperation Operation>
HWY_INLINE void inkColumn(const Ink<Operation>& ink, const Column& column, Weights weights) {
  const auto weighted = ink.at(weights);
  const std::ptrdiff_t stride = column.stride;
  for (Pixel *row = column.pixels, *end = row + column.height * stride; row != end; row += stride) weighted.apply(row);
}

template <CompositeOperation Operation>
HWY_INLINE void inkColumn(const Ink<Operation>& ink, Column column, Coverage coverage) {
  const Words inside = firstPixels(column.width);
  for (int y = 0; y < column.height; ++y, column.pixels += column.stride, coverage.data += coverage.stride) {
    ink.at(loadWeights(coverage.data) & inside).apply(column.pixels);
  }
}

/// Covers a block with one colour. Whole vectors go along the rows, which is what memory is fastest at.
template <CompositeOperation Operation>
void inkBlock(Pixel color, Pixel* corner, std::ptrdiff_t stride, int width, int height) {
  const Ink<Operation> ink(color);
  const int whole = width / lanes * lanes;
  if (whole < width)
    inkColumn(ink, {corner + whole, stride, width - whole, height}, splatWords(256) & firstPixels(width - whole));
  const Pixels source = hn::Set(du32, color);
  const Weights kept = splatWords(256 - alphaOf(color));
  const bool replaces =
      Operation == CompositeOperation::Copy || (Operation == CompositeOperation::SourceOver && alphaOf(color) == 255);
  for (int y = 0; y < height && whole > 0; ++y, corner += stride) {
    if (replaces) {
      for (int x = 0; x < whole; x += lanes) hn::StoreU(source, du32, corner + x);
      continue;
    }
    for (int x = 0; x < whole; x += lanes) {
      const Pixels backdrop = hn::LoadU(du32, corner + x);
      hn::StoreU(addSaturated(source, Operation == CompositeOperation::Lighter ? backdrop : scale(backdrop, kept)),
                 du32, corner + x);
    }
  }
}

HWY_INLINE Pixels sourceOver(Pixels backdrop, Pixels source) {
  return addSaturated(source, scale(backdrop, splatWords(256) - alphaTwice(source)));
}

HWY_INLINE Pixels mix(Pixels from, Pixels to, Weights weights) {
  return joinProducts(add(multiply(split(to), weights), multiply(split(from), splatWords(256) - weights)));
}

/// For the operations under which a transparent source changes nothing, so that coverage can just scale the source.
template <bool Adds, bool Masked>
HWY_INLINE void overlayColumn(Column column, Shaded source, Coverage coverage) {
  const Words inside = firstPixels(column.width);
  for (int y = 0; y < column.height; ++y, column.pixels += column.stride, source.pixels += source.stride) {
    Pixels pixels = hn::LoadU(du32, source.pixels) & hn::BitCast(du32, inside);
    if constexpr (Masked) pixels = scale(pixels, loadWeights(coverage.data + y * coverage.stride));
    const Pixels backdrop = hn::LoadU(du32, column.pixels);
    hn::StoreU(Adds ? addSaturated(backdrop, pixels) : sourceOver(backdrop, pixels), du32, column.pixels);
  }
}

HWY_NOINLINE inline void compositeColumn(CompositeOperation operation, Column column, Shaded source,
                                         Coverage coverage) {
  const Words inside = firstPixels(column.width);
  for (int y = 0; y < column.height; ++y, column.pixels += column.stride, source.pixels += source.stride) {
    const Weights weights =
        (coverage.data ? loadWeights(coverage.data + y * coverage.stride) : splatWords(256)) & inside;
    const Pixels backdrop = hn::LoadU(du32, column.pixels);
    Pixels result = hn::LoadU(du32, source.pixels);
    if (operation != CompositeOperation::Copy) result = composite(operation, backdrop, result);
    hn::StoreU(mix(backdrop, result, weights), du32, column.pixels);
  }
}

HWY_INLINE void blendColumn(CompositeOperation operation, Column column, Shaded source, Coverage coverage) {
  if (operation == CompositeOperation::SourceOver) {
    return coverage.data ? overlayColumn<false, true>(column, source, coverage)
                         : overlayColumn<false, false>(column, source, coverage);
  }
  if (operation == CompositeOperation::Lighter) {
    return coverage.data ? overlayColumn<true, true>(column, source, coverage)
                         : overlayColumn<true, false>(column, source, coverage);
  }
  if (operation != CompositeOperation::Copy || coverage.data || column.width < lanes) {
    return compositeColumn(operation, column, source, coverage);
  }
  for (int y = 0; y < column.height; ++y, column.pixels += column.stride, source.pixels += source.stride) {
    hn::StoreU(hn::LoadU(du32, source.pixels), du32, column.pixels);
  }
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
