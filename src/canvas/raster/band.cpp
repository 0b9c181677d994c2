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
  command.circle.hole > 0 ? drawCircle<true, Operation>(target, command, box)
                          : drawCircle<false, Operation>(target, command, box);
}

/// A rectangle's own edges work just like those of a clip.
HWY_NOINLINE void drawAnyRect(const PlacedPixels& target, const Command& command, const Box& box) {
  StoredClip clip = command.clip ? *command.clip : StoredClip{command.edges, {}, {}, 0, 0};
  clip.edges = {std::max(clip.edges.left, command.edges.left), std::max(clip.edges.top, command.edges.top),
                std::min(clip.edges.right, command.edges.right), std::min(clip.edges.bottom, command.edges.bottom)};
  clip.inner = pixelsCovered({clip.edges.left, clip.edges.top, clip.edges.right, clip.edges.bottom});
  Brush(target, command, &clip).paint(box, {});
}

HWY_NOINLINE void drawShape(const Band& band, const Command& command, Scratch& scratch) {
  const Outline outline = band.outlines[command.shape].outline();
  StripScanner(outline, scratch)
      .scan(std::max(outline.bounds.top, band.target.box.top), std::min(outline.bounds.bottom, band.target.box.bottom),
            Brush(band.target, command, command.clip));
}

HWY_NOINLINE void drawSprite(const Band& band, const Command& run, std::uint32_t index) {
  const RunSprite sprite = band.list.spriteAt(*run.run, index);
  const SpriteCell& cell = band.list.cellsOf(*run.run)[sprite.cell];
  const SpriteCommand made(sprite, cell, intersect(boundsOf(sprite, cell), run.bounds));
  const Box box = intersect(made.command.bounds, band.target.box);
  const Brush brush(band.target, made.command, nullptr);
  cell.turned ? paintQuad(brush, made.quad, box) : brush.paint(box, {});
}

void drawBandKernel(const Band& band, Scratch& scratch) {
  using enum CompositeOperation;
  const PlacedPixels target = band.target;
  const std::span<const BandItem> items = band.items;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Command& command = *items[i].command;
    // A band's commands lie far apart, and each may span two cache lines.
    const Command* soon = items[std::min(i + 8, items.size() - 1)].command;
    detail::prefetch(soon);
    detail::prefetch(reinterpret_cast<const char*>(soon + 1) - 1);
    const Box box{command.bounds.left, std::max(command.bounds.top, target.box.top), command.bounds.right,
                  std::min(command.bounds.bottom, target.box.bottom)};
    switch (command.kind) {
      case Command::Kind::Discs: {
        const RunDisc& disc = band.list.discsOf(*command.run)[items[i].instance];
        const Command made = commandOf(disc, intersect(boundsOf(disc), box));
        made.operation == Lighter ? drawCircle<false, Lighter>(target, made, made.bounds)
                                  : drawCircle<false, SourceOver>(target, made, made.bounds);
        break;
      }
      case Command::Kind::Sprites: drawSprite(band, command, items[i].instance); break;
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
      case Command::Kind::Shape: drawShape(band, command, scratch); break;
    }
  }
}

/// Stands in for a brush, and keeps the coverage itself.
struct MaskWriter {
  Box area;
  Mask mask;

  HWY_INLINE void paint(const Box& box, Coverage coverage) const {
    const int skipped = std::max(area.left - box.left, 0);  // A tile may start left of the outline.
    const int width = box.width() - skipped;
    for (int y = box.top; y < box.bottom && width > 0; ++y, coverage.data += coverage.stride) {
      std::uint8_t* row = mask.at(box.left + skipped - area.left, y - area.top);
      if (!coverage.data) {
        std::memset(row, 255, width);
      } else if (width == tileSize) {
        std::memcpy(row, coverage.data, tileSize);
      } else {
        std::memcpy(row, coverage.data + skipped, width);
      }
    }
  }
};

void fillMaskKernel(const Outline& outline, const Box& area, const Mask& mask, Scratch& scratch) {
  std::memset(mask.data, 0, mask.stride * mask.height);
  if (outline.bounds.empty()) return;
  scratch.reserveCells(outline.bounds.width());
  StripScanner(outline, scratch).scan(outline.bounds.top, outline.bounds.bottom, MaskWriter{area, mask});
}

struct SinkAdapter {
  CoverageSink& sink;

  HWY_INLINE void paint(const Box& box, Coverage coverage) const { sink.cover(box, coverage.data); }
};

void scanOutlineKernel(const Outline& outline, int top, int bottom, CoverageSink& sink, Scratch& scratch) {
  if (outline.bounds.empty()) return;
  scratch.reserveCells(outline.bounds.width());
  StripScanner(outline, scratch)
      .scan(std::max(top, outline.bounds.top), std::min(bottom, outline.bounds.bottom), SinkAdapter{sink});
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
HWY_EXPORT(fillMaskKernel);
HWY_EXPORT(scanOutlineKernel);
HWY_EXPORT(multiplyMaskKernel);

void drawBand(const Band& band, Scratch& scratch) {
  if (!band.outlines.empty()) scratch.reserveCells(band.target.box.width());
  HWY_DYNAMIC_DISPATCH(drawBandKernel)(band, scratch);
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
