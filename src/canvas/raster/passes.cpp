// The kernels of filters. Highway compiles this file once for each SIMD target.

#include "canvas/raster/passes.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "canvas/raster/passes.cpp"
#include <hwy/foreach_target.h>

#include "canvas/raster/blend_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {
namespace {

using Numbers = std::span<const float>;

HWY_NOINLINE void copyFromLeftEdge(const PlacedPixels& input, int x, int y, Pixel* out) {
  std::fill_n(out, lanes, 0);
  for (int i = input.box.left - x; i < std::min(lanes, input.box.right - x); ++i) out[i] = *input.at(x + i, y);
}

/// A vector of pixels from anywhere, which are transparent beyond the box.
HWY_INLINE Pixels readAt(const PlacedPixels& input, int x, int y) {
  const Box& box = input.box;
  if (y < box.top || y >= box.bottom || x >= box.right || x + lanes <= box.left) return hn::Zero(du32);
  if (x < box.left) {
    alignas(64) Pixel pixels[lanes];
    copyFromLeftEdge(input, x, y, pixels);
    return hn::Load(du32, pixels);
  }
  const Pixels pixels = hn::LoadU(du32, input.at(x, y));
  return x + lanes <= box.right ? pixels : pixels & hn::BitCast(du32, firstPixels(box.right - x));
}

template <typename Shade>
HWY_INLINE void fillWith(const PlacedPixels output, const Shade& shade) {
  for (int y = output.box.top; y < output.box.bottom; ++y) {
    for (int x = output.box.left; x < output.box.right; x += lanes) hn::StoreU(shade(x, y), du32, output.at(x, y));
  }
}

void halveKernel(const PlacedPixels input, const PlacedPixels& output, Numbers /*numbers*/) {
  fillWith(output, [&](int x, int y) HWY_ATTR {
    Halves sum{splatWords(2), splatWords(2)};
    for (int row = 2 * y; row < 2 * y + 2; ++row) {
      const Pixels low = readAt(input, 2 * x, row);
      const Pixels high = readAt(input, 2 * x + lanes, row);
      sum = add(sum, add(split(hn::ConcatEven(du32, high, low)), split(hn::ConcatOdd(du32, high, low))));
    }
    return join({hn::ShiftRight<2>(sum.redBlue), hn::ShiftRight<2>(sum.greenAlpha)});
  });
}

/// A line of pixels along either axis, split once into channels with six spare bits, for all the taps that read them.
class Convolution {
 public:
  static constexpr int length = 32;  ///< In vectors.

  HWY_INLINE explicit Convolution(Numbers numbers) : radius_(static_cast<int>(numbers[2])) {
    for (int i = 0; i <= radius_; ++i)
      weights_[i] = static_cast<std::uint32_t>(std::min(numbers[4 + i] * 32768 + 0.5F, 32767.0F)) * 0x10001;
  }

  int radius() const { return radius_; }

  HWY_INLINE void set(int vector, Pixels pixels) {
    const Halves halves = split(pixels);
    hn::Store(hn::BitCast(du32, hn::ShiftLeft<6>(halves.redBlue)), du32, channels_[0] + vector * lanes);
    hn::Store(hn::BitCast(du32, hn::ShiftLeft<6>(halves.greenAlpha)), du32, channels_[1] + vector * lanes);
  }

  /// `middle` and `step` count pixels.
  HWY_INLINE Pixels around(int middle, int step) const {
    const auto at = [&](int half, int i) HWY_ATTR { return hn::BitCast(du16, hn::LoadU(du32, channels_[half] + i)); };
    const auto weight = [&](int i) HWY_ATTR { return hn::BitCast(du16, hn::Set(du32, weights_[i])); };
    Words redBlue = multiplyByFraction(at(0, middle), weight(0)) + splatWords(32);
    Words greenAlpha = multiplyByFraction(at(1, middle), weight(0)) + splatWords(32);
    for (int i = 1; i <= radius_; ++i) {
      redBlue += multiplyByFraction(at(0, middle - i * step) + at(0, middle + i * step), weight(i));
      greenAlpha += multiplyByFraction(at(1, middle - i * step) + at(1, middle + i * step), weight(i));
    }
    return join({hn::ShiftRight<6>(redBlue), hn::ShiftRight<6>(greenAlpha)});
  }

 private:
  alignas(64) std::uint32_t channels_[2][(length + 2 * maxConvolutionRadius) * lanes];
  std::uint32_t weights_[maxConvolutionRadius + 1];
  int radius_;
};

void convolveKernel(const PlacedPixels input, const PlacedPixels& output, Numbers numbers) {
  Convolution line(numbers);
  const int radius = line.radius();
  const Box box = output.box;
  if (numbers[0] > 0) {
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; x += Convolution::length * lanes) {
        const int vectors = std::min(Convolution::length, (box.right - x + lanes - 1) / lanes);
        for (int i = 0; i * lanes < vectors * lanes + 2 * radius; ++i)
          line.set(i, readAt(input, x - radius + i * lanes, y));
        for (int i = 0; i < vectors; ++i)
          hn::StoreU(line.around(radius + i * lanes, 1), du32, output.at(x + i * lanes, y));
      }
    }
    return;
  }
  for (int y = box.top; y < box.bottom; y += Convolution::length) {
    const int rows = std::min(Convolution::length, box.bottom - y);
    for (int x = box.left; x < box.right; x += lanes) {
      for (int i = 0; i < rows + 2 * radius; ++i) line.set(i, readAt(input, x, y - radius + i));
      for (int i = 0; i < rows; ++i) hn::StoreU(line.around((radius + i) * lanes, lanes), du32, output.at(x, y + i));
    }
  }
}

void applyColorMatrixKernel(const PlacedPixels input, const PlacedPixels& output, Numbers numbers) {
  std::array<float, 20> m;  // A copy that the stores cannot alias.
  std::copy_n(numbers.begin(), m.size(), m.begin());
  fillWith(output, [&](int x, int y) HWY_ATTR {
    const Channels c = unpremultiplied(toChannels(readAt(input, x, y)));
    const auto row = [&](std::size_t i) HWY_ATTR {
      return clampUnit(c.r * splat(m[4 * i]) + c.g * splat(m[4 * i + 1]) + c.b * splat(m[4 * i + 2]) +
                       c.a * splat(m[4 * i + 3]) + splat(m[16 + i]));
    };
    const Floats alpha = hn::IfThenElseZero(c.a > hn::Zero(df32), row(3));
    return toPixels({row(0) * alpha, row(1) * alpha, row(2) * alpha, alpha});
  });
}

void swapColorsKernel(const PlacedPixels input, const PlacedPixels& output, Numbers numbers) {
  fillWith(output, [&](int x, int y) HWY_ATTR {
    Pixels pixels = readAt(input, x, y);
    if (hn::AllTrue(du32, pixels == hn::Zero(du32))) return pixels;
    const Channels c = toChannels(pixels);
    // A translucent pixel has been rounded.
    const Floats slack = hn::IfThenElse(c.a < splat(0.999F), splat(1.6F / 255), splat(0.5F / 255));
    // From the last pair to the first, which wins.
    for (const float* pair = numbers.data() + numbers.size(); (pair -= 8) > numbers.data();) {
      const auto gap = [&](Floats channel, int i) HWY_ATTR { return hn::Abs(channel - c.a * splat(pair[i])); };
      const auto same = hn::RebindMask(du32, hn::Max(hn::Max(gap(c.r, 0), gap(c.g, 1)), gap(c.b, 2)) < slack);
      if (hn::AllFalse(du32, same)) continue;
      const Floats alpha = c.a * splat(pair[7]);
      pixels = hn::IfThenElse(
          same, toPixels({alpha * splat(pair[4]), alpha * splat(pair[5]), alpha * splat(pair[6]), alpha}), pixels);
    }
    return pixels;
  });
}

void keepBrightKernel(const PlacedPixels input, const PlacedPixels& output, Numbers numbers) {
  const Floats threshold = splat(numbers[0]);
  const Floats steepness = splat(1 / std::max(1 - numbers[0], 1e-3F));
  fillWith(output, [&](int x, int y) HWY_ATTR {
    const Pixels pixels = readAt(input, x, y);
    const Pixels most =
        hn::BitCast(du32, hn::Max(hn::Max(hn::BitCast(du8, pixels), hn::BitCast(du8, hn::ShiftRight<8>(pixels))),
                                  hn::BitCast(du8, hn::ShiftRight<16>(pixels))));
    const Words kept =
        lowWordTwice(roundToInts(clampUnit((lowByteToUnit(most) - threshold) * steepness) * splat(32767)));
    const Halves halves = split(pixels);
    return join({multiplyByFraction(halves.redBlue, kept), multiplyByFraction(halves.greenAlpha, kept)});
  });
}

void findInkKernel(const PlacedPixels input, const PlacedPixels& output, Numbers numbers) {
  const int reach = static_cast<int>(numbers[0]);
  fillWith(output, [&](int x, int y) HWY_ATTR {
    Ints best = hn::Zero(di32);
    for (int offset = -reach; offset <= reach; ++offset) {
      const Ints alpha = hn::BitCast(di32, hn::ShiftRight<24>(readAt(input, x + offset, y)));
      const Ints found = alpha | hn::Set(di32, (255 - std::abs(offset)) << 8);
      best = hn::Max(best, hn::IfThenElseZero(alpha > hn::Set(di32, 31), found));
    }
    return hn::BitCast(du32, best);
  });
}

void paintNearInkKernel(const PlacedPixels input, const PlacedPixels& output, Numbers numbers) {
  const int reach = static_cast<int>(numbers[0]);
  fillWith(output, [&](int x, int y) HWY_ATTR {
    Floats least = splat(255);
    for (int offset = -reach; offset <= reach; ++offset) {
      const Pixels found = readAt(input, x, y + offset);
      const Floats across = splat(255) - hn::ConvertTo(df32, hn::BitCast(di32, hn::ShiftRight<8>(found)));
      const Floats distance = hn::Sqrt(across * across + splat(static_cast<float>(offset * offset)));
      // Ink counts from the threshold, so that rounding across it makes no jump.
      const Floats ink = clampUnit((lowByteToUnit(found) - splat(31.0F / 255)) * splat(255.0F / 224));
      least = hn::Min(least, distance - ink);
    }
    Floats coverage = clampUnit(splat(numbers[1]) - least);
    if (numbers[2] > 0) coverage = hn::IfThenElseZero(coverage > splat(0.7F), splat(1));
    return toPixels({coverage * splat(numbers[4]), coverage * splat(numbers[5]), coverage * splat(numbers[6]),
                     coverage * splat(numbers[7])});
  });
}

}  // namespace
}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso::raster {

#define GESSO_DISPATCH_PASS(name)                                                                    \
  HWY_EXPORT(name##Kernel);                                                                          \
  void name(const PlacedPixels& input, const PlacedPixels& output, std::span<const float> numbers) { \
    HWY_DYNAMIC_DISPATCH(name##Kernel)(input, output, numbers);                                      \
  }
GESSO_DISPATCH_PASS(halve)
GESSO_DISPATCH_PASS(convolve)
GESSO_DISPATCH_PASS(applyColorMatrix)
GESSO_DISPATCH_PASS(swapColors)
GESSO_DISPATCH_PASS(keepBright)
GESSO_DISPATCH_PASS(findInk)
GESSO_DISPATCH_PASS(paintNearInk)
#undef GESSO_DISPATCH_PASS

}  // namespace gesso::raster
#endif
