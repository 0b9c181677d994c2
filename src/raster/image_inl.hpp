// Shading a column of an image or a pattern.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_IMAGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_IMAGE_INL
#undef GESSO_RASTER_IMAGE_INL
#else
#define GESSO_RASTER_IMAGE_INL
#endif

#include "raster/blend_inl.hpp"
#include "raster/gradient_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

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
    return roundToInts(clamp(position, hn::Zero(df32), size_) * splat(subtexels));
  }
  /// Clamped as an unsigned number, so that even NaN gives a valid index.
  HWY_INLINE Ints index(Ints fixed) const {
    return hn::BitCast(di32, hn::Min(hn::ShiftRight<7>(hn::BitCast(du32, fixed)), hn::BitCast(du32, last_)));
  }

  Floats size_;
  Ints last_;
  bool repeats_;
};

/// Reads the same columns from any row of texels. Unless the image is being shrunk they lie within one vector's width,
/// and a load and a shuffle do the work of a gather.
class RowReader {
 public:
  HWY_INLINE explicit RowReader(Ints columns) : columns_(columns) {
    alignas(64) std::int32_t values[lanes];
    hn::Store(columns, di32, values);
    start_ = std::min(values[0], values[lanes - 1]);
    offsets_ = columns - hn::Set(di32, start_);
    close_ = hn::AllTrue(di32, (offsets_ & hn::Set(di32, -lanes)) == hn::Zero(di32));
  }

  HWY_INLINE Pixels read(const Pixel* row) const {
    if (!close_) return hn::GatherIndex(du32, row, columns_);
    return hn::TableLookupLanes(hn::LoadU(du32, row + start_), hn::IndicesFromVec(du32, offsets_));
  }

 private:
  Ints columns_;
  Ints offsets_;
  int start_;
  bool close_;
};

/// For an upright image: the vertical positions of a vector of rows, starting at `y`.
HWY_INLINE Floats rowPositions(const Shader& shader, int y) {
  return splat(shader.f) + countFrom(static_cast<float>(y - shader.originY)) * splat(shader.d);
}

HWY_INLINE void sampleUprightNearest(const ImageShader& shader, int x, int y, int height, Pixel* out) {
  const Plane<const Pixel> texels = shader.texels;
  const RowReader reader(Axis(texels.width, shader.tilingX).nearest(SamplePoints(shader, x, y).next().x));
  const Axis vertical(texels.height, shader.tilingY);
  alignas(64) std::int32_t rows[maxBandHeight];
  for (int i = 0; i < height; i += lanes) hn::Store(vertical.nearest(rowPositions(shader, y + i)), di32, rows + i);
  for (int i = 0; i < height; ++i) hn::Store(reader.read(texels.row(rows[i])), du32, out + i * lanes);
}

/// Each row of texels is filtered across once, however many rows of the target use it.
HWY_INLINE void sampleUprightLinear(const ImageShader& shader, int x, int y, int height, Pixel* out) {
  const Plane<const Pixel> texels = shader.texels;
  const Taps across = Axis(texels.width, shader.tilingX).linear(SamplePoints(shader, x, y).next().x);
  const RowReader left(across.first);
  const RowReader right(across.second);
  const auto filter = [&](int row) HWY_ATTR {
    return interpolate(split(left.read(texels.row(row))), split(right.read(texels.row(row))), across.fraction);
  };

  const Axis vertical(texels.height, shader.tilingY);
  alignas(64) std::int32_t upperRows[maxBandHeight];
  alignas(64) std::int32_t lowerRows[maxBandHeight];
  alignas(64) std::uint32_t fractions[maxBandHeight];
  for (int i = 0; i < height; i += lanes) {
    const Taps down = vertical.linear(rowPositions(shader, y + i));
    hn::Store(down.first, di32, upperRows + i);
    hn::Store(down.second, di32, lowerRows + i);
    hn::Store(hn::BitCast(du32, down.fraction), du32, fractions + i);
  }

  int upperRow = -1;
  int lowerRow = -1;
  Halves upper{hn::Zero(du16), hn::Zero(du16)};
  Halves lower = upper;
  for (int i = 0; i < height; ++i) {
    if (upperRows[i] != upperRow) {
      upperRow = upperRows[i];
      if (HWY_UNLIKELY(upperRow != lowerRow)) lower = filter(upperRow);
      upper = lower;
      lowerRow = lowerRows[i];
      lower = filter(lowerRow);
    }
    hn::Store(join(interpolate(upper, lower, hn::BitCast(du16, hn::Set(du32, fractions[i])))), du32, out + i * lanes);
  }
}

/// Samples at any angle.
class TexelGrid {
 public:
  HWY_INLINE explicit TexelGrid(const ImageShader& shader)
      : texels_(shader.texels.data),
        stride_(hn::Set(di32, static_cast<std::int32_t>(shader.texels.stride))),
        across_(shader.texels.width, shader.tilingX),
        down_(shader.texels.height, shader.tilingY) {}

  HWY_INLINE Pixels nearest(const Points& p) const { return at(across_.nearest(p.x), down_.nearest(p.y) * stride_); }

  HWY_INLINE Pixels linear(const Points& p) const {
    const Taps x = across_.linear(p.x);
    const Taps y = down_.linear(p.y);
    const Ints upperRow = y.first * stride_;
    const Ints lowerRow = y.second * stride_;
    const Halves upper = interpolate(split(at(x.first, upperRow)), split(at(x.second, upperRow)), x.fraction);
    const Halves lower = interpolate(split(at(x.first, lowerRow)), split(at(x.second, lowerRow)), x.fraction);
    return join(interpolate(upper, lower, y.fraction));
  }

  HWY_INLINE Pixels cubic(const Points& p) const {
    const Points before{hn::Floor(p.x - splat(1.5F)) + splat(0.5F), hn::Floor(p.y - splat(1.5F)) + splat(0.5F)};
    Ints columns[4];
    Floats columnWeights[4];
    for (int i = 0; i < 4; ++i) {
      const Floats x = before.x + splat(static_cast<float>(i));
      columns[i] = across_.nearest(x);
      columnWeights[i] = cubicWeight(x - p.x);
    }
    Channels sum{hn::Zero(df32), hn::Zero(df32), hn::Zero(df32), hn::Zero(df32)};
    for (int j = 0; j < 4; ++j) {
      const Floats y = before.y + splat(static_cast<float>(j));
      const Ints row = down_.nearest(y) * stride_;
      const Floats rowWeight = cubicWeight(y - p.y);
      for (int i = 0; i < 4; ++i) {
        const Channels texel = toChannels(at(columns[i], row));
        const Floats weight = columnWeights[i] * rowWeight;
        sum = {sum.r + texel.r * weight, sum.g + texel.g * weight, sum.b + texel.b * weight, sum.a + texel.a * weight};
      }
    }
    return toPixels(sum);
  }

 private:
  HWY_INLINE Pixels at(Ints column, Ints rowStart) const { return hn::GatherIndex(du32, texels_, rowStart + column); }

  /// The Catmull-Rom spline.
  static HWY_INLINE Floats cubicWeight(Floats offset) {
    const Floats d = hn::Min(hn::Abs(offset), splat(2));
    const Floats near = (splat(1.5F) * d - splat(2.5F)) * d * d + splat(1);
    const Floats far = ((splat(2.5F) - splat(0.5F) * d) * d - splat(4)) * d + splat(2);
    return hn::IfThenElse(d < splat(1), near, far);
  }

  const Pixel* texels_;
  Ints stride_;
  Axis across_;
  Axis down_;
};

HWY_NOINLINE inline void sampleTurned(const ImageShader& shader, int x, int y, int height, Pixel* out) {
  const TexelGrid grid(shader);
  SamplePoints points(shader, x, y);
  Pixel* const end = out + height * lanes;
  switch (shader.sampling) {
    case Sampling::Nearest:
      for (; out != end; out += lanes) hn::Store(grid.nearest(points.next()), du32, out);
      break;
    case Sampling::Linear:
      for (; out != end; out += lanes) hn::Store(grid.linear(points.next()), du32, out);
      break;
    case Sampling::Cubic:
      for (; out != end; out += lanes) hn::Store(grid.cubic(points.next()), du32, out);
      break;
  }
}

/// How much of a sample comes from inside the image, along one axis.
HWY_INLINE Floats shareInside(Floats position, int size, Tiling tiling, Sampling sampling) {
  if (tiling != Tiling::Transparent) return splat(1);
  const Floats depth = hn::Min(position, splat(static_cast<float>(size)) - position);
  return clampUnit(sampling == Sampling::Nearest ? depth * splat(1e6F) + splat(1) : depth + splat(0.5F));
}

HWY_NOINLINE inline void fadeOutside(const ImageShader& shader, int x, int y, int height, Pixel* out) {
  SamplePoints points(shader, x, y);
  for (Pixel* const end = out + height * lanes; out != end; out += lanes) {
    const Points p = points.next();
    const Floats share = shareInside(p.x, shader.texels.width, shader.tilingX, shader.sampling) *
                         shareInside(p.y, shader.texels.height, shader.tilingY, shader.sampling);
    hn::Store(scale(hn::Load(du32, out), toWeights(share)), du32, out);
  }
}

/// The texels themselves, if the block maps onto them one for one.
HWY_INLINE const Pixel* texelsInPlace(const ImageShader& shader, const Box& block) {
  if (shader.sampling != Sampling::Nearest || shader.a != 1 || shader.d != 1 || shader.b != 0 || shader.c != 0)
    return nullptr;
  if (!(std::abs(shader.e) + std::abs(shader.f) < 1e6F)) return nullptr;
  const Box source =
      block.moved(floorToInt(shader.e - 1.0 / 256) - shader.originX, floorToInt(shader.f - 1.0 / 256) - shader.originY);
  return Box{0, 0, shader.texels.width, shader.texels.height}.contains(source)
             ? shader.texels.at(source.left, source.top)
             : nullptr;
}

HWY_NOINLINE inline void shadeImage(const ImageShader& shader, int x, int y, int height, Pixel* out) {
  if (shader.b != 0 || shader.c != 0 || shader.sampling == Sampling::Cubic) {
    sampleTurned(shader, x, y, height, out);
  } else if (shader.sampling == Sampling::Nearest) {
    sampleUprightNearest(shader, x, y, height, out);
  } else {
    sampleUprightLinear(shader, x, y, height, out);
  }
  if (shader.tilingX == Tiling::Transparent || shader.tilingY == Tiling::Transparent)
    fadeOutside(shader, x, y, height, out);
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
