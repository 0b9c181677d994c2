// The two kinds of sprite that cost most: smoothed ones that are only moved, and those that are turned.
// Highway compiles this file once for each SIMD target.

#include <gesso/sim/core/compiler.hpp>

#include <bit>
#include <cstring>

#include "canvas/raster/kernels.hpp"
#include "sim/core/hints.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "canvas/raster/sprites.cpp"
#include <hwy/foreach_target.h>

#include "canvas/raster/primitive_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {
namespace {

constexpr hn::Repartition<std::uint64_t, decltype(du32)> du64;
constexpr hn::Rebind<std::uint32_t, decltype(du64)> dHalf;
constexpr int wordLanes = lanes / 2;
using RowSets = hn::Vec<decltype(du64)>;

void surveyStampKernel(const Stamp& stamp) {
  for (int first = 0; first <= stamp.height; first += maxBandHeight) {
    for (int x = 0; x <= stamp.width; x += wordLanes) {
      RowSets ink = hn::Zero(du64);
      RowSets solid = ink;
      for (int y = std::min(stamp.height, first + maxBandHeight - 1); y >= first; --y) {
        const Pixel* upper = stamp.texels + y * stamp.stride + x;
        const Pixel* lower = upper + stamp.stride;
        const auto a = hn::LoadU(dHalf, upper);
        const auto b = hn::LoadU(dHalf, upper + 1);
        const auto c = hn::LoadU(dHalf, lower);
        const auto d = hn::LoadU(dHalf, lower + 1);
        const auto any = hn::Min(hn::Or3(a, b, c) | d, hn::Set(dHalf, 1));
        const auto all = hn::ShiftRight<8>(hn::ShiftRight<24>(a & b & c & d) + hn::Set(dHalf, 1));
        ink = (ink + ink) | hn::PromoteTo(du64, any);
        solid = (solid + solid) | hn::PromoteTo(du64, all);
      }
      const std::ptrdiff_t at = (first / maxBandHeight + 1) * stamp.stride + x;
      hn::StoreU(ink, du64, stamp.ink + at);
      hn::StoreU(solid, du64, stamp.solid + at);
    }
  }
}

/// Where a stamp's samples lie: pixel (x, y) has the texels from (x - left, y - top) on.
struct StampPlace {
  int left, top;
  int acrossFraction, downFraction;  ///< In 128ths.
};

HWY_INLINE StampPlace placeOf(const RunSprite& sprite) {
  const int x = subtexelsTo(0, sprite.startX);
  const int y = subtexelsTo(0, sprite.startY);
  return {-(x >> 7) - 1, -(y >> 7) - 1, x & 127, y & 127};
}

/// Notes the rows of each column that may show, and then hides those that the sprite covers.
HWY_INLINE void weighStamp(const Stamp& stamp, const StampPlace& place, const Box& box, const Box& band,
                           std::uint64_t* hidden, Pile<Scratch::Rows>& shown) {
  // Bit 0 of a stamp's words is brought to the top of the band. Its first word is empty, for a stamp that starts lower.
  const int skipped = band.top - place.top + maxBandHeight;
  const int shift = skipped % maxBandHeight;
  const std::uint64_t rows = rowsUpTo(box.bottom - band.top) & ~rowsUpTo(box.top - band.top);
  const std::ptrdiff_t first = skipped / maxBandHeight * stamp.stride - place.left;
  const auto inBand = [&](const std::uint64_t* words) HWY_ATTR {
    return hn::ShiftRightSame(hn::LoadU(du64, words), shift) |
           hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(du64, words + stamp.stride)), maxBandHeight - 1 - shift);
  };
  for (int column = box.left + (box.width() - 1) / lanes * lanes; column >= box.left; column -= lanes) {
    RowSets showing = hn::Zero(du64);
    GESSO_UNROLL(2)
    for (int x = column; x < column + lanes; x += wordLanes) {
      const RowSets wanted = hn::Set(du64, rows) & hn::BitCast(du64, firstPixels(2 * (box.right - x)));
      const RowSets before = hn::LoadU(du64, hidden + (x - band.left));
      showing |= hn::AndNot(before, inBand(stamp.ink + (first + x)) & wanted);
      hn::StoreU(hn::OrAnd(before, inBand(stamp.solid + (first + x)), wanted), du64, hidden + (x - band.left));
    }
    alignas(64) std::uint64_t words[wordLanes];
    hn::Store(showing, du64, words);
    std::uint64_t any = 0;
    GESSO_UNROLL(8)
    for (const std::uint64_t word : words) any |= word;
    shown.add() = {static_cast<std::uint8_t>(std::countr_zero(any)), static_cast<std::uint8_t>(std::bit_width(any))};
  }
}

/// Blends rows of a stamp's texels, each of which is filtered across once.
template <bool Partial>
HWY_INLINE void stampColumn(const Pixel* texels, std::ptrdiff_t stride, const StampPlace& place, const Column& column) {
  const Words across = splatWords(place.acrossFraction << 8);
  const Words down = splatWords(place.downFraction << 8);
  const Words inside = firstPixels(column.width);
  const auto filter = [&](const Pixel* row) HWY_ATTR {
    const Halves mixed = interpolate(split(hn::LoadU(du32, row)), split(hn::LoadU(du32, row + 1)), across);
    return Partial ? Halves{mixed.redBlue & inside, mixed.greenAlpha & inside} : mixed;
  };
  Halves upper = filter(texels);
  const std::ptrdiff_t step = column.stride;
  for (Pixel *row = column.pixels, *end = row + column.height * step; row != end; row += step) {
    const Halves lower = filter(texels += stride);
    hn::StoreU(sourceOver(hn::LoadU(du32, row), interpolate(upper, lower, down)), du32, row);
    upper = lower;
  }
}

/// Smoothing at any angle, in 16.16 fixed point. A sample's four texels are two adjacent pairs. Copying those with
/// plain moves is several times quicker than four gathers, as long as the vector loads come well after the stores.
class TurnedSprite {
 public:
  HWY_INLINE explicit TurnedSprite(const SpriteCommand& sprite)
      : source_(sprite.source),
        quad_(sprite.quad),
        tint_(split(hn::Set(du32, sprite.command.color))),
        adds_(sprite.command.operation == CompositeOperation::Lighter) {
    tint_ = {toFraction(tint_.redBlue), toFraction(tint_.greenAlpha)};
  }

  HWY_INLINE void draw(const PlacedPixels& target, const Box& rows) {
    locate(rows);
    const Floats dx = countFrom(static_cast<float>(rows.left) + 0.5F) - splat(quad_.x);
    const Quad::Slab first = quad_.slabs[0];
    const Quad::Slab second = quad_.slabs[1];
    // The first slab's coverage is counted in 32,767ths, and is 0 beyond the column.
    const Floats most = hn::IfThenElseZero(laneNumbers() < splat(static_cast<float>(rows.width())), splat(32767));
    const Floats firstAcross = dx * splat(first.normalX * 32767);
    const Floats secondAcross = dx * splat(second.normalX);
    Floats y = splat(static_cast<float>(rows.top) + 0.5F);
    Pixel* row = target.at(rows.left, rows.top);
    const std::ptrdiff_t stride = target.stride;
    const int height = rows.height();
    for (int i = -lead; i < height; ++i) {
      if (i + lead < height) fetch(i + lead);
      if (i < 0) continue;
      const Floats dy = y - splat(quad_.y);
      const Floats firstInside =
          splat((first.half + 0.5F) * 32767) - hn::Abs(firstAcross + dy * splat(first.normalY * 32767));
      const Floats secondInside = splat(second.half + 0.5F) - hn::Abs(secondAcross + dy * splat(second.normalY));
      const Words covered =
          lowWordTwice(clamp(firstInside, hn::Zero(df32), most) * clampUnit(secondInside) + splat(roundingBias));
      const Halves sampled = filter(i);
      const Halves color{multiplyByFraction(sampled.redBlue, multiplyByFraction(tint_.redBlue, covered)),
                         multiplyByFraction(sampled.greenAlpha, multiplyByFraction(tint_.greenAlpha, covered))};
      const Pixels backdrop = hn::LoadU(du32, row);
      hn::StoreU(adds_ ? addSaturated(backdrop, join(color)) : sourceOver(backdrop, color), du32, row);
      row += stride;
      y += splat(1);
    }
  }

 private:
  /// How many rows ahead the texels are copied.
  static constexpr int lead = 2;

  static HWY_INLINE Ints fixed(float x) { return hn::Set(di32, floorToInt(x * 65536.0 + 0.5)); }

  HWY_INLINE void locate(const Box& rows) {
    const Ints across = hn::ConvertTo(di32, laneNumbers()) + hn::Set(di32, rows.left - source_.originX);
    const Ints down = hn::Set(di32, rows.top - source_.originY);
    // Half of a 128th makes the fractions round to nearest.
    constexpr float toCorner = 1.0F / 256 - 0.5F;
    const Ints stepX = fixed(source_.c);
    const Ints stepY = fixed(source_.d);
    Ints x = fixed(source_.e + toCorner) + across * fixed(source_.a) + down * stepX;
    Ints y = fixed(source_.f + toCorner) + across * fixed(source_.b) + down * stepY;
    const Ints lastX = hn::Set(di32, (source_.texels.width - 1) << 16);
    const Ints lastY = hn::Set(di32, (source_.texels.height - 1) << 16);
    const Ints stride = hn::Set(di32, static_cast<std::int32_t>(source_.texels.stride));
    for (int i = 0, count = rows.height() * lanes; i < count; i += lanes, x += stepX, y += stepY) {
      const Ints insideX = hn::Min(hn::Max(x, hn::Zero(di32)), lastX);
      const Ints insideY = hn::Min(hn::Max(y, hn::Zero(di32)), lastY);
      hn::Store(hn::ShiftRight<16>(insideY) * stride + hn::ShiftRight<16>(insideX), di32, corners_ + i);
      hn::Store(hn::BitCast(du32, hn::ShiftRight<1>(lowWordTwice(insideX))), du32, fractions_[0] + i);
      hn::Store(hn::BitCast(du32, hn::ShiftRight<1>(lowWordTwice(insideY))), du32, fractions_[1] + i);
    }
  }

  HWY_INLINE void fetch(int row) {
    const Pixel* upper = source_.texels.data;
    const Pixel* lower = upper + source_.texels.stride;
    const std::int32_t* corners = corners_ + row * lanes;
    auto& pairs = pairs_[row & 3];
    GESSO_UNROLL(16)
    for (std::ptrdiff_t i = 0; i < lanes; ++i) {
      const std::ptrdiff_t corner = corners[i];
      std::memcpy(pairs[0] + 2 * i, upper + corner, 2 * sizeof(Pixel));
      std::memcpy(pairs[1] + 2 * i, lower + corner, 2 * sizeof(Pixel));
    }
  }

  HWY_INLINE Halves filter(int row) const {
    const auto fraction = [&](int axis)
                              HWY_ATTR { return hn::BitCast(du16, hn::Load(du32, fractions_[axis] + row * lanes)); };
    const auto across = [&](const Pixel* pairs) HWY_ATTR {
      const Pixels low = hn::Load(du32, pairs);
      const Pixels high = hn::Load(du32, pairs + lanes);
      return interpolate(split(hn::ConcatEven(du32, high, low)), split(hn::ConcatOdd(du32, high, low)), fraction(0));
    };
    return interpolate(across(pairs_[row & 3][0]), across(pairs_[row & 3][1]), fraction(1));
  }

  alignas(64) std::int32_t corners_[maxBandHeight * lanes];
  alignas(64) std::uint32_t fractions_[2][maxBandHeight * lanes];
  alignas(64) Pixel pairs_[4][2][2 * lanes];
  const ImageSource source_;
  const Quad quad_;
  Halves tint_;
  bool adds_;
};

/// A stamp's hull on the target: where, for each of its sides, `across * x + down * y` lies within some range.
class InkedArea {
 public:
  HWY_INLINE InkedArea(const ImageSource& source, const SpriteCell& cell, const Stamp* stamp) : source_(source) {
    // The hull allows for samples up to a texel beyond the part, which is as far as the soft edge then reaches.
    if (!stamp || !stamp->hull ||
        std::max(source.a * source.a + source.c * source.c, source.b * source.b + source.d * source.d) > 4)
      return;
    const float x = source.e - (cell.left - static_cast<float>(cell.texels.left));
    const float y = source.f - (cell.top - static_cast<float>(cell.texels.top));
    constexpr float directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    for (; count_ < 4; ++count_) {
      const auto [ofX, ofY] = directions[count_];
      const auto [least, most] = (*stamp->hull)[count_];
      const float across = ofX * source.a + ofY * source.b;
      const float down = ofX * source.c + ofY * source.d;
      const float perRow = std::copysign(1 / std::max(std::abs(down), 1e-6F), down);
      sides_[count_] = {-across * perRow, ((least + most) / 2 - ofX * x - ofY * y) * perRow,
                        (most - least) / 2 * std::abs(perRow)};
    }
  }

  HWY_INLINE Box rowsIn(const Box& column) const {
    const float middle = static_cast<float>(column.left + column.right - 1) / 2 - static_cast<float>(source_.originX);
    float top = -1e9;
    float bottom = 1e9;
    for (const Side& side : std::span(sides_, count_)) {
      const float reach = side.reach + std::abs(side.slope) * static_cast<float>(column.width() - 1) / 2;
      top = std::max(top, side.middle + side.slope * middle - reach);
      bottom = std::min(bottom, side.middle + side.slope * middle + reach);
    }
    const float origin = static_cast<float>(source_.originY) + 0.5F;
    return rowsBetween(origin + top, origin + bottom, column);
  }

 private:
  /// In rows, from the source's origin.
  struct Side {
    float slope, middle, reach;
  };

  const ImageSource& source_;
  Side sides_[4];
  std::size_t count_ = 0;
};

HWY_NOINLINE void drawTurned(const PlacedPixels& target, const SpriteCommand& sprite, const InkedArea& inked,
                             const Box& box) {
  TurnedSprite turned(sprite);
  for (int x = box.left; x < box.right; x += lanes) {
    const Box rows =
        inked.rowsIn(crossQuad(sprite.quad, {x, box.top, std::min(x + lanes, box.right), box.bottom}).touched);
    if (!rows.empty()) turned.draw(target, rows);
  }
}

/// Null unless the sprite is a stamp between pixels, in its own colours.
HWY_INLINE const Stamp* stampOf(const Band& band, const Run& run, const RunSprite& sprite) {
  const Stamp& stamp = band.stamps[run.firstCell + sprite.cell];
  const bool fits = stamp.texels && sprite.tint == opaqueWhite && isUnscaled(sprite, stamp.width, stamp.height);
  return fits ? &stamp : nullptr;
}

}  // namespace

void weighSprites(const Band& band, Scratch& scratch) {
  const Box& area = band.target.box;
  scratch.hidden.assign(area.width() + maxLanes, 0);
  scratch.shown.shrinkTo(0);
  for (std::size_t i = band.items.size(); i-- > 0;) {
    const BandItem& item = band.items[i];
    const Command& command = band.commands[item.command];
    if (command.kind != Command::Kind::Sprites) continue;
    const Run& run = *command.run;
    if (const BandItem& soon = band.items[i - std::min<std::size_t>(i, 8)]; soon.command == item.command)
      detail::prefetch(&band.list.spritesOf(run)[soon.instance]);
    const RunSprite sprite = band.list.spriteAt(run, item.instance);
    if (const Stamp* stamp = stampOf(band, run, sprite))
      weighStamp(*stamp, placeOf(sprite), item.within(area), area, scratch.hidden.data(), scratch.shown);
  }
}

void drawSprite(const Band& band, const BandItem& item, Scratch& scratch) {
  const Command& command = band.commands[item.command];
  const Run& run = *command.run;
  const Box box = item.within(band.target.box);
  const RunSprite sprite = band.list.spriteAt(run, item.instance);
  if (const Stamp* stamp = band.stamps.empty() ? nullptr : stampOf(band, run, sprite)) {
    const StampPlace place = placeOf(sprite);
    for (int x = box.left; x < box.right; x += lanes) {
      const auto [first, end] = scratch.shown.pop();
      if (first >= end) continue;
      const int top = band.target.box.top + first;
      const Pixel* texels = stamp->texels + (top - place.top) * stamp->stride + (x - place.left);
      const Column column{band.target.at(x, top), band.target.stride, box.right - x, end - first};
      column.width < lanes ? stampColumn<true>(texels, stamp->stride, place, column)
                           : stampColumn<false>(texels, stamp->stride, place, column);
    }
    return;
  }
  const SpriteCell& cell = band.list.cellsOf(run)[sprite.cell];
  const SpriteCommand made(sprite, cell, intersect(boundsOf(sprite, cell), command.bounds));
  const Brush brush(band.target, made.command, nullptr);
  if (!cell.turned) return brush.paint(box, {});
  const ImageSource& source = made.source;
  // Positions over all of its bounds must fit 16 bits.
  const bool fits = std::abs(source.a) + std::abs(source.b) + std::abs(source.c) + std::abs(source.d) < 6 &&
                    made.command.bounds.width() + made.command.bounds.height() < 2048;
  if (!cell.smooth || !fits) return paintQuad(brush, made.quad, box);
  drawTurned(band.target, made,
             {source, cell, band.stamps.empty() ? nullptr : &band.stamps[run.firstCell + sprite.cell]}, box);
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gesso::raster {

HWY_EXPORT(surveyStampKernel);

void surveyStamp(const Stamp& stamp) { HWY_DYNAMIC_DISPATCH(surveyStampKernel)(stamp); }

}  // namespace gesso::raster
#endif
