// Highway compiles this file once for each SIMD target.

#include "engine/export/native/exposure.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/export/native/exposure.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gesso::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t stripWidth = Exposure::stripWidth;
constexpr std::size_t stripBytes = 4 * stripWidth;
constexpr hn::CappedTag<std::uint32_t, 16> pixelLanes;

HWY_INLINE bool isAll(const std::uint32_t* pixels, std::uint32_t color) {
  auto differences = hn::Zero(pixelLanes);
  for (std::size_t i = 0; i < stripWidth; i += hn::Lanes(pixelLanes))
    differences = hn::Or(differences, hn::Xor(hn::LoadU(pixelLanes, pixels + i), hn::Set(pixelLanes, color)));
  return hn::AllTrue(pixelLanes, hn::Eq(differences, hn::Zero(pixelLanes)));
}

HWY_INLINE bool areSame(const std::uint32_t* pixels, const std::uint32_t* others) {
  auto differences = hn::Zero(pixelLanes);
  for (std::size_t i = 0; i < stripWidth; i += hn::Lanes(pixelLanes))
    differences = hn::Or(differences, hn::Xor(hn::LoadU(pixelLanes, pixels + i), hn::LoadU(pixelLanes, others + i)));
  return hn::AllTrue(pixelLanes, hn::Eq(differences, hn::Zero(pixelLanes)));
}

/// Adds a strip's latest pixels to its sums, for all the samples that they have lasted.
HWY_INLINE void addLatest(Exposure::Store& store, std::size_t index) {
  const hn::CappedTag<std::uint16_t, 32> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  const auto* const latest = reinterpret_cast<const std::uint8_t*>(&store.latest[index * stripWidth]);
  std::uint16_t* const sums = &store.sums[index * stripBytes];
  const int since = store.strips[index].since;
  const auto weight = hn::Set(words, static_cast<std::uint16_t>(store.samples - since));
  for (std::size_t i = 0; i < stripBytes; i += hn::Lanes(words)) {
    const auto weighted = hn::Mul(hn::PromoteTo(words, hn::LoadU(bytes, latest + i)), weight);
    hn::StoreU(since == 0 ? weighted : hn::Add(hn::LoadU(words, sums + i), weighted), words, sums + i);
  }
}

HWY_INLINE void addStrip(Exposure::Store& store, std::size_t index, const std::uint32_t* pixels) {
  Exposure::Strip& strip = store.strips[index];
  std::uint32_t* const latest = &store.latest[index * stripWidth];
  if (strip.flat ? isAll(pixels, strip.color) : areSame(pixels, latest)) return;
  if (store.samples > 0) addLatest(store, index);
  strip = {pixels[0], static_cast<std::uint16_t>(store.samples), isAll(pixels, pixels[0])};
  for (std::size_t i = 0; i < stripWidth; i += hn::Lanes(pixelLanes))
    hn::StoreU(hn::LoadU(pixelLanes, pixels + i), pixelLanes, latest + i);
}

void addSampleKernel(Exposure::Store& store, const PixelView& sample) {
  const std::size_t whole = sample.width / stripWidth * stripWidth;
  const std::size_t rest = sample.width - whole;
  std::uint32_t padded[stripWidth] = {};
  std::size_t index = 0;
  for (int y = 0; y < sample.height; ++y) {
    const std::uint32_t* const row = sample.pixels + y * sample.stride;
    // The processor's own look-ahead stops at the end of each page.
    const std::uint32_t* const next = y + 1 < sample.height ? row + sample.stride : row;
    for (std::size_t x = 0; x < whole; x += stripWidth) {
      hwy::Prefetch(next + x);
      hwy::Prefetch(next + x + stripWidth / 2);
      addStrip(store, index++, row + x);
    }
    if (rest == 0) continue;
    std::copy_n(row + whole, rest, padded);
    addStrip(store, index++, padded);
  }
}

/// Puts the means in place of the latest pixels. Returns whether any strip had changed.
bool takeMeansKernel(Exposure::Store& store) {
  const hn::CappedTag<float, 16> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  const hn::Rebind<std::uint16_t, decltype(floats)> words;
  const hn::Rebind<std::uint8_t, decltype(floats)> bytes;
  // The quarter keeps every quotient further from a whole number than a float's error, so it is cut off exactly.
  const auto rounding = hn::Set(floats, static_cast<float>(store.samples) / 2 + 0.25F);
  const auto share = hn::Set(floats, 1 / static_cast<float>(store.samples));
  bool changed = false;
  for (std::size_t index = 0; index < store.strips.size(); ++index) {
    if (store.strips[index].since == 0) continue;
    addLatest(store, index);
    std::uint32_t* const latest = &store.latest[index * stripWidth];
    const std::uint16_t* const sums = &store.sums[index * stripBytes];
    for (std::size_t i = 0; i < stripBytes; i += hn::Lanes(floats)) {
      const auto sum = hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(words, sums + i)));
      const auto mean = hn::ConvertTo(ints, hn::Mul(hn::Add(sum, rounding), share));
      hn::StoreU(hn::DemoteTo(bytes, mean), bytes, reinterpret_cast<std::uint8_t*>(latest) + i);
    }
    store.strips[index] = {latest[0], 0, isAll(latest, latest[0])};
    changed = true;
  }
  return changed;
}

}  // namespace
}  // namespace gesso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso {

HWY_EXPORT(addSampleKernel);
HWY_EXPORT(takeMeansKernel);

Exposure::Exposure(int width, int height) {
  const std::ptrdiff_t stride = (std::ptrdiff_t{width} + stripWidth - 1) / stripWidth * stripWidth;
  store_.latest.resize(stride * height);
  store_.strips.resize(store_.latest.size() / stripWidth);
  store_.sums.resize(4 * store_.latest.size());
  view_ = {nullptr, width, height, stride};
}

void Exposure::add(const PixelView& sample) {
  HWY_DYNAMIC_DISPATCH(addSampleKernel)(store_, sample);
  ++store_.samples;
}

PixelView Exposure::develop() {
  if (HWY_DYNAMIC_DISPATCH(takeMeansKernel)(store_)) blurred_ = true;
  store_.samples = 0;
  view_.pixels = store_.latest.data();
  return view_;
}

}  // namespace gesso
#endif
