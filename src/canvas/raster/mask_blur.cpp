// Blurs the masks of shadows. Highway compiles this file once for each SIMD target.

#include <cstring>

#include "canvas/raster/kernels.hpp"
#include "sim/core/hints.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "canvas/raster/mask_blur.cpp"
#include <hwy/foreach_target.h>

#include "canvas/raster/pixel_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {
namespace {

/// A column of values with enough zeros above and below that no tap needs a bounds check.
class PaddedColumn {
 public:
  PaddedColumn(Scratch& scratch, int above, int height) {
    const std::size_t rows = static_cast<std::size_t>(above) + height;
    if (scratch.blurColumn.size() < rows) scratch.blurColumn.resize(rows);
    std::fill_n(scratch.blurColumn.begin(), rows, Scratch::Row{});
    first_ = scratch.blurColumn.data() + above;
  }

  HWY_INLINE Ints at(int y) const { return hn::Load(di32, first_[y].lanes.data()); }
  HWY_INLINE void set(int y, Ints values) const { hn::Store(values, di32, first_[y].lanes.data()); }

 private:
  Scratch::Row* first_;
};

HWY_INLINE Ints loadInts(const std::uint8_t* bytes) { return hn::BitCast(di32, loadBytes(bytes)); }

/// Three box blurs by running sums: the odd box while loading, then the pair as a second difference summed twice.
class BoxBlur {
 public:
  BoxBlur(const BlurKernel& kernel, int height, Scratch& scratch)
      : pair_(kernel.pairWidth), odd_(kernel.oddWidth), column_(scratch, 2 * pair_, height) {
    double total = 1.0 * pair_ * pair_ * odd_;
    for (; total * 255 >= 0x1p31; total /= 2) ++droppedBits_;
    scale_ = static_cast<float>(1 / total);
  }

  HWY_INLINE void load(const Mask sharp, int x) {
    Ints sum = hn::Zero(di32);
    for (int y = 0; y < sharp.height + odd_ - 1; ++y) {
      if (y < sharp.height) sum += loadInts(sharp.at(x, y));
      if (y >= odd_) sum -= loadInts(sharp.at(x, y - odd_));
      column_.set(y, hn::ShiftRightSame(sum, droppedBits_));
    }
    slope_ = value_ = hn::Zero(di32);
  }

  /// Rows must be taken in order.
  HWY_INLINE Floats row(int y) {
    const Ints middle = column_.at(y - pair_);
    slope_ += (column_.at(y) - middle) + (column_.at(y - 2 * pair_) - middle);
    value_ += slope_;
    return hn::ConvertTo(df32, value_) * splat(scale_);
  }

 private:
  int pair_;
  int odd_;
  int droppedBits_ = 0;  // Keeps the sums of very wide boxes within 31 bits.
  float scale_;
  PaddedColumn column_;
  Ints slope_ = hn::Zero(di32);
  Ints value_ = hn::Zero(di32);
};

/// The Gaussian itself, for blurs too small for boxes to imitate.
class GaussianBlur {
 public:
  GaussianBlur(const BlurKernel& kernel, int height, Scratch& scratch)
      : taps_(2 * kernel.radius + 1), column_(scratch, taps_, height) {
    double total = 0;
    for (int i = 0; i < taps_; ++i) {
      const double distance = (i - kernel.radius) / double{kernel.sigma};
      total += weights_[i] = static_cast<float>(math::exp(-distance * distance / 2));
    }
    for (float& weight : weights_) weight /= static_cast<float>(total);
  }

  HWY_INLINE void load(const Mask sharp, int x) {
    for (int y = 0; y < sharp.height; ++y)
      column_.set(y, hn::BitCast(di32, hn::ConvertTo(df32, loadInts(sharp.at(x, y)))));
  }

  HWY_INLINE Floats row(int y) const {
    Floats sum = hn::Zero(df32);
    for (int i = 0; i < taps_; ++i) sum += hn::BitCast(df32, column_.at(y - i)) * splat(weights_[i]);
    return sum;
  }

 private:
  int taps_;
  std::array<float, 13> weights_{};
  PaddedColumn column_;
};

/// Blurs down the columns of `sharp` and writes them as the rows of `out`. Doing that twice blurs both ways.
template <typename Blur>
HWY_NOINLINE void blurAndTranspose(const Mask sharp, const BlurKernel& kernel, const Mask out, Scratch& scratch) {
  Blur blur(kernel, paddedMaskSide(out.width), scratch);
  for (int x = 0; x < sharp.width; x += lanes) {
    blur.load(sharp, x);
    for (int y = 0; y < out.width; y += tileSize) {
      Pixels quads[4];
      GESSO_UNROLL(4)
      for (int i = 0; i < 4; ++i) {
        const Pixels a = hn::BitCast(du32, roundToInts(blur.row(y + 4 * i)));
        const Pixels b = hn::BitCast(du32, roundToInts(blur.row(y + 4 * i + 1)));
        const Pixels c = hn::BitCast(du32, blur.row(y + 4 * i + 2) + splat(roundingBias));
        const Pixels d = hn::BitCast(du32, blur.row(y + 4 * i + 3) + splat(roundingBias));
        quads[i] = hn::Or3(a, hn::ShiftLeft<8>(b), hn::ShiftLeft<16>(c)) | hn::ShiftLeft<24>(d);
      }
      alignas(64) std::uint32_t tile[lanes * 4];
      hn::StoreInterleaved4(quads[0], quads[1], quads[2], quads[3], du32, tile);
      GESSO_UNROLL(16)
      for (int lane = 0; lane < lanes; ++lane) std::memcpy(out.at(y, x + lane), tile + lane * 4, tileSize);
    }
  }
}

void blurMaskKernel(const Mask& sharp, const BlurKernel& kernel, const Mask& blurred, Scratch& scratch) {
  const auto pass = kernel.pairWidth > 0 ? blurAndTranspose<BoxBlur> : blurAndTranspose<GaussianBlur>;
  const Mask transposed = maskIn(scratch.transposed, blurred.height, sharp.width);
  pass(sharp, kernel, transposed, scratch);
  pass(transposed, kernel, blurred, scratch);
}

void extractAlphaKernel(const Plane<const Pixel>& pixels, const Mask& mask) {
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; x += lanes)
      storeBytes(hn::ShiftRight<24>(hn::LoadU(du32, pixels.at(x, y))), mask.at(x, y));
  }
}

}  // namespace
}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso::raster {

HWY_EXPORT(blurMaskKernel);
HWY_EXPORT(extractAlphaKernel);

void blurMask(const Mask& sharp, const BlurKernel& kernel, const Mask& blurred, Scratch& scratch) {
  HWY_DYNAMIC_DISPATCH(blurMaskKernel)(sharp, kernel, blurred, scratch);
}

void extractAlpha(const Plane<const Pixel>& pixels, const Mask& mask) {
  HWY_DYNAMIC_DISPATCH(extractAlphaKernel)(pixels, mask);
}

}  // namespace gesso::raster
#endif
