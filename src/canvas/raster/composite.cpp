// All the composite operations and blend modes, by the formulas of the W3C's Compositing and Blending Level 1.
// Highway compiles this file once for each SIMD target.

#include "canvas/raster/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "canvas/raster/composite.cpp"
#include <hwy/foreach_target.h>

#include "canvas/raster/shading_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats screen(Floats a, Floats b) { return a + b - a * b; }

HWY_INLINE Floats hardLight(Floats backdrop, Floats source) {
  const Floats twice = source + source;
  return hn::IfThenElse(source <= splat(0.5F), backdrop * twice, screen(backdrop, twice - splat(1)));
}

HWY_INLINE Floats softLight(Floats backdrop, Floats source) {
  const Floats one = splat(1);
  const Floats polynomial = ((splat(16) * backdrop - splat(12)) * backdrop + splat(4)) * backdrop;
  const Floats lifted = hn::IfThenElse(backdrop <= splat(0.25F), polynomial, hn::Sqrt(backdrop));
  const Floats change = hn::IfThenElse(source <= splat(0.5F), backdrop * (one - backdrop), lifted - backdrop);
  return backdrop + (source + source - one) * change;
}

HWY_INLINE Floats colorDodge(Floats backdrop, Floats source) {
  return hn::Min(splat(1), backdrop / hn::Max(splat(1) - source, splat(1e-6F)));
}

HWY_INLINE Floats blendChannel(CompositeOperation mode, Floats backdrop, Floats source) {
  using enum CompositeOperation;
  const Floats one = splat(1);
  switch (mode) {
    case Overlay: return hardLight(source, backdrop);
    case Darken: return hn::Min(backdrop, source);
    case Lighten: return hn::Max(backdrop, source);
    case ColorDodge: return colorDodge(backdrop, source);
    case ColorBurn: return one - colorDodge(one - backdrop, one - source);
    case HardLight: return hardLight(backdrop, source);
    case SoftLight: return softLight(backdrop, source);
    case Difference: return hn::Abs(backdrop - source);
    default: return backdrop + source - splat(2) * backdrop * source;
  }
}

HWY_INLINE Floats luminosity(const Channels& c) { return c.r * splat(0.3F) + c.g * splat(0.59F) + c.b * splat(0.11F); }
HWY_INLINE Floats smallest(const Channels& c) { return hn::Min(c.r, hn::Min(c.g, c.b)); }
HWY_INLINE Floats largest(const Channels& c) { return hn::Max(c.r, hn::Max(c.g, c.b)); }

/// Moves `from` to `to` in every colour channel, and scales the channels' distances from there.
HWY_INLINE Channels restretch(const Channels& c, Floats from, Floats factor, Floats to) {
  return {(c.r - from) * factor + to, (c.g - from) * factor + to, (c.b - from) * factor + to, c.a};
}

HWY_INLINE Channels withSaturationOf(const Channels& c, const Channels& model) {
  const Floats range = largest(c) - smallest(c);
  const Floats factor = (largest(model) - smallest(model)) / hn::Max(range, splat(1e-6F));
  return restretch(c, smallest(c), factor, hn::Zero(df32));
}

HWY_INLINE Channels withLuminosityOf(const Channels& c, const Channels& model) {
  const Floats own = luminosity(c);
  const Floats wanted = luminosity(model);
  const Floats tiny = splat(1e-6F);
  // Colours that would leave the gamut are pulled towards grey until they fit.
  const Floats roomBelow = wanted / hn::Max(own - smallest(c), tiny);
  const Floats roomAbove = (splat(1) - wanted) / hn::Max(largest(c) - own, tiny);
  return restretch(c, own, hn::Min(splat(1), hn::Min(roomBelow, roomAbove)), wanted);
}

/// Takes and gives straight colours.
HWY_INLINE Channels blendColors(CompositeOperation mode, const Channels& backdrop, const Channels& source) {
  using enum CompositeOperation;
  if (mode < Hue) {
    return {blendChannel(mode, backdrop.r, source.r), blendChannel(mode, backdrop.g, source.g),
            blendChannel(mode, backdrop.b, source.b), source.a};
  }
  Channels tint = mode == Hue || mode == Color ? source : backdrop;
  if (mode == Hue || mode == Saturation) tint = withSaturationOf(tint, mode == Hue ? backdrop : source);
  return withLuminosityOf(tint, mode == Luminosity ? source : backdrop);
}

HWY_INLINE Pixels blend(CompositeOperation mode, Pixels backdropPixels, Pixels sourcePixels) {
  const Channels b = toChannels(backdropPixels);
  const Channels s = toChannels(sourcePixels);
  const Channels blended = blendColors(mode, unpremultiplied(b), unpremultiplied(s));
  const Floats ofSource = splat(1) - b.a;
  const Floats ofBackdrop = splat(1) - s.a;
  const Floats overlap = s.a * b.a;
  return toPixels({s.r * ofSource + b.r * ofBackdrop + blended.r * overlap,
                   s.g * ofSource + b.g * ofBackdrop + blended.g * overlap,
                   s.b * ofSource + b.b * ofBackdrop + blended.b * overlap, s.a + b.a - overlap});
}

/// The operations that need no division, and so fit 16 bits: Porter and Duff's, and screen. The source is
/// scaled by `source + sourceSlope * (the backdrop's alpha)`, the backdrop likewise, and their product by `product`.
struct Factors {
  int source, sourceSlope, backdrop, backdropSlope, product;

  static constexpr Factors of(CompositeOperation operation) {
    using enum CompositeOperation;
    switch (operation) {
      case SourceIn: return {0, 1, 0, 0, 0};
      case SourceOut: return {1, -1, 0, 0, 0};
      case SourceAtop: return {0, 1, 1, -1, 0};
      case DestinationOver: return {1, -1, 1, 0, 0};
      case DestinationIn: return {0, 0, 0, 1, 0};
      case DestinationAtop: return {1, -1, 0, 1, 0};
      case Copy: return {1, 0, 0, 0, 0};
      case Xor: return {1, -1, 1, -1, 0};
      case Screen: return {1, 0, 1, 0, -1};
      default: return {};
    }
  }

  HWY_INLINE Pixels apply(Pixels backdropPixels, Pixels sourcePixels) const {
    const Words ofSource = toFraction(splatWords(255 * source) + splatWords(sourceSlope) * alphaTwice(backdropPixels));
    const Words ofBackdrop =
        toFraction(splatWords(255 * backdrop) + splatWords(backdropSlope) * alphaTwice(sourcePixels));
    const auto combine = [&](Words b, Words s) HWY_ATTR {
      // Four spare bits keep the three roundings from adding up.
      const Words sum = multiplyByFraction(hn::ShiftLeft<4>(s), ofSource) +
                        multiplyByFraction(hn::ShiftLeft<4>(b), ofBackdrop) +
                        multiplyByFraction(s * splatWords(16 * product), toFraction(b));
      return hn::Min(hn::ShiftRight<4>(sum + splatWords(8)), splatWords(255));
    };
    const Halves b = split(backdropPixels);
    const Halves s = split(sourcePixels);
    return join({combine(b.redBlue, s.redBlue), combine(b.greenAlpha, s.greenAlpha)});
  }
};

/// The source is scaled by the backdrop as it would look over white, and the backdrop by what the source leaves.
HWY_INLINE Pixels multiplied(Pixels backdrop, Pixels source) {
  const Pixels overWhite = addSaturated(backdrop, hn::Not(hn::BitCast(du32, shuffleBytes<0x03030303>(backdrop))));
  // A byte twice over is 257 times as much, and half of that is its fraction.
  const Words left = hn::ShiftRight<1>(shuffleBytes<0x03030303>(hn::Not(source)));
  const auto combine = [&](Words b, Words s, Words doubled) HWY_ATTR {
    // Four spare bits keep the two roundings from adding up.
    return hn::ShiftRight<4>(multiplyByFraction(hn::ShiftLeft<4>(s), hn::ShiftRight<1>(doubled)) +
                             multiplyByFraction(hn::ShiftLeft<4>(b), left) + splatWords(8));
  };
  const Halves b = split(backdrop);
  const Halves s = split(source);
  return join({combine(b.redBlue, s.redBlue, shuffleBytes<0x02020000>(overWhite)),
               combine(b.greenAlpha, s.greenAlpha, shuffleBytes<0x03030101>(overWhite))});
}

HWY_INLINE Pixels mix(Pixels from, Pixels to, Weights weights) {
  return joinProducts(add(multiply(split(to), weights), multiply(split(from), splatWords(256) - weights)));
}

/// For the operations under which a transparent source changes nothing, so that coverage can just scale the source.
template <typename Combine>
HWY_INLINE void overlayColumn(Column column, Shaded source, Coverage coverage, const Combine& combine) {
  const Words inside = firstPixels(column.width);
  const auto overlay = [&](Pixels pixels) HWY_ATTR {
    hn::StoreU(combine(hn::LoadU(du32, column.pixels), pixels), du32, column.pixels);
    column.pixels += column.stride;
    source.pixels += source.stride;
  };
  if (!coverage.data) {
    for (int y = 0; y < column.height; ++y) overlay(hn::LoadU(du32, source.pixels) & hn::BitCast(du32, inside));
    return;
  }
  for (int y = 0; y < column.height; ++y, coverage.data += coverage.stride)
    overlay(scale(hn::LoadU(du32, source.pixels), loadWeights(coverage.data) & inside));
}

template <typename Combine>
HWY_INLINE void combineColumn(Column column, Shaded source, Coverage coverage, const Combine& combine) {
  const Words inside = firstPixels(column.width);
  for (int y = 0; y < column.height; ++y, column.pixels += column.stride, source.pixels += source.stride) {
    const Weights weights =
        (coverage.data ? loadWeights(coverage.data + y * coverage.stride) : splatWords(256)) & inside;
    const Pixels backdrop = hn::LoadU(du32, column.pixels);
    hn::StoreU(mix(backdrop, combine(backdrop, hn::LoadU(du32, source.pixels)), weights), du32, column.pixels);
  }
}

HWY_NOINLINE void blendRarely(CompositeOperation operation, Column column, Shaded source, Coverage coverage) {
  if (operation > CompositeOperation::Screen) {
    return combineColumn(column, source, coverage, [&](Pixels b, Pixels s) HWY_ATTR { return blend(operation, b, s); });
  }
  const Factors factors = Factors::of(operation);
  combineColumn(column, source, coverage, [&](Pixels b, Pixels s) HWY_ATTR { return factors.apply(b, s); });
}

}  // namespace

void blendColumn(CompositeOperation operation, Column column, Shaded source, Coverage coverage) {
  if (operation == CompositeOperation::SourceOver)
    return overlayColumn(column, source, coverage, [](Pixels b, Pixels s) HWY_ATTR { return sourceOver(b, s); });
  if (operation == CompositeOperation::Lighter)
    return overlayColumn(column, source, coverage, [](Pixels b, Pixels s) HWY_ATTR { return addSaturated(b, s); });
  if (operation == CompositeOperation::Multiply)
    return overlayColumn(column, source, coverage, [](Pixels b, Pixels s) HWY_ATTR { return multiplied(b, s); });
  // Light maps are cut out by this.
  if (operation == CompositeOperation::DestinationOut) {
    return overlayColumn(column, source, coverage,
                         [](Pixels b, Pixels s) HWY_ATTR { return scale(b, splatWords(256) - alphaTwice(s)); });
  }
  if (operation != CompositeOperation::Copy || coverage.data || column.width < lanes)
    return blendRarely(operation, column, source, coverage);
  for (int y = 0; y < column.height; ++y, column.pixels += column.stride, source.pixels += source.stride)
    hn::StoreU(hn::LoadU(du32, source.pixels), du32, column.pixels);
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
