// Arithmetic on a vector of pixels. No kernel uses fused multiply-adds or approximate reciprocals, which would give
// different bits on different processors.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_PIXEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_PIXEL_INL
#undef GESSO_RASTER_PIXEL_INL
#else
#define GESSO_RASTER_PIXEL_INL
#endif

#include <hwy/highway.h>
#include "canvas/raster/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<std::uint32_t, maxLanes> du32;
inline constexpr hn::Rebind<std::int32_t, decltype(du32)> di32;
inline constexpr hn::Rebind<float, decltype(du32)> df32;
inline constexpr hn::Repartition<std::uint16_t, decltype(du32)> du16;
inline constexpr hn::Repartition<std::int16_t, decltype(du32)> di16;
inline constexpr hn::Repartition<std::uint8_t, decltype(du32)> du8;
inline constexpr hn::Rebind<std::uint8_t, decltype(du32)> dBytePerPixel;

/// Pixels in a vector: 4, 8 or 16. Kernels go down a column this wide, so that all that depends on x stays in
/// registers.
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(du32));

using Pixels = hn::Vec<decltype(du32)>;
using Ints = hn::Vec<decltype(di32)>;
using Floats = hn::Vec<decltype(df32)>;
using Words = hn::Vec<decltype(du16)>;

/// A factor from 0 to 256 for each pixel, in both of its 16-bit words.
using Weights = Words;

/// Pixels with each channel in a 16-bit word of its own: room to multiply by a weight.
struct Halves {
  Words redBlue;
  Words greenAlpha;
};

HWY_INLINE Floats splat(float value) { return hn::Set(df32, value); }
HWY_INLINE Words splatWords(int value) { return hn::Set(du16, static_cast<std::uint16_t>(value)); }

/// From a table, because Highway's `Iota` compiles to a scalar loop.
HWY_INLINE Floats laneNumbers() {
  alignas(64) static constexpr float numbers[maxLanes] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return hn::Load(df32, numbers);
}

HWY_INLINE Floats countFrom(float first) { return laneNumbers() + splat(first); }
HWY_INLINE Floats clamp(Floats v, Floats low, Floats high) { return hn::Min(hn::Max(v, low), high); }
HWY_INLINE Floats clampUnit(Floats v) { return clamp(v, hn::Zero(df32), splat(1)); }

/// Adding this to a float below 2^22 rounds it, and leaves the integer in the low bits.
inline constexpr float roundingBias = 12582912;

HWY_INLINE Ints roundToInts(Floats v) {
  return hn::BitCast(di32, v + splat(roundingBias)) - hn::BitCast(di32, splat(roundingBias));
}

/// Highway 1.0 does its table look-ups a byte at a time on WebAssembly, which has an instruction for them.
template <typename Vector>
HWY_INLINE Vector pickBytes(Vector table, Pixels indices) {
#if HWY_TARGET == HWY_WASM
  return Vector{wasm_i8x16_swizzle(table.raw, indices.raw)};
#else
  return hn::BitCast(hn::DFromV<Vector>(), hn::TableLookupBytesOr0(hn::BitCast(du8, table), hn::BitCast(du8, indices)));
#endif
}

template <typename Vector>
HWY_INLINE Vector pickLanes(Vector table, Ints indices) {
#if HWY_TARGET == HWY_WASM
  return pickBytes(table, hn::BitCast(du32, indices * hn::Set(di32, 0x04040404) + hn::Set(di32, 0x03020100)));
#else
  return hn::TableLookupLanes(table, hn::IndicesFromVec(hn::DFromV<Vector>(), indices));
#endif
}

/// Rearranges the bytes of each pixel. Each byte of `order` names the one to take, or has its top bit set for zero.
template <std::uint32_t Order, typename Vector>
HWY_INLINE Words shuffleBytes(Vector v) {
  alignas(16) static constexpr std::uint32_t indices[4] = {Order, Order + 0x04040404, Order + 0x08080808,
                                                           Order + 0x0c0c0c0c};
  return pickBytes(hn::BitCast(du16, v), hn::LoadDup128(du32, indices));
}

template <typename Vector>
HWY_INLINE Words lowWordTwice(Vector v) {
  return shuffleBytes<0x01000100>(v);
}

HWY_INLINE Words alphaTwice(Pixels pixels) { return shuffleBytes<0x80038003>(pixels); }

/// For coverage from 0 to 1.
HWY_INLINE Weights toWeights(Floats coverage) { return lowWordTwice(coverage * splat(256) + splat(roundingBias)); }

/// Stretches 0..255 to 0..256.
HWY_INLINE Weights toWeights(Words bytes) { return bytes + hn::ShiftRight<7>(bytes); }

HWY_INLINE Pixels loadBytes(const std::uint8_t* bytes) { return hn::PromoteTo(du32, hn::LoadU(dBytePerPixel, bytes)); }
HWY_INLINE void storeBytes(Pixels values, std::uint8_t* bytes) {
  hn::StoreU(hn::U8FromU32(values), dBytePerPixel, bytes);
}
/// It reads 16 bytes, whatever the width of a vector.
HWY_INLINE Weights loadWeights(const std::uint8_t* coverage) {
  alignas(64) static constexpr auto spread = [] {
    std::array<std::uint32_t, maxLanes> indices{};
    for (std::uint32_t lane = 0; lane < maxLanes; ++lane) indices[lane] = 0x80008000 + lane * 0x10001;
    return indices;
  }();
  return toWeights(hn::BitCast(du16, pickBytes(hn::LoadDup128(du8, coverage), hn::Load(du32, spread.data()))));
}

/// All bits set in the first `count` pixels.
HWY_INLINE Words firstPixels(int count) {
  return hn::BitCast(du16, hn::VecFromMask(df32, laneNumbers() < splat(static_cast<float>(count))));
}

HWY_INLINE Halves split(Pixels pixels) {
  const Words words = hn::BitCast(du16, pixels);
  return {words & splatWords(0xff), hn::ShiftRight<8>(words)};
}

HWY_INLINE Pixels join(const Halves& halves) {
  return hn::BitCast(du32, halves.redBlue | hn::ShiftLeft<8>(halves.greenAlpha));
}

/// Joins channels that were multiplied by weights, rounding down. That is what lets repeated faint fills, as in motion
/// trails, fade a pixel all the way to black.
HWY_INLINE Pixels joinProducts(const Halves& products) {
  return hn::BitCast(du32, hn::OrAnd(hn::ShiftRight<8>(products.redBlue), products.greenAlpha, splatWords(0xff00)));
}

HWY_INLINE Halves multiply(const Halves& halves, Weights weights) {
  return {halves.redBlue * weights, halves.greenAlpha * weights};
}
HWY_INLINE Halves add(const Halves& a, const Halves& b) { return {a.redBlue + b.redBlue, a.greenAlpha + b.greenAlpha}; }

/// A channel in the high byte of each word times its weight, rounded down, in the low byte.
HWY_INLINE Words scaleHighBytes(Words channels, Weights weights) {
#if HWY_TARGET == HWY_WASM  // It has no multiplication that gives the high half.
  return hn::ShiftRight<8>(hn::ShiftRight<8>(channels) * weights);
#else
  return hn::MulHigh(channels, weights);
#endif
}

/// Rounds down, as `joinProducts` does.
HWY_INLINE Pixels scale(Pixels pixels, Weights weights) {
  const Words words = hn::BitCast(du16, pixels);
  return hn::BitCast(du32, hn::OrAnd(scaleHighBytes(hn::ShiftLeft<8>(words), weights),
                                     hn::ShiftRight<8>(words) * weights, splatWords(0xff00)));
}

HWY_INLINE Pixels addSaturated(Pixels a, Pixels b) {
  return hn::BitCast(du32, hn::SaturatedAdd(hn::BitCast(du8, a), hn::BitCast(du8, b)));
}

/// Rounds to nearest. `fraction` runs from 0 to 32767.
HWY_INLINE Words multiplyByFraction(Words v, Words fraction) {
  return hn::BitCast(du16, hn::MulFixedPoint15(hn::BitCast(di16, v), hn::BitCast(di16, fraction)));
}

/// Turns 0..255 into a fraction.
HWY_INLINE Words toFraction(Words bytes) { return hn::ShiftLeft<7>(bytes) | hn::ShiftRight<1>(bytes); }

HWY_INLINE Halves interpolate(const Halves& from, const Halves& to, Words fraction) {
  return {from.redBlue + multiplyByFraction(to.redBlue - from.redBlue, fraction),
          from.greenAlpha + multiplyByFraction(to.greenAlpha - from.greenAlpha, fraction)};
}

/// Channels from 0 to 1, for the operations that 16 bits cannot do.
struct Channels {
  Floats r;
  Floats g;
  Floats b;
  Floats a;
};

HWY_INLINE Floats lowByteToUnit(Pixels pixels) {
  return hn::ConvertTo(df32, hn::BitCast(di32, pixels & hn::Set(du32, 255))) * splat(1.0F / 255);
}

HWY_INLINE Channels toChannels(Pixels pixels) {
  return {lowByteToUnit(pixels), lowByteToUnit(hn::ShiftRight<8>(pixels)), lowByteToUnit(hn::ShiftRight<16>(pixels)),
          lowByteToUnit(hn::ShiftRight<24>(pixels))};
}

HWY_INLINE Pixels unitToByte(Floats v, Floats limit) {
  return hn::BitCast(du32, roundToInts(clamp(v, hn::Zero(df32), limit) * splat(255)));
}

/// Clamps to valid premultiplied pixels.
HWY_INLINE Pixels toPixels(const Channels& c) {
  const Floats alpha = clampUnit(c.a);
  return unitToByte(c.r, alpha) | hn::ShiftLeft<8>(unitToByte(c.g, alpha)) | hn::ShiftLeft<16>(unitToByte(c.b, alpha)) |
         hn::ShiftLeft<24>(unitToByte(alpha, alpha));
}

HWY_INLINE Channels unpremultiplied(const Channels& c) {
  const Floats alpha =
      hn::Max(c.a, splat(1e-6F));  // Dividing keeps a full channel at exactly 1, which dodge and burn need.
  return {c.r / alpha, c.g / alpha, c.b / alpha, c.a};
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
