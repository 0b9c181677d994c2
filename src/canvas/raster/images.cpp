// Sampling images and patterns. Highway compiles this file once for each SIMD target.

#include <cstring>

#include "raster/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/images.cpp"
#include <hwy/foreach_target.h>

#include "raster/shading_inl.hpp"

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
  HWY_INLINE Axis(int size, Tiling tiling)
      : size_(splat(static_cast<float>(size))), last_(hn::Set(di32, size - 1)), repeats_(tiling == Tiling::Repeat) {}

  /// A sample exactly between two texels takes the earlier one, as in browsers.
  HWY_INLINE Ints nearest(Floats position) const { return index(toSubtexels(position - splat(1.0F / subtexels))); }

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
  /// Clamped as an unsigned number, so that even NaN gives a valid index.
  HWY_INLINE Ints index(Ints fixed) const {
    return hn::BitCast(di32, hn::Min(hn::ShiftRight<7>(hn::BitCast(du32, fixed)), hn::BitCast(du32, last_)));
  }

  Floats size_;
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
  /// The same sums as `sourceOver`, without joining the source only to take its alpha out again.
  HWY_INLINE void operator()(const Halves& source) {
    const Weights kept = splatWords(256) - shuffleBytes<0x03020302>(source.greenAlpha);
    const Words backdrop = hn::BitCast(du16, hn::LoadU(du32, writer.row));
    writer(add(source, {scaleHighBytes(hn::ShiftLeft<8>(backdrop), kept),
                        scaleHighBytes(backdrop & splatWords(0xff00), kept)}));
  }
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
  HWY_INLINE UprightSampler(const ImageShader& shader, int y, int height) : shader_(shader), height_(height) {
    const Axis vertical(shader.texels.height, shader.tilingY);
    const Ints stride = hn::Set(di32, static_cast<std::int32_t>(shader.texels.stride));
    for (int i = 0; i < height; i += lanes) {
      const Floats at = splat(shader.f) + countFrom(static_cast<float>(y + i - shader.originY)) * splat(shader.d);
      if (shader.sampling == Sampling::Nearest) {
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
    const Axis horizontal(shader_.texels.width, shader_.tilingX);
    const Floats at = countFrom(static_cast<float>(x - shader_.originX)) * splat(shader_.a) + splat(shader_.e);
    if (shader_.sampling == Sampling::Nearest) {
      const Ints columns = horizontal.nearest(at);
      if (AdjacentColumns::fits(columns)) return nearest(AdjacentColumns{hn::GetLane(columns)}, sink);
      const NearColumns near(columns);
      return near.valid() ? nearest(near, sink) : nearest(AnyColumns{columns}, sink);
    }
    const Taps across = horizontal.linear(at);
    if (AdjacentColumns::fits(across.first) && shader_.tilingX != Tiling::Repeat) {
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
    const Pixel* texels = shader_.texels.data;
    for (const std::int32_t row : std::span(upperRows_, height_)) sink(columns.read(texels + row));
  }

  /// Each row of texels is filtered across once, however many rows of the target use it.
  template <typename Columns, typename Sink>
  HWY_INLINE void linear(const Columns& left, const Columns& right, Words across, Sink sink) const {
    const Pixel* texels = shader_.texels.data;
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
  const ImageShader& shader_;
  int height_;
};

/// Samples at any angle.
class TurnedSampler {
 public:
  HWY_INLINE TurnedSampler(const ImageShader& shader, int x, int y)
      : texels_(shader.texels),
        stride_(hn::Set(di32, static_cast<std::int32_t>(texels_.stride))),
        across_(texels_.width, shader.tilingX),
        down_(texels_.height, shader.tilingY),
        points_(shader, x, y) {}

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
#pragma GCC unroll 4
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

HWY_NOINLINE void sampleTurned(const ImageShader& shader, int x, int y, int height, Pixel* out) {
  TurnedSampler sampler(shader, x, y);
  if (shader.sampling == Sampling::Nearest) return sampler.nearest(height, {out});
  if (shader.tilingX == Tiling::Repeat || shader.tilingY == Tiling::Repeat)
    return sampler.linearRepeating(height, {out});
  sampler.linear(height, {out});
}

/// How much of a sample comes from inside the image, along one axis.
HWY_INLINE Floats shareInside(Floats position, int size, Tiling tiling, Sampling sampling) {
  if (tiling != Tiling::Transparent) return splat(1);
  const Floats depth = hn::Min(position, splat(static_cast<float>(size)) - position);
  return clampUnit(sampling == Sampling::Nearest ? depth * splat(1e6F) + splat(1) : depth + splat(0.5F));
}

HWY_NOINLINE void fadeOutside(const ImageShader& shader, int x, int y, int height, Pixel* out) {
  SamplePoints points(shader, x, y);
  for (Pixel* const end = out + height * lanes; out != end; out += lanes) {
    const Points p = points.next();
    const Floats share = shareInside(p.x, shader.texels.width, shader.tilingX, shader.sampling) *
                         shareInside(p.y, shader.texels.height, shader.tilingY, shader.sampling);
    hn::Store(scale(hn::Load(du32, out), toWeights(share)), du32, out);
  }
}

}  // namespace

const Pixel* texelsInPlace(const ImageShader& shader, const Box& block) {
  if (shader.sampling != Sampling::Nearest || shader.a != 1 || shader.d != 1 || shader.b != 0 || shader.c != 0)
    return nullptr;
  if (!(std::abs(shader.e) + std::abs(shader.f) < 1e6F)) return nullptr;
  const Box source =
      block.moved(floorToInt(shader.e - 1.0 / 256) - shader.originX, floorToInt(shader.f - 1.0 / 256) - shader.originY);
  return Box{0, 0, shader.texels.width, shader.texels.height}.contains(source)
             ? shader.texels.at(source.left, source.top)
             : nullptr;
}

void shadeImage(const ImageShader& shader, int x, int y, int height, Pixel* out) {
  if (shader.upright()) {
    UprightSampler(shader, y, height).sample(x, RowWriter{out});
  } else {
    sampleTurned(shader, x, y, height, out);
  }
  if (shader.fadesOut()) fadeOutside(shader, x, y, height, out);
}

void overlayImage(const ImageShader& shader, const Plane<Pixel>& target, const Box& box) {
  const UprightSampler sampler(shader, box.top, box.height());
  for (int x = box.left; x < box.right; x += lanes) {
    const RowWriter writer{target.at(x, box.top), target.stride};
    if (box.right - x < lanes) {
      sampler.sample(x, PartBlender{{writer}, hn::BitCast(du32, firstPixels(box.right - x))});
    } else {
      shader.opaque ? sampler.sample(x, writer) : sampler.sample(x, RowBlender{writer});
    }
  }
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
