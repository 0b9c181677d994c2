// Shading a column of a gradient. Colours are interpolated between the stops themselves, so there is no table to
// build, and a hard stop is exactly where it was asked for. Highway compiles this file once for each SIMD target.

#include "canvas/raster/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "canvas/raster/gradients.cpp"
#include <hwy/foreach_target.h>

#include "canvas/raster/shading_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {
namespace {

/// Finds each lane's segment, with the whole ramp in registers. It must have no more segments than a vector has lanes.
struct ShortRamp {
  const Ramp& ramp;

  HWY_INLINE Ints find(Floats t) const {
    Ints index = hn::Zero(di32);
    for (int i = 1; i < ramp.count; ++i) index -= hn::BitCast(di32, hn::VecFromMask(df32, t >= splat(ramp.starts[i])));
    return index;
  }
  template <typename Tag, typename T>
  HWY_INLINE hn::Vec<Tag> fetch(Tag tag, const T* table, Ints index) const {
    return pickLanes(hn::LoadU(tag, table), index);
  }
};

/// The same for any number of segments, by binary search.
struct LongRamp {
  const Ramp& ramp;

  HWY_INLINE Ints find(Floats t) const {
    Ints index = hn::Zero(di32);
    for (int left = ramp.count; left > 1; left -= left / 2) {
      const Ints middle = index + hn::Set(di32, left / 2);
      index = hn::IfThenElse(hn::RebindMask(di32, t >= hn::GatherIndex(df32, ramp.starts, middle)), middle, index);
    }
    return index;
  }
  template <typename Tag, typename T>
  HWY_INLINE hn::Vec<Tag> fetch(Tag tag, const T* table, Ints index) const {
    return hn::GatherIndex(tag, table, index);
  }
};

/// The segment that each lane is in.
struct Segments {
  Floats low;  ///< The lane stays in it while `low <= t < high`.
  Floats high;
  Floats start;
  Floats slope;  ///< To a fraction of 32,767.
  Halves color;
  Halves change;

  template <typename Lookup>
  static HWY_INLINE Segments at(Floats t, const Lookup& lookup) {
    const Ramp& ramp = lookup.ramp;
    const Ints index = lookup.find(t);
    const auto unlessEnd = [&](int end, Floats bound, float beyond) HWY_ATTR {
      return hn::IfThenElse(hn::RebindMask(df32, index == hn::Set(di32, end)), splat(beyond), bound);
    };
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Floats start = lookup.fetch(df32, ramp.starts, index);
    const Halves from = split(lookup.fetch(du32, ramp.fromColors, index));
    const Halves to = split(lookup.fetch(du32, ramp.toColors, index));
    return {unlessEnd(0, start, -infinity),
            unlessEnd(ramp.count - 1, lookup.fetch(df32, ramp.starts + 1, index), infinity),
            start,
            lookup.fetch(df32, ramp.slopes, index) * splat(32767),
            from,
            {to.redBlue - from.redBlue, to.greenAlpha - from.greenAlpha}};
  }

  HWY_INLINE bool hold(Floats t) const { return hn::AllTrue(df32, hn::And(t >= low, t < high)); }

  HWY_INLINE Halves straightColor(Floats t) const {
    const Words along = lowWordTwice(clamp((t - start) * slope, hn::Zero(df32), splat(32767)) + splat(roundingBias));
    return add(color, {multiplyByFraction(change.redBlue, along), multiplyByFraction(change.greenAlpha, along)});
  }
};

HWY_INLINE Halves premultiplied(const Halves& color, Words inside) {
  // Shuffling gives 257 times the alpha, and half of that is its fraction.
  const Words alpha = hn::ShiftRight<1>(shuffleBytes<0x02020202>(color.greenAlpha)) & inside;
  const Words greenAndFull = color.greenAlpha | hn::BitCast(du16, hn::Set(du32, 0x00ff0000));
  return {multiplyByFraction(color.redBlue, alpha), multiplyByFraction(greenAndFull, alpha)};
}

/// Turns rows of t into rows of pixels. Going down a column, lanes seldom leave their segments.
template <typename Lookup>
HWY_INLINE void colorRows(const Ramp ramp, const float* positions, int height, Pixel* out) {
  const Lookup lookup{ramp};
  for (const float* const end = positions + height * lanes; positions != end;) {
    Floats t = hn::Load(df32, positions);
    const Segments segments = Segments::at(t, lookup);
    do {
      const Halves color = segments.straightColor(t);
      hn::Store(ramp.opaque ? join(color) : join(premultiplied(color, splatWords(0xffff))), du32, out);
      out += lanes;
      positions += lanes;
    } while (positions != end && segments.hold(t = hn::Load(df32, positions)));
  }
}

/// A ramp of two or three stops, which most are. Its colour is measured from the middle one, with no branch.
class BentRamp {
 public:
  static bool suits(const Ramp& ramp) {
    return ramp.count == 1 || (ramp.count == 2 && ramp.toColors[0] == ramp.fromColors[1] && ramp.slopes[0] > 0);
  }

  HWY_INLINE explicit BentRamp(const Ramp& ramp)
      : middle_(splat(ramp.starts[ramp.count - 1])),
        falling_(splat(ramp.slopes[0] * -32767)),
        rising_(splat(ramp.slopes[ramp.count - 1] * 32767)),
        color_(split(hn::Set(du32, ramp.fromColors[ramp.count - 1]))),
        toFirst_(changeTo(ramp.fromColors[0])),
        toLast_(changeTo(ramp.toColors[ramp.count - 1])) {}

  HWY_INLINE Halves straightColor(Floats t) const {
    const auto before = t < middle_;
    const auto pick = [&](Words early, Words late) HWY_ATTR {
      return hn::BitCast(du16, hn::IfThenElse(before, hn::BitCast(df32, early), hn::BitCast(df32, late)));
    };
    const Words along = lowWordTwice(hn::Min((t - middle_) * hn::IfThenElse(before, falling_, rising_), splat(32767)) +
                                     splat(roundingBias));
    return add(color_, {multiplyByFraction(pick(toFirst_.redBlue, toLast_.redBlue), along),
                        multiplyByFraction(pick(toFirst_.greenAlpha, toLast_.greenAlpha), along)});
  }

 private:
  HWY_INLINE Halves changeTo(std::uint32_t color) const {
    const Halves to = split(hn::Set(du32, color));
    return {to.redBlue - color_.redBlue, to.greenAlpha - color_.greenAlpha};
  }

  Floats middle_;
  Floats falling_;
  Floats rising_;
  Halves color_;
  Halves toFirst_;
  Halves toLast_;
};

/// The angle of a point in turns, from 0 to 1. The polynomial is Abramowitz and Stegun's for the arctangent.
HWY_INLINE Floats turnsOf(const Points& p) {
  const Floats x = hn::Abs(p.x);
  const Floats y = hn::Abs(p.y);
  const Floats ratio = hn::Min(x, y) / hn::Max(hn::Max(x, y), splat(1e-20F));
  const Floats square = ratio * ratio;
  Floats sum = splat(0.0208351F);
  for (const float coefficient : {-0.0851330F, 0.1801410F, -0.3302995F, 0.9998660F})
    sum = sum * square + splat(coefficient);
  Floats turns = sum * ratio * splat(static_cast<float>(1 / tau));
  turns = hn::IfThenElse(y > x, splat(0.25F) - turns, turns);
  turns = hn::IfThenElse(p.x < hn::Zero(df32), splat(0.5F) - turns, turns);
  return hn::IfThenElse(p.y < hn::Zero(df32), splat(1) - turns, turns);
}

/// Circle t passes through a point where a t^2 - 2 b t + c = 0.
struct CircleEquation {
  Floats b;
  Floats c;

  HWY_INLINE CircleEquation(const GradientSource& pixelSource, const Points& p)
      : b(p.x * splat(pixelSource.shift) + splat(pixelSource.radius * pixelSource.growth)),
        c(p.x * p.x + p.y * p.y - splat(pixelSource.radius * pixelSource.radius)) {}
};

/// Marks a pixel that no circle of a cone passes through.
constexpr float unpainted = -1e30F;

/// The largest t whose circle passes through the point and has a radius that is not negative.
HWY_INLINE Floats conePosition(const GradientSource& pixelSource, float a, const Points& p) {
  const auto [b, c] = CircleEquation(pixelSource, p);
  const Floats discriminant = b * b - splat(a) * c;
  // This form of the two roots does not cancel, and still gives the only one when a is 0.
  const Floats q = b + hn::CopySign(hn::Sqrt(hn::Max(discriminant, hn::Zero(df32))), b);
  Floats best = splat(unpainted);
  for (int root = 0; root < 2; ++root) {
    const Floats t = root == 0 ? q / splat(a) : c / q;
    const auto real = hn::And(discriminant >= hn::Zero(df32), hn::Abs(t) < splat(1e20F));
    const auto drawn = hn::And(real, splat(pixelSource.radius) + t * splat(pixelSource.growth) >= hn::Zero(df32));
    best = hn::IfThenElse(hn::And(drawn, t > best), t, best);
  }
  return best;
}

/// Hands `take` the t of each row of a linear or a radial gradient.
template <typename Take>
HWY_INLINE void forCommonPositions(const GradientSource& pixelSource, int x, int y, int height, const Take& take) {
  SamplePoints points(pixelSource, x, y);
  if (pixelSource.kind == PixelSource::Kind::Linear) {
    for (int i = 0; i < height; ++i) take(points.next().x);
    return;
  }
  // The root of `CircleEquation`, with its square completed: (b -+ sqrt(u^2 + v^2)) / a.
  const float a = pixelSource.shift * pixelSource.shift - pixelSource.growth * pixelSource.growth;
  const auto combined = [&](float ofX, float ofY, float constant) HWY_ATTR {
    const Floats across = countFrom(static_cast<float>(x - pixelSource.originX));
    return Points{across * splat(ofX * pixelSource.a + ofY * pixelSource.b) +
                      splat(ofX * pixelSource.e + ofY * pixelSource.f + constant),
                  splat(ofX * pixelSource.c + ofY * pixelSource.d)};
  };
  const float scale = std::copysign(1 / a, pixelSource.growth);
  const Points b = combined(pixelSource.shift / a, 0, pixelSource.radius * pixelSource.growth / a);
  const Points u = combined(pixelSource.growth * scale, 0, pixelSource.radius * pixelSource.shift * scale);
  const Points v = combined(0, std::sqrt(-a) * scale, 0);
  const Floats sign = splat(pixelSource.growth > 0 ? 1 : -1);
  // Down a column, u and v run along a line. Its nearest point to the origin is `beside` it, at the row `nearest`.
  const Floats speed = hn::Max(hn::Sqrt(u.y * u.y + v.y * v.y), splat(1e-18F));
  const Floats perSpeed = splat(1) / speed;
  const Floats nearest = hn::Neg(u.x * u.y + v.x * v.y) * perSpeed * perSpeed;
  const Floats beside = (u.x * v.y - v.x * u.y) * perSpeed * perSpeed;
  Floats row = splat(static_cast<float>(y - pixelSource.originY));
  for (int i = 0; i < height; ++i, row += splat(1)) {
    const Floats along = row - nearest;
    take(b.x + row * b.y + sign * speed * hn::Sqrt(along * along + beside * beside));
  }
}

/// Takes a copy of the pixel source, which its stores cannot alias.
HWY_INLINE void findPositions(const GradientSource pixelSource, int x, int y, int height, float* positions) {
  const auto keep = [&](Floats t) HWY_ATTR {
    hn::Store(t, df32, positions);
    positions += lanes;
  };
  if (pixelSource.kind <= PixelSource::Kind::Radial) return forCommonPositions(pixelSource, x, y, height, keep);
  SamplePoints points(pixelSource, x, y);
  const float a = pixelSource.shift * pixelSource.shift - pixelSource.growth * pixelSource.growth;
  for (int i = 0; i < height; ++i)
    keep(pixelSource.kind == PixelSource::Kind::Cone ? conePosition(pixelSource, a, points.next())
                                                     : turnsOf(points.next()));
}

/// In one loop, where the square roots take no time beside the rest.
HWY_NOINLINE void shadeBent(const GradientSource pixelSource, int x, int y, int height, Pixel* out) {
  const BentRamp ramp(pixelSource.ramp);
  forCommonPositions(pixelSource, x, y, height, [&](Floats t) HWY_ATTR {
    const Halves color = ramp.straightColor(t);
    hn::Store(pixelSource.ramp.opaque ? join(color) : join(premultiplied(color, splatWords(0xffff))), du32, out);
    out += lanes;
  });
}

bool isBent(const GradientSource& pixelSource) {
  return pixelSource.kind <= PixelSource::Kind::Radial && BentRamp::suits(pixelSource.ramp);
}

}  // namespace

bool overlayGradient(const GradientSource& pixelSource, CompositeOperation operation, const PlacedPixels& target,
                     const Box& box) {
  if (!isBent(pixelSource)) return false;
  const GradientSource source = pixelSource;  // A copy that the stores cannot alias.
  const BentRamp ramp(source.ramp);
  const std::ptrdiff_t stride = target.stride;
  for (int x = box.left, next = 0; x < box.right; x = next) {
    next = nextColumn(x, box);
    const Words inside = firstPixels(next - x);
    Pixel* row = target.at(x, box.top);
    forCommonPositions(source, x, box.top, box.height(), [&](Floats t) HWY_ATTR {
      const Halves color = premultiplied(ramp.straightColor(t), inside);
      const Pixels backdrop = hn::LoadU(du32, row);
      hn::StoreU(
          operation == CompositeOperation::Lighter ? addSaturated(backdrop, join(color)) : sourceOver(backdrop, color),
          du32, row);
      row += stride;
    });
  }
  return true;
}

void shadeGradient(const GradientSource& pixelSource, int x, int y, int height, Pixel* out) {
  if (isBent(pixelSource)) return shadeBent(pixelSource, x, y, height, out);
  alignas(64) float positions[maxBandHeight * lanes];
  findPositions(pixelSource, x, y, height, positions);
  if (pixelSource.ramp.count <= lanes) {
    colorRows<ShortRamp>(pixelSource.ramp, positions, height, out);
  } else {
    colorRows<LongRamp>(pixelSource.ramp, positions, height, out);
  }
  if (pixelSource.kind != PixelSource::Kind::Cone) return;
  for (int i = 0; i < height * lanes; i += lanes) {
    const auto painted = hn::RebindMask(du32, hn::Load(df32, positions + i) > splat(unpainted));
    hn::Store(hn::IfThenElseZero(painted, hn::Load(du32, out + i)), du32, out + i);
  }
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
