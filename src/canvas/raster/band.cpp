// Draws the commands of one band. Highway compiles this file once for each SIMD target.

#include <gesso/sim/core/compiler.hpp>

#include <cstring>

#include "canvas/raster/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "canvas/raster/band.cpp"
#include <hwy/foreach_target.h>

#include "canvas/raster/coverage_inl.hpp"
#include "canvas/raster/primitive_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {
namespace {

template <CompositeOperation Operation>
HWY_INLINE void drawDiscOrRing(const PlacedPixels& target, const Command& command, const Box& box) {
  command.circle.hole > 0 ? drawCircle<true, Operation>(target, command.circle, command.color, box)
                          : drawCircle<false, Operation>(target, command.circle, command.color, box);
}

/// A rectangle's own edges work just like those of a clip.
HWY_NOINLINE void drawAnyRect(const PlacedPixels& target, const Command& command, const Box& box) {
  StoredClip clip = command.clip ? *command.clip : StoredClip{command.edges, {}, {}, 0, 0};
  clip.edges = {std::max(clip.edges.left, command.edges.left), std::max(clip.edges.top, command.edges.top),
                std::min(clip.edges.right, command.edges.right), std::min(clip.edges.bottom, command.edges.bottom)};
  clip.inner = pixelsCovered({clip.edges.left, clip.edges.top, clip.edges.right, clip.edges.bottom});
  Brush(target, command, &clip).paint(box, {});
}

/// A frame's edges do not fit a core's own cache.
HWY_INLINE void prefetchShape(const Band& band, const Command& command) {
  if (command.kind != Command::Kind::Shape) return;
  const Outline outline = band.outlines[command.shape].outline();
  detail::prefetch(outline.spans);
  detail::prefetchWhole(reinterpret_cast<const std::array<EdgeGroup, 4>*>(outline.groups.data()));
}

HWY_NOINLINE void drawShape(const Band& band, const Command& command, Scratch& scratch) {
  const Outline outline = band.outlines[command.shape].outline();
  StripScanner(outline, scratch)
      .scan(std::max(outline.bounds.top, band.target.box.top), std::min(outline.bounds.bottom, band.target.box.bottom),
            Brush(band.target, command, command.clip));
}

/// Draws the items at the start that are of one run. Returns their number.
HWY_NOINLINE std::size_t drawDiscs(const Band& band, std::span<const BandItem> items) {
  const PlacedPixels target = band.target;
  const std::uint32_t run = items.front().command;
  const RunDisc* const discs = band.list.discsOf(*band.commands[run].run).data();
  std::size_t count = 0;
  for (; count < items.size() && items[count].command == run; ++count) {
    const RunDisc disc = discs[items[count].instance];
    const Box box = items[count].within(target.box);
    const Command::Round circle{disc.x, disc.y, std::abs(disc.radius), 0};
    disc.radius < 0 ? drawCircle<false, CompositeOperation::Lighter>(target, circle, disc.color, box)
                    : drawCircle<false, CompositeOperation::SourceOver>(target, circle, disc.color, box);
  }
  return count;
}

void drawBandKernel(const Band& band, Scratch& scratch) {
  using enum CompositeOperation;
  const PlacedPixels target = band.target;
  const std::span<const BandItem> items = band.items;
  if (!band.stamps.empty()) weighSprites(band, scratch);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Command& command = band.commands[items[i].command];
    // A band's commands lie far apart, and each may span two cache lines.
    const Command* soon = band.commands + items[std::min(i + 8, items.size() - 1)].command;
    detail::prefetch(soon);
    detail::prefetch(reinterpret_cast<const char*>(soon + 1) - 1);
    const Box box = items[i].within(target.box);
    switch (command.kind) {
      case Command::Kind::Discs: i += drawDiscs(band, items.subspan(i)) - 1; break;
      case Command::Kind::Sprites: drawSprite(band, items[i], scratch); break;
      case Command::Kind::Circle:
        if (!command.plain()) {
          paintCircle(Brush(band.target, command, command.clip), command, box);
        } else {
          command.operation == Lighter ? drawDiscOrRing<Lighter>(target, command, box)
                                       : drawDiscOrRing<SourceOver>(target, command, box);
        }
        break;
      case Command::Kind::Quad: paintQuad(Brush(band.target, command, command.clip), *command.quad, box); break;
      case Command::Kind::Rect:
        if (!command.plain() || box.width() > 128) {
          drawAnyRect(band.target, command, box);
        } else {
          command.operation == Lighter ? drawRect<Lighter>(target, command, box)
                                       : drawRect<SourceOver>(target, command, box);
        }
        break;
      case Command::Kind::Block: Brush(band.target, command, command.clip).paint(box, {}); break;
      case Command::Kind::Wash: washBlock(command.goal, alphaOf(command.color), target, box); break;
      case Command::Kind::Mask:
        Brush(band.target, command, command.clip)
            .paint(box,
                   {command.mask.data + (box.top - command.bounds.top) * command.mask.stride, command.mask.stride});
        break;
      case Command::Kind::Shape:
        if (i + 1 < items.size()) prefetchShape(band, band.commands[items[i + 1].command]);
        drawShape(band, command, scratch);
        break;
    }
  }
}

class MaskWriter final : public CoverageSink {
 public:
  MaskWriter(const Box& area, const Mask& mask) : area_(area), mask_(mask) {}

  void cover(const Box& box, const std::uint8_t* tile) override {
    const int skipped = std::max(area_.left - box.left, 0);  // A tile may start left of the outline.
    const int width = box.width() - skipped;
    for (int y = 0; y < box.height() && width > 0; ++y) {
      std::uint8_t* row = mask_.at(box.left + skipped - area_.left, box.top + y - area_.top);
      if (!tile) {
        std::memset(row, 255, width);
      } else if (width == tileSize) {
        std::memcpy(row, tile + std::ptrdiff_t{y} * tileSize, tileSize);
      } else {
        std::memcpy(row, tile + std::ptrdiff_t{y} * tileSize + skipped, width);
      }
    }
  }

 private:
  Box area_;
  Mask mask_;
};

Edges finishGroupsKernel(std::span<EdgeGroup> groups, GroupSpan* spans) {
  const auto least = [](Floats v) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(df32, v)); };
  const auto most = [](Floats v) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(df32, v)); };
  constexpr float infinity = std::numeric_limits<float>::infinity();
  Floats left = splat(infinity);
  Floats right = splat(-infinity);
  GroupSpan all{infinity, -infinity};
  for (EdgeGroup& group : groups) {
    Floats top = splat(infinity);
    Floats bottom = splat(-infinity);
    for (int i = 0; i < edgesPerGroup; i += lanes) {
      const Floats x0 = hn::Load(df32, &group.x[i]);
      const Floats y0 = hn::Load(df32, &group.top[i]);
      const Floats x1 = hn::Load(df32, &group.slope[i]);
      const Floats y1 = hn::Load(df32, &group.bottom[i]);
      const Floats dx = x1 - x0;
      const Floats dy = y1 - y0;
      hn::Store(hn::IfThenElse(y1 < y0, x1, x0), df32, &group.x[i]);
      hn::Store(hn::Min(y0, y1), df32, &group.top[i]);
      hn::Store(hn::Max(y0, y1), df32, &group.bottom[i]);
      hn::Store(hn::IfThenZeroElse(y0 == y1, dx / dy), df32, &group.slope[i]);
      hn::Store(splat(fullCoverage) * dy * hn::Abs(dx) / (splat(2) * dx * dx + splat(1e-20F)), df32, &group.bend[i]);
      left = hn::Min(left, hn::Min(x0, x1));
      right = hn::Max(right, hn::Max(x0, x1));
      top = hn::Min(top, hn::Min(y0, y1));
      bottom = hn::Max(bottom, hn::Max(y0, y1));
    }
    const GroupSpan span = *spans++ = {least(top), most(bottom)};
    all = {std::min(all.top, span.top), std::max(all.bottom, span.bottom)};
  }
  return {least(left), all.top, most(right), all.bottom};
}

struct SinkAdapter {
  CoverageSink& sink;

  HWY_INLINE void paint(const Box& box, Coverage coverage) const { sink.cover(box, coverage.data); }
};

HWY_NOINLINE void scanOutlineKernel(const Outline& outline, int top, int bottom, CoverageSink& sink, Scratch& scratch) {
  if (outline.bounds.empty()) return;
  scratch.reserveCells(outline.bounds.width());
  StripScanner(outline, scratch)
      .scan(std::max(top, outline.bounds.top), std::min(bottom, outline.bounds.bottom), SinkAdapter{sink});
}

void fillMaskKernel(const Outline& outline, const Box& area, const Mask& mask, Scratch& scratch) {
  std::memset(mask.data, 0, mask.stride * mask.height);
  MaskWriter writer(area, mask);
  scanOutlineKernel(outline, outline.bounds.top, outline.bounds.bottom, writer, scratch);
}

void multiplyMaskKernel(const Mask& mask, const Mask& factors) {
  for (int y = 0; y < mask.height; ++y) {
    for (int x = 0; x < mask.width; x += lanes) {
      storeBytes(multiplyCoverage(loadBytes(mask.at(x, y)), loadBytes(factors.at(x, y))), mask.at(x, y));
    }
  }
}

}  // namespace
}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso::raster {

HWY_EXPORT(drawBandKernel);
HWY_EXPORT(finishGroupsKernel);
HWY_EXPORT(fillMaskKernel);
HWY_EXPORT(scanOutlineKernel);
HWY_EXPORT(multiplyMaskKernel);

void drawBand(const Band& band, Scratch& scratch) {
  if (!band.outlines.empty()) scratch.reserveCells(band.target.box.width());
  HWY_DYNAMIC_DISPATCH(drawBandKernel)(band, scratch);
}

Edges finishGroups(std::span<EdgeGroup> groups, GroupSpan* spans) {
  return HWY_DYNAMIC_DISPATCH(finishGroupsKernel)(groups, spans);
}

void fillMask(const Outline& outline, const Box& area, const Mask& mask, Scratch& scratch) {
  HWY_DYNAMIC_DISPATCH(fillMaskKernel)(outline, area, mask, scratch);
}

void scanOutline(const Outline& outline, int top, int bottom, CoverageSink& sink, Scratch& scratch) {
  HWY_DYNAMIC_DISPATCH(scanOutlineKernel)(outline, top, bottom, sink, scratch);
}

void multiplyMask(const Mask& mask, const Mask& factors) { HWY_DYNAMIC_DISPATCH(multiplyMaskKernel)(mask, factors); }

}  // namespace gesso::raster
#endif
