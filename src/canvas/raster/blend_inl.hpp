// Blending into the target, by the operations that games use most.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_BLEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_BLEND_INL
#undef GESSO_RASTER_BLEND_INL
#else
#define GESSO_RASTER_BLEND_INL
#endif

#include "canvas/raster/pixel_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

/// Up to a vector's width of the target, going down. Whole vectors are written; lanes past `width` keep their values.
struct Column {
  Pixel* pixels;
  std::ptrdiff_t stride;
  int width;
  int height;
};

/// Where the column of `box` that starts at `x` ends. Those of a wide box line up with cache lines.
HWY_INLINE int nextColumn(int x, const Box& box) {
  return std::min(box.width() > 4 * maxLanes ? (x | (lanes - 1)) + 1 : x + lanes, box.right);
}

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

/// Shrinks each channel's distance from `goal`, rounding down, so that it ends at 0 from either side.
HWY_INLINE void washBlock(Pixel goal, int alpha, const PlacedPixels& target, const Box& box) {
  const auto to = hn::BitCast(du8, hn::Set(du32, goal));
  const auto wash = [&](Pixel* pixels, Weights kept) HWY_ATTR {
    const auto from = hn::BitCast(du8, hn::LoadU(du32, pixels));
    const auto above = hn::SaturatedSub(from, to);
    const auto below = hn::SaturatedSub(to, from);
    const auto left = hn::BitCast(du8, scale(hn::BitCast(du32, above | below), kept));
    hn::StoreU(hn::BitCast(du32, to + hn::Min(left, above) - hn::Min(left, below)), du32, pixels);
  };
  const int whole = box.width() / lanes * lanes;
  for (int y = box.top; y < box.bottom; ++y) {
    Pixel* const row = target.at(box.left, y);
    for (int x = 0; x < whole; x += lanes) wash(row + x, splatWords(256 - alpha));
    if (whole == box.width()) continue;
    const Pixels beyond = hn::LoadU(du32, row + whole);
    wash(row + whole, splatWords(256 - alpha));
    const Pixels inside = hn::BitCast(du32, firstPixels(box.width() - whole));
    hn::StoreU((hn::LoadU(du32, row + whole) & inside) | hn::AndNot(inside, beyond), du32, row + whole);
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

/// The same sums, without joining the source only to take its alpha out again.
HWY_INLINE Pixels sourceOver(Pixels backdrop, const Halves& source) {
  const Weights kept = splatWords(256) - shuffleBytes<0x03020302>(source.greenAlpha);
  const Words words = hn::BitCast(du16, backdrop);
  return join(
      add(source, {scaleHighBytes(hn::ShiftLeft<8>(words), kept), scaleHighBytes(words & splatWords(0xff00), kept)}));
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
