// Painting blocks of coverage with any paint, operation and clip. Every kind of command can be drawn through here.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_BRUSH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_BRUSH_INL
#undef GESSO_RASTER_BRUSH_INL
#else
#define GESSO_RASTER_BRUSH_INL
#endif

#include "canvas/raster/shading_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

/// How much of each of a vector of pixels, from `first` on, lies between `low` and `high`.
HWY_INLINE Floats overlap(int first, float low, float high) {
  const Floats start = countFrom(static_cast<float>(first));
  return hn::Max(hn::Min(start + splat(1), splat(high)) - hn::Max(start, splat(low)), hn::Zero(df32));
}

HWY_INLINE float rowOverlap(int row, const Edges& edges) {
  return std::max(std::min(static_cast<float>(row + 1), edges.bottom) - std::max(static_cast<float>(row), edges.top),
                  0.0F);
}

/// The product of two coverages from 0 to 255, in the low words.
HWY_INLINE Pixels multiplyCoverage(Pixels a, Pixels b) {
  return hn::BitCast(du32, multiplyByFraction(hn::BitCast(du16, a), toFraction(hn::BitCast(du16, b))));
}

class Brush {
 public:
  HWY_INLINE Brush(const PlacedPixels& target, const Command& command, const StoredClip* clip)
      : target_(target), command_(command), clip_(clip) {}

  /// `box` is at most a band high.
  HWY_INLINE void paint(const Box& box, Coverage coverage) const {
    if (clip_ && (clip_->mask.data || !clip_->inner.contains(box))) return paintClipped(box, coverage);
    paintUnclipped(box, coverage);
  }

 private:
  HWY_INLINE Column columnAt(int x, const Box& box) const {
    return {target_.at(x, box.top), target_.stride, std::min(box.right - x, lanes), box.height()};
  }

  HWY_INLINE void paintUnclipped(const Box& box, Coverage coverage) const {
    using enum CompositeOperation;
    if (command_.pixelSource) return paintShaded(box, coverage);
    if (command_.operation == SourceOver) return paintInk<SourceOver>(box, coverage);
    paintOtherColor(box, coverage);
  }

  template <CompositeOperation Operation>
  HWY_INLINE void paintInk(const Box& box, Coverage coverage) const {
    if (!coverage.data) {
      return inkBlock<Operation>(command_.color, target_.at(box.left, box.top), target_.stride, box.width(),
                                 box.height());
    }
    const Ink<Operation> ink(command_.color);
    for (int x = box.left; x < box.right; x += lanes, coverage.data += lanes)
      inkColumn(ink, columnAt(x, box), coverage);
  }

  HWY_NOINLINE void paintOtherColor(const Box& box, Coverage coverage) const {
    using enum CompositeOperation;
    if (command_.operation == Lighter) return paintInk<Lighter>(box, coverage);
    if (command_.operation == Copy) return paintInk<Copy>(box, coverage);
    Pixel color[lanes];
    std::fill_n(color, lanes, command_.color);
    for (int x = box.left; x < box.right; x += lanes) {
      blendColumn(command_.operation, columnAt(x, box), {color, 0}, coverage);
      if (coverage.data) coverage.data += lanes;
    }
  }

  HWY_INLINE bool overlays() const {
    return command_.operation == CompositeOperation::SourceOver && command_.color == opaqueWhite;
  }

  HWY_NOINLINE void paintShaded(const Box& box, Coverage coverage) const {
    const bool isImage = command_.pixelSource->kind == PixelSource::Kind::Image;
    const auto* image = isImage ? static_cast<const ImageSource*>(command_.pixelSource) : nullptr;
    const Pixel* inPlace = image ? texelsInPlace(*image, box) : nullptr;
    if (image && !inPlace && !coverage.data && overlays() && image->upright() && !image->fadesOut() &&
        image->sampling != Sampling::Cubic)
      return overlayImage(*image, target_, box);
    if (!image && !coverage.data && command_.operation <= CompositeOperation::Lighter &&
        overlayGradient(*static_cast<const GradientSource*>(command_.pixelSource), command_.operation, target_, box))
      return;
    const CompositeOperation operation =
        command_.replaces() && !coverage.data ? CompositeOperation::Copy : command_.operation;
    if (inPlace && !coverage.data && command_.color == opaqueWhite && box.width() >= 8 * maxLanes)
      return blendRows(operation, box, {inPlace, image->texels.stride});
    alignas(64) Pixel buffer[maxBandHeight * lanes];
    for (int x = box.left; x < box.right; x += lanes) {
      Shaded source{buffer, lanes};
      if (inPlace) {
        source = {inPlace + (x - box.left), image->texels.stride};
      } else if (image) {
        shadeImage(*image, x, box.top, box.height(), buffer);
      } else {
        shadeGradient(*static_cast<const GradientSource*>(command_.pixelSource), x, box.top, box.height(), buffer);
      }
      if (command_.color != opaqueWhite) source = tint(source, box.height(), buffer);
      blendColumn(operation, columnAt(x, box), source, coverage);
      if (coverage.data) coverage.data += lanes;
    }
  }

  /// Memory is fastest along rows. To `blendColumn`, a row is a column whose vectors lie end to end.
  HWY_INLINE void blendRows(CompositeOperation operation, const Box& box, Shaded source) const {
    const int vectors = box.width() / lanes;
    for (int y = 0; y < box.height(); ++y)
      blendColumn(operation, {target_.at(box.left, box.top + y), lanes, lanes, vectors},
                  {source.pixels + y * source.stride, lanes}, {});
    if (const int whole = vectors * lanes; whole < box.width())
      blendColumn(operation, columnAt(box.left + whole, box), {source.pixels + whole, source.stride}, {});
  }

  HWY_INLINE Shaded tint(Shaded source, int height, Pixel* out) const {
    const Halves color = split(hn::Set(du32, command_.color));
    const Halves factors{toFraction(color.redBlue), toFraction(color.greenAlpha)};
    for (int y = 0; y < height; ++y) {
      const Halves pixels = split(hn::LoadU(du32, source.pixels + y * source.stride));
      hn::Store(join({multiplyByFraction(pixels.redBlue, factors.redBlue),
                      multiplyByFraction(pixels.greenAlpha, factors.greenAlpha)}),
                du32, out + y * lanes);
    }
    return {out, lanes};
  }

  HWY_NOINLINE void paintClipped(const Box& box, Coverage coverage) const {
    const Box inner = intersect(box, clip_->inner);
    if (coverage.data || clip_->mask.data || inner.empty()) return paintThroughClip(box, coverage);
    // Only the rim of a rectangle is partly covered.
    paintUnclipped(inner, {});
    for (const Box& rim :
         {Box{box.left, box.top, box.right, inner.top}, Box{box.left, inner.bottom, box.right, box.bottom},
          Box{box.left, inner.top, inner.left, inner.bottom}, Box{inner.right, inner.top, box.right, inner.bottom}}) {
      if (!rim.empty()) paintThroughClip(rim, {});
    }
  }

  HWY_NOINLINE void paintThroughClip(const Box& box, Coverage coverage) const {
    const StoredClip clip = *clip_;
    for (int x = box.left; x < box.right; x += lanes) {
      const Box column{x, box.top, std::min(x + lanes, box.right), box.bottom};
      const bool onRim = !clip.inner.contains(column);
      const Floats across = overlap(x, clip.edges.left, clip.edges.right) * splat(255);
      alignas(64) std::uint8_t combined[maxBandHeight * lanes + maxLanes];
      Pixels any = hn::Zero(du32);
      for (int y = box.top; y < box.bottom; ++y) {
        Pixels covered =
            clip.mask.data ? loadBytes(clip.mask.at(x - clip.maskLeft, y - clip.maskTop)) : hn::Set(du32, 255);
        if (onRim)
          covered =
              multiplyCoverage(covered, hn::BitCast(du32, roundToInts(across * splat(rowOverlap(y, clip.edges)))));
        if (coverage.data)
          covered =
              multiplyCoverage(covered, loadBytes(coverage.data + (y - box.top) * coverage.stride + (x - box.left)));
        storeBytes(covered, combined + (y - box.top) * lanes);
        any |= covered;
      }
      if (!hn::AllTrue(du32, any == hn::Zero(du32))) paintUnclipped(column, {combined, lanes});
    }
  }

  const PlacedPixels& target_;
  const Command& command_;
  const StoredClip* clip_;
};

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
