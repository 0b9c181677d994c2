// The sums of motion blur. Highway compiles this file once for each SIMD target.

#include "engine/export/native/exposure_kernels.hpp"

#include <gesso/sim/core/compiler.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/export/native/exposure_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gesso::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void addToSumsKernel(std::span<const std::uint32_t> pixels, int times, std::uint16_t* sums) {
  const hn::CappedTag<std::uint16_t, 32> words;
  const hn::Rebind<std::uint8_t, decltype(words)> bytes;
  const auto* const from = reinterpret_cast<const std::uint8_t*>(pixels.data());
  const auto weight = hn::Set(words, static_cast<std::uint16_t>(times));
  for (std::size_t i = 0; i < pixels.size_bytes(); i += hn::Lanes(words)) {
    const auto weighted = hn::Mul(hn::PromoteTo(words, hn::LoadU(bytes, from + i)), weight);
    hn::StoreU(hn::Add(hn::LoadU(words, sums + i), weighted), words, sums + i);
  }
}

void takeMeansKernel(std::uint16_t* sums, int count, std::span<std::uint32_t> pixels) {
  const hn::CappedTag<float, 16> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  const hn::Rebind<std::uint16_t, decltype(floats)> words;
  const hn::Rebind<std::uint8_t, decltype(floats)> bytes;
  auto* const to = reinterpret_cast<std::uint8_t*>(pixels.data());
  // The quarter keeps every quotient further from a whole number than a float's error, so it is cut off exactly.
  const auto rounding = hn::Set(floats, static_cast<float>(count) / 2 + 0.25F);
  const auto share = hn::Set(floats, 1 / static_cast<float>(count));
  for (std::size_t i = 0; i < pixels.size_bytes(); i += hn::Lanes(floats)) {
    const auto sum = hn::ConvertTo(floats, hn::PromoteTo(ints, hn::LoadU(words, sums + i)));
    hn::StoreU(hn::DemoteTo(bytes, hn::ConvertTo(ints, hn::Mul(hn::Add(sum, rounding), share))), bytes, to + i);
    hn::StoreU(hn::Zero(words), words, sums + i);
  }
}

}  // namespace
}  // namespace gesso::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso {

HWY_EXPORT(addToSumsKernel);
HWY_EXPORT(takeMeansKernel);

void addToSums(std::span<const std::uint32_t> pixels, int times, std::uint16_t* sums) {
  HWY_DYNAMIC_DISPATCH(addToSumsKernel)(pixels, times, sums);
}

void takeMeans(std::uint16_t* sums, int count, std::span<std::uint32_t> pixels) {
  HWY_DYNAMIC_DISPATCH(takeMeansKernel)(sums, count, pixels);
}

}  // namespace gesso
#endif
