// All the composite operations and blend modes, by the formulas of the W3C's Compositing and Blending Level 1.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_COMPOSITE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_COMPOSITE_INL
#undef GESSO_RASTER_COMPOSITE_INL
#else
#define GESSO_RASTER_COMPOSITE_INL
#endif

#include "raster/pixel_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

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

inline Floats blendChannel(CompositeOperation mode, Floats backdrop, Floats source) {
  using enum CompositeOperation;
  const Floats one = splat(1);
  switch (mode) {
    case Multiply: return backdrop * source;
    case Screen: return screen(backdrop, source);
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

/// Porter and Duff's factors: the source is scaled by `source + sourceSlope * (the backdrop's alpha)`, and the reverse.
struct PorterDuff {
  float source, sourceSlope, backdrop, backdropSlope;
};

constexpr PorterDuff porterDuff(CompositeOperation operation) {
  using enum CompositeOperation;
  switch (operation) {
    case SourceOver: return {1, 0, 1, -1};
    case Lighter: return {1, 0, 1, 0};
    case SourceIn: return {0, 1, 0, 0};
    case SourceOut: return {1, -1, 0, 0};
    case SourceAtop: return {0, 1, 1, -1};
    case DestinationOver: return {1, -1, 1, 0};
    case DestinationIn: return {0, 0, 0, 1};
    case DestinationOut: return {0, 0, 1, -1};
    case DestinationAtop: return {1, -1, 0, 1};
    case Copy: return {1, 0, 0, 0};
    case Clear: return {0, 0, 0, 0};
    default: return {1, -1, 1, -1};  // Xor, and the blend modes before the part where both overlap is added.
  }
}

HWY_INLINE Pixels composite(CompositeOperation operation, Pixels backdropPixels, Pixels sourcePixels) {
  const Channels b = toChannels(backdropPixels);
  const Channels s = toChannels(sourcePixels);
  const PorterDuff factors = porterDuff(operation);
  const Floats ofSource = splat(factors.source) + splat(factors.sourceSlope) * b.a;
  const Floats ofBackdrop = splat(factors.backdrop) + splat(factors.backdropSlope) * s.a;
  Channels sum{s.r * ofSource + b.r * ofBackdrop, s.g * ofSource + b.g * ofBackdrop, s.b * ofSource + b.b * ofBackdrop,
               s.a * ofSource + b.a * ofBackdrop};
  if (operation >= CompositeOperation::Multiply) {
    const Channels blended = blendColors(operation, unpremultiplied(b), unpremultiplied(s));
    const Floats overlap = s.a * b.a;
    sum = {sum.r + blended.r * overlap, sum.g + blended.g * overlap, sum.b + blended.b * overlap, sum.a + overlap};
  }
  return toPixels(sum);
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
