// Blending into the target, by the operations that games use most.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_BLEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_BLEND_INL
#undef GESSO_RASTER_BLEND_INL
#else
#define GESSO_RASTER_BLEND_INL
#endif

#include "raster/pixel_inl.hpp"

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
#if HWY_TARGET == HWY_WASM
    // The same bits, where there is no multiplication that gives the high half.
    const Words product = weights * hn::ShiftRight<8>(opacity_);
    return {multiply(color_, weights), splatWords(256) - hn::ShiftRight<8>(product + hn::ShiftRight<8>(product))};
#else
    return {multiply(color_, weights), splatWords(256) - hn::MulHigh(weights, opacity_)};
#endif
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

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
