// Sampling images and patterns. Highway compiles this file once for each SIMD target.

#include <cstring>

#include "canvas/raster/kernels.hpp"
#include "sim/core/hints.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "canvas/raster/images.cpp"
#include <hwy/foreach_target.h>

#include "canvas/raster/shading_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {
namespace {

/// The two texels either side of each sample along one axis, and how far the sample is towards the second.
struct Taps {
  Ints first;
  Ints second;
  Words fraction;
};

/// Turns positions along one axis of an image into texel indices, which are always valid.
class Axis {
 public:
  /// `step` is how far apart the samples are.
  HWY_INLINE Axis(int size, Tiling tiling, float step)
      : size_(splat(static_cast<float>(size))),
        tieBreak_(splat(std::min(step / 16, 1.0F / 256))),
        last_(hn::Set(di32, size - 1)),
        repeats_(tiling == Tiling::Repeat) {}

  /// A sample exactly between two texels takes the earlier one, as in browsers.
  HWY_INLINE Ints nearest(Floats position) const {
    position -= tieBreak_;
    if (repeats_) position -= hn::Floor(position / size_) * size_;
    return withinImage(roundToInts(clamp(position - splat(0.5F), hn::Zero(df32), size_)));
  }

  /// Past the last texel of an image that does not repeat, the fraction is 0.
  HWY_INLINE Taps linear(Floats position) const {
    const Ints fixed = toSubtexels(position - splat(0.5F));
    const Ints first = index(fixed);
    const Ints second = repeats_ ? hn::IfThenZeroElse(first == last_, first + hn::Set(di32, 1))
                                 : hn::Min(first + hn::Set(di32, 1), last_);
    // The low byte becomes the high byte of both words; its top bit belongs to the index.
    return {first, second, shuffleBytes<0x00800080>(fixed) & splatWords(0x7f00)};
  }

 private:
  static constexpr int subtexels = 128;

  HWY_INLINE Ints toSubtexels(Floats position) const {
    if (repeats_) position -= hn::Floor((position + splat(0.5F / subtexels)) / size_) * size_;
    return roundToInts(clamp(position, hn::Zero(df32), repeats_ ? size_ : size_ - splat(1)) * splat(subtexels));
  }
  HWY_INLINE Ints index(Ints fixed) const {
    return withinImage(hn::BitCast(di32, hn::ShiftRight<7>(hn::BitCast(du32, fixed))));
  }
  /// Clamped as an unsigned number, so that even NaN gives a valid index.
  HWY_INLINE Ints withinImage(Ints texel) const {
    return hn::BitCast(di32, hn::Min(hn::BitCast(du32, texel), hn::BitCast(du32, last_)));
  }

  Floats size_;
  Floats tieBreak_;
  Ints last_;
  bool repeats_;
};

// Samplers go down a column and hand each row to one of these.

struct RowWriter {
  Pixel* row;
  std::ptrdiff_t stride = lanes;

  HWY_INLINE void operator()(Pixels pixels) {
    hn::StoreU(pixels, du32, row);
    row += stride;
  }
  HWY_INLINE void operator()(const Halves& halves) { (*this)(join(halves)); }
};

struct RowBlender {
  RowWriter writer;

  HWY_INLINE void operator()(Pixels pixels) { writer(sourceOver(hn::LoadU(du32, writer.row), pixels)); }
  HWY_INLINE void operator()(const Halves& source) { writer(sourceOver(hn::LoadU(du32, writer.row), source)); }
};

/// For a column that is narrower than a vector.
struct PartBlender {
  RowBlender blender;
  Pixels inside;

  HWY_INLINE void operator()(Pixels pixels) { blender(pixels & inside); }
  HWY_INLINE void operator()(const Halves& halves) { (*this)(join(halves)); }
};

/// Reads columns that follow one another, as they do when an image is only moved.
struct AdjacentColumns {
  int start;

  static HWY_INLINE bool fits(Ints columns) {
    const Ints numbers = hn::ConvertTo(di32, laneNumbers());
    return hn::AllTrue(di32, columns - numbers == hn::Set(di32, hn::GetLane(columns)));
  }
  HWY_INLINE Pixels read(const Pixel* row) const { return hn::LoadU(du32, row + start); }
};

/// Reads the same columns from any row of texels. Unless the image is being shrunk they lie within one vector's width,
/// and a load and a shuffle do the work of a gather.
class NearColumns {
 public:
  HWY_INLINE explicit NearColumns(Ints columns)
      : start_(std::min(hn::GetLane(columns), hn::GetLane(hn::Reverse(di32, columns)))),
        offsets_(columns - hn::Set(di32, start_)) {}

  HWY_INLINE bool valid() const { return hn::AllTrue(di32, (offsets_ & hn::Set(di32, -lanes)) == hn::Zero(di32)); }
  HWY_INLINE Pixels read(const Pixel* row) const { return pickLanes(hn::LoadU(du32, row + start_), offsets_); }

 private:
  int start_;
  Ints offsets_;
};

struct AnyColumns {
  Ints columns;

  HWY_INLINE Pixels read(const Pixel* row) const { return hn::GatherIndex(du32, row, columns); }
};

/// Samples an upright image, whose rows are the same in every column.
class UprightSampler {
 public:
  HWY_INLINE UprightSampler(const ImageSource& pixelSource, int y, int height)
      : pixelSource_(pixelSource), height_(height) {
    const Axis vertical(pixelSource.texels.height, pixelSource.tilingY, std::abs(pixelSource.d));
    const Ints stride = hn::Set(di32, static_cast<std::int32_t>(pixelSource.texels.stride));
    for (int i = 0; i < height; i += lanes) {
      const Floats at =
          splat(pixelSource.f) + countFrom(static_cast<float>(y + i - pixelSource.originY)) * splat(pixelSource.d);
      if (pixelSource.sampling == Sampling::Nearest) {
        hn::Store(vertical.nearest(at) * stride, di32, upperRows_ + i);
        continue;
      }
      const Taps down = vertical.linear(at);
      hn::Store(down.first * stride, di32, upperRows_ + i);
      hn::Store(down.second * stride, di32, lowerRows_ + i);
      hn::Store(hn::BitCast(du32, down.fraction), du32, fractions_ + i);
    }
  }

  template <typename Sink>
  HWY_INLINE void sample(int x, Sink sink) const {
    const Axis horizontal(pixelSource_.texels.width, pixelSource_.tilingX, std::abs(pixelSource_.a));
    const Floats at =
        countFrom(static_cast<float>(x - pixelSource_.originX)) * splat(pixelSource_.a) + splat(pixelSource_.e);
    if (pixelSource_.sampling == Sampling::Nearest) {
      const Ints columns = horizontal.nearest(at);
      if (AdjacentColumns::fits(columns)) return nearest(AdjacentColumns{hn::GetLane(columns)}, sink);
      const NearColumns near(columns);
      return near.valid() ? nearest(near, sink) : nearest(AnyColumns{columns}, sink);
    }
    const Taps across = horizontal.linear(at);
    if (AdjacentColumns::fits(across.first) && pixelSource_.tilingX != Tiling::Repeat) {
      // The texel after the image's last has no weight, and a row's padding makes it safe to read.
      const int start = hn::GetLane(across.first);
      return linear(AdjacentColumns{start}, AdjacentColumns{start + 1}, across.fraction, sink);
    }
    const NearColumns left(across.first);
    const NearColumns right(across.second);
    if (left.valid() && right.valid()) return linear(left, right, across.fraction, sink);
    linear(AnyColumns{across.first}, AnyColumns{across.second}, across.fraction, sink);
  }

 private:
  template <typename Columns, typename Sink>
  HWY_INLINE void nearest(const Columns& columns, Sink sink) const {
    const Pixel* texels = pixelSource_.texels.data;
    for (const std::int32_t row : std::span(upperRows_, height_)) sink(columns.read(texels + row));
  }

  /// Each row of texels is filtered across once, however many rows of the target use it.
  template <typename Columns, typename Sink>
  HWY_INLINE void linear(const Columns& left, const Columns& right, Words across, Sink sink) const {
    const Pixel* texels = pixelSource_.texels.data;
    const auto filter = [&](int row) HWY_ATTR {
      return interpolate(split(left.read(texels + row)), split(right.read(texels + row)), across);
    };
    int upperRow = -1;
    int lowerRow = -1;
    Halves upper{hn::Zero(du16), hn::Zero(du16)};
    Halves lower = upper;
    for (int i = 0, height = height_; i < height; ++i) {
      if (HWY_LIKELY(upperRows_[i] != upperRow)) {
        upperRow = upperRows_[i];
        if (HWY_UNLIKELY(upperRow != lowerRow)) lower = filter(upperRow);
        upper = lower;
        lowerRow = lowerRows_[i];
        lower = filter(lowerRow);
      }
      sink(interpolate(upper, lower, hn::BitCast(du16, hn::Set(du32, fractions_[i]))));
    }
  }

  alignas(64) std::int32_t upperRows_[maxBandHeight];
  alignas(64) std::int32_t lowerRows_[maxBandHeight];
  alignas(64) std::uint32_t fractions_[maxBandHeight];
  const ImageSource& pixelSource_;
  int height_;
};

/// Samples at any angle.
class TurnedSampler {
 public:
  HWY_INLINE TurnedSampler(const ImageSource& pixelSource, int x, int y)
      : texels_(pixelSource.texels),
        stride_(hn::Set(di32, static_cast<std::int32_t>(texels_.stride))),
        across_(texels_.width, pixelSource.tilingX, std::abs(pixelSource.a) + std::abs(pixelSource.c)),
        down_(texels_.height, pixelSource.tilingY, std::abs(pixelSource.b) + std::abs(pixelSource.d)),
        points_(pixelSource, x, y) {}

  HWY_INLINE void nearest(int height, RowWriter sink) {
    for (int i = 0; i < height; ++i) {
      const Points p = points_.next();
      sink(at(across_.nearest(p.x), down_.nearest(p.y) * stride_));
    }
  }

  HWY_INLINE void linearRepeating(int height, RowWriter sink) {
    for (int i = 0; i < height; ++i) {
      const Points p = points_.next();
      const Taps x = across_.linear(p.x);
      const Taps y = down_.linear(p.y);
      const auto filter = [&](Ints row) HWY_ATTR {
        return interpolate(split(at(x.first, row * stride_)), split(at(x.second, row * stride_)), x.fraction);
      };
      sink(join(interpolate(filter(y.first), filter(y.second), y.fraction)));
    }
  }

  /// Without repeats a sample's four texels are two adjacent pairs. Copying those with plain moves is several times
  /// quicker than four gathers, as long as the vector loads come well after the stores.
  HWY_INLINE void linear(int height, RowWriter sink) {
    constexpr int most = maxBandHeight * lanes;
    alignas(64) std::int32_t corners[most];
    alignas(64) std::uint32_t fractions[2][most];
    alignas(64) Pixel pairs[2][2 * most];
    const int count = height * lanes;
    for (int i = 0; i < count; i += lanes) {
      const Points p = points_.next();
      const Taps x = across_.linear(p.x);
      const Taps y = down_.linear(p.y);
      hn::Store(y.first * stride_ + x.first, di32, corners + i);
      hn::Store(hn::BitCast(du32, x.fraction), du32, fractions[0] + i);
      hn::Store(hn::BitCast(du32, y.fraction), du32, fractions[1] + i);
    }
    const Pixel* upper = texels_.data;
    const Pixel* lower = upper + texels_.stride;
    for (std::ptrdiff_t i = 0; i < count; i += 4) {
      GESSO_UNROLL(4)
      for (std::ptrdiff_t j = 0; j < 4; ++j) {
        const std::ptrdiff_t corner = corners[i + j];
        std::memcpy(pairs[0] + 2 * (i + j), upper + corner, 2 * sizeof(Pixel));
        std::memcpy(pairs[1] + 2 * (i + j), lower + corner, 2 * sizeof(Pixel));
      }
    }
    for (int i = 0; i < count; i += lanes) {
      const auto fraction = [&](int axis) HWY_ATTR { return hn::BitCast(du16, hn::Load(du32, fractions[axis] + i)); };
      const auto filter = [&](const Pixel* row) HWY_ATTR {
        const Pixels low = hn::Load(du32, row + 2 * i);
        const Pixels high = hn::Load(du32, row + 2 * i + lanes);
        return interpolate(split(hn::ConcatEven(du32, high, low)), split(hn::ConcatOdd(du32, high, low)), fraction(0));
      };
      sink(join(interpolate(filter(pairs[0]), filter(pairs[1]), fraction(1))));
    }
  }

 private:
  HWY_INLINE Pixels at(Ints column, Ints rowStart) const {
    return hn::GatherIndex(du32, texels_.data, rowStart + column);
  }

  Plane<const Pixel> texels_;
  Ints stride_;
  Axis across_;
  Axis down_;
  SamplePoints points_;
};

HWY_NOINLINE void sampleTurned(const ImageSource& pixelSource, int x, int y, int height, Pixel* out) {
  TurnedSampler sampler(pixelSource, x, y);
  if (pixelSource.sampling == Sampling::Nearest) return sampler.nearest(height, {out});
  if (pixelSource.tilingX == Tiling::Repeat || pixelSource.tilingY == Tiling::Repeat)
    return sampler.linearRepeating(height, {out});
  sampler.linear(height, {out});
}

/// The four texels around each sample along one axis, and their weights in Mitchell's filter.
struct CubicTaps {
  Ints texels[4];
  Floats weights[4];

  HWY_INLINE CubicTaps(Floats position, int size) {
    constexpr float terms[4][4] = {{1, -9, 15, -7}, {16, 0, -36, 21}, {1, 9, 27, -21}, {0, 0, -6, 7}};
    position = clamp(position - splat(0.5F), splat(-2), splat(static_cast<float>(size + 1)));
    const Floats first = hn::Floor(position);
    const Floats t = position - first;
    for (int i = 0; i < 4; ++i) {
      texels[i] = hn::Min(hn::Max(roundToInts(first) + hn::Set(di32, i - 1), hn::Zero(di32)), hn::Set(di32, size - 1));
      weights[i] = (splat(terms[i][0]) + t * (splat(terms[i][1]) + t * (splat(terms[i][2]) + t * splat(terms[i][3])))) *
                   splat(1.0F / 18);
    }
  }
};

HWY_NOINLINE void sampleCubic(const ImageSource& pixelSource, int x, int y, int height, Pixel* out) {
  const Plane<const Pixel>& texels = pixelSource.texels;
  const Ints stride = hn::Set(di32, static_cast<std::int32_t>(texels.stride));
  SamplePoints points(pixelSource, x, y);
  for (Pixel* const end = out + height * lanes; out != end; out += lanes) {
    const Points p = points.next();
    const CubicTaps across(p.x, texels.width);
    const CubicTaps down(p.y, texels.height);
    Floats sums[4] = {splat(0), splat(0), splat(0), splat(0)};
    for (int i = 0; i < 16; ++i) {
      Pixels pixels = hn::GatherIndex(du32, texels.data, down.texels[i / 4] * stride + across.texels[i % 4]);
      const Floats weight = down.weights[i / 4] * across.weights[i % 4];
      GESSO_UNROLL(4)
      for (int channel = 0; channel < 4; ++channel, pixels = hn::ShiftRight<8>(pixels))
        sums[channel] += weight * hn::ConvertTo(df32, hn::BitCast(di32, pixels & hn::Set(du32, 255)));
    }
    const Floats alpha = clamp(sums[3], splat(0), splat(255));
    Ints joined = hn::Zero(di32);
    for (int channel = 3; channel >= 0; --channel)
      joined = hn::ShiftLeft<8>(joined) | roundToInts(clamp(sums[channel], splat(0), alpha));
    hn::Store(hn::BitCast(du32, joined), du32, out);
  }
}

/// How much of a sample comes from inside the image, along one axis.
HWY_INLINE Floats shareInside(Floats position, int size, Tiling tiling, Sampling sampling) {
  if (tiling != Tiling::Transparent) return splat(1);
  const Floats depth = hn::Min(position, splat(static_cast<float>(size)) - position);
  return clampUnit(sampling == Sampling::Nearest ? depth * splat(1e6F) + splat(1) : depth + splat(0.5F));
}

HWY_NOINLINE void fadeOutside(const ImageSource& pixelSource, int x, int y, int height, Pixel* out) {
  SamplePoints points(pixelSource, x, y);
  for (Pixel* const end = out + height * lanes; out != end; out += lanes) {
    const Points p = points.next();
    const Floats share = shareInside(p.x, pixelSource.texels.width, pixelSource.tilingX, pixelSource.sampling) *
                         shareInside(p.y, pixelSource.texels.height, pixelSource.tilingY, pixelSource.sampling);
    hn::Store(scale(hn::Load(du32, out), toWeights(share)), du32, out);
  }
}

}  // namespace

const Pixel* texelsInPlace(const ImageSource& pixelSource, const Box& block) {
  if (pixelSource.sampling != Sampling::Nearest || pixelSource.a != 1 || pixelSource.d != 1 || pixelSource.b != 0 ||
      pixelSource.c != 0)
    return nullptr;
  if (!(std::abs(pixelSource.e) + std::abs(pixelSource.f) < 1e6F)) return nullptr;
  const Box source = block.moved(floorToInt(pixelSource.e - 1.0 / 256) - pixelSource.originX,
                                 floorToInt(pixelSource.f - 1.0 / 256) - pixelSource.originY);
  return Box{0, 0, pixelSource.texels.width, pixelSource.texels.height}.contains(source)
             ? pixelSource.texels.at(source.left, source.top)
             : nullptr;
}

void shadeImage(const ImageSource& pixelSource, int x, int y, int height, Pixel* out) {
  if (pixelSource.sampling == Sampling::Cubic) return sampleCubic(pixelSource, x, y, height, out);
  if (pixelSource.upright()) {
    UprightSampler(pixelSource, y, height).sample(x, RowWriter{out});
  } else {
    sampleTurned(pixelSource, x, y, height, out);
  }
  if (pixelSource.fadesOut()) fadeOutside(pixelSource, x, y, height, out);
}

void overlayImage(const ImageSource& pixelSource, const PlacedPixels& target, const Box& box) {
  const UprightSampler sampler(pixelSource, box.top, box.height());
  for (int x = box.left; x < box.right; x += lanes) {
    const RowWriter writer{target.at(x, box.top), target.stride};
    if (box.right - x < lanes) {
      sampler.sample(x, PartBlender{{writer}, hn::BitCast(du32, firstPixels(box.right - x))});
    } else {
      pixelSource.opaque ? sampler.sample(x, writer) : sampler.sample(x, RowBlender{writer});
    }
  }
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
