// Circles, rings, rectangles and parallelograms, whose coverage comes straight from a formula.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_PRIMITIVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_PRIMITIVE_INL
#undef GESSO_RASTER_PRIMITIVE_INL
#else
#define GESSO_RASTER_PRIMITIVE_INL
#endif

#include "canvas/raster/brush_inl.hpp"
#include "sim/core/hints.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

/// The coverage of a disc down one column. It falls linearly with the squared distance from the centre, which needs
/// no square root, is one pixel wide at the rim, and adds up to exactly the disc's area for any radius of 1 or more.
class DiscColumn {
 public:
  HWY_INLINE DiscColumn(float radius, Floats dx, Floats limit)
      : steepness_(splat(128 / radius)),
        peak_((splat(radius * radius) - dx * dx) * steepness_ + splat(roundingBias + 128)),
        limit_(limit) {}

  /// Has `roundingBias` added.
  HWY_INLINE Floats weights(Floats dySquared) const {
    return clamp(peak_ - dySquared * steepness_, splat(roundingBias), limit_);
  }

 private:
  Floats steepness_;
  Floats peak_;
  Floats limit_;
};

/// Draws `rows` of the column at `x`.
template <bool Ring, CompositeOperation Operation>
HWY_INLINE void drawCircleRows(const PlacedPixels& target, const Command::Round circle, const Ink<Operation>& ink,
                               const Box& rows) {
  const Floats dx = countFrom(static_cast<float>(rows.left) + 0.5F) - splat(circle.x);
  const Floats limit = hn::IfThenElse(laneNumbers() < splat(static_cast<float>(rows.width())),
                                      splat(roundingBias + 256), splat(roundingBias));
  const DiscColumn disc(circle.radius, dx, limit);
  const DiscColumn hole(Ring ? circle.hole : 1, dx, limit);
  Floats dy = splat(static_cast<float>(rows.top) + 0.5F - circle.y);
  const std::ptrdiff_t stride = target.stride;
  Pixel* row = target.at(rows.left, rows.top);
  for (int left = rows.height(); left > 0; --left, row += stride, dy += splat(1)) {
    Weights weights = lowWordTwice(disc.weights(dy * dy));
    if constexpr (Ring) weights = hn::SaturatedSub(weights, lowWordTwice(hole.weights(dy * dy)));
    ink.at(weights).apply(row);
  }
}

/// The rows of `column` whose centres lie from `top` to `bottom`.
HWY_INLINE Box rowsBetween(float top, float bottom, const Box& column) {
  const auto row = [&](float y) { return ceilToInt(std::clamp<float>(y - 0.5F, column.top, column.bottom)); };
  return {column.left, row(top), column.right, row(std::max(top, bottom))};
}

/// How a figure meets a column: the rows that it may touch, and those in which it has no edge.
struct Crossing {
  Box touched;
  Box even;
};

HWY_INLINE Crossing crossCircle(const Command::Round circle, const Box& column) {
  const auto rowsWithin = [&](float radius, float dx, const Box& rows) HWY_ATTR {
    const float half = std::sqrt(std::max(radius * radius - dx * dx, 0.0F));
    return rowsBetween(circle.y - half, circle.y + half, rows);
  };
  const float toFirst = static_cast<float>(column.left) + 0.5F - circle.x;
  const float toLast = static_cast<float>(column.right) - 0.5F - circle.x;
  const float core = std::max((circle.hole > 0 ? circle.hole : circle.radius) - 0.75F, 0.0F);
  const Box touched = rowsWithin(circle.radius + 0.5F, std::max({toFirst, -toLast, 0.0F}), column);
  return {touched, rowsWithin(core, std::max(-toFirst, toLast), touched)};
}

/// Works out coverage only where a column crosses the rim, and fills or skips what lies between.
template <bool Ring, CompositeOperation Operation>
HWY_NOINLINE void drawLargeCircle(const PlacedPixels target, const Command::Round circle, Pixel color, const Box box) {
  const Ink<Operation> ink(color);
  for (int x = box.left; x < box.right;) {
    const int next = std::min((x | (lanes - 1)) + 1, box.right);
    const auto [all, middle] = crossCircle(circle, {x, box.top, next, box.bottom});
    drawCircleRows<Ring>(target, circle, ink, {x, all.top, next, middle.top});
    if (!Ring && !middle.empty()) {
      inkColumn(ink, {target.at(x, middle.top), target.stride, next - x, middle.height()},
                splatWords(256) & firstPixels(next - x));
    }
    drawCircleRows<Ring>(target, circle, ink, {x, middle.bottom, next, all.bottom});
    x = next;
  }
}

template <bool Ring, CompositeOperation Operation>
HWY_INLINE void drawCircle(const PlacedPixels& target, const Command::Round circle, Pixel color, const Box& box) {
  if (box.width() > 3 * lanes) return drawLargeCircle<Ring, Operation>(target, circle, color, box);
  const Ink<Operation> ink(color);
  for (int x = box.left; x < box.right; x += lanes)
    drawCircleRows<Ring>(target, circle, ink, {x, box.top, box.right, box.bottom});
}

/// Draws `Count` columns of a rectangle from `x` on, a row at a time, so that only one loop has an end to mispredict.
template <int Count, CompositeOperation Operation>
HWY_INLINE void drawRectColumns(const PlacedPixels& target, const Command& command, const Box& box, int x) {
  const Pixels color = hn::Set(du32, command.color);
  const auto blend = [](Pixels ink, Pixel* pixels) HWY_ATTR {
    const Pixels backdrop = hn::LoadU(du32, pixels);
    hn::StoreU(Operation == CompositeOperation::Lighter ? addSaturated(backdrop, ink) : sourceOver(backdrop, ink), du32,
               pixels);
  };
  const Edges edges = command.edges;
  const Floats top = splat(rowOverlap(box.top, edges));
  const Floats bottom = splat(box.height() > 1 ? rowOverlap(box.bottom - 1, edges) : 0);
  const std::ptrdiff_t stride = target.stride;
  Pixel* const first = target.at(x, box.top);
  Pixel* const last = first + (box.height() - 1) * stride;
  const Floats left = splat(edges.left);
  const Floats right = splat(edges.right);
  Floats start = countFrom(static_cast<float>(x));
  Pixels inks[Count];
  GESSO_UNROLL(4)
  for (int i = 0; i < Count; ++i, start += splat(lanes)) {
    const Floats across = hn::Max(hn::Min(start + splat(1), right) - hn::Max(start, left), hn::Zero(df32));
    inks[i] = scale(color, toWeights(across));
    blend(scale(color, toWeights(across * top)), first + i * lanes);
    blend(scale(color, toWeights(across * bottom)), last + i * lanes);
  }
  for (Pixel* row = first + stride; row < last; row += stride) {
    GESSO_UNROLL(4)
    for (int i = 0; i < Count; ++i) blend(inks[i], row + i * lanes);
  }
}

template <CompositeOperation Operation>
HWY_INLINE void drawRect(const PlacedPixels& target, const Command& command, const Box& box) {
  int x = box.left;
  int columns = (box.width() + lanes - 1) / lanes;
  // Vectors that straddle two cache lines cost twice as much.
  if (const int aligned = x & -lanes; columns > 1 || box.right - aligned <= lanes) {
    x = aligned;
    columns = (box.right - x + lanes - 1) / lanes;
  }
  for (; columns > 3; columns -= 3, x += 3 * lanes) drawRectColumns<3, Operation>(target, command, box, x);
  if (columns == 1) return drawRectColumns<1, Operation>(target, command, box, x);
  columns == 2 ? drawRectColumns<2, Operation>(target, command, box, x)
               : drawRectColumns<3, Operation>(target, command, box, x);
}

// The rest serves any paint, operation and clip.

/// For coverage from 0 to 1.
HWY_INLINE void storeCoverage(Floats coverage, std::uint8_t* bytes) {
  storeBytes(hn::BitCast(du32, roundToInts(coverage * splat(255))), bytes);
}

HWY_NOINLINE inline void paintCircle(const Brush& brush, const Command& command, const Box& box) {
  const auto circle = command.circle;
  for (int x = box.left, next = 0; x < box.right; x = next) {
    next = nextColumn(x, box);
    const auto [all, even] = crossCircle(circle, {x, box.top, next, box.bottom});
    const auto paintRim = [&](const Box& rows) HWY_ATTR {
      if (rows.empty()) return;
      const Floats dx = countFrom(static_cast<float>(x) + 0.5F) - splat(circle.x);
      const DiscColumn disc(circle.radius, dx, splat(roundingBias + 256));
      const DiscColumn hole(std::max(circle.hole, 1.0F), dx, splat(roundingBias + (circle.hole > 0 ? 256 : 0)));
      alignas(64) std::uint8_t coverage[maxBandHeight * lanes + maxLanes];
      Floats dy = splat(static_cast<float>(rows.top) + 0.5F) - splat(circle.y);
      for (int i = 0; i < rows.height(); ++i, dy += splat(1)) {
        const Floats weights = hn::Max(disc.weights(dy * dy) - hole.weights(dy * dy), hn::Zero(df32));
        storeCoverage(weights * splat(1.0F / 256), coverage + i * lanes);
      }
      brush.paint(rows, {coverage, lanes});
    };
    // A few rows are not worth a call of their own.
    const bool splits = even == all || even.height() >= 12;
    if (splits && circle.hole == 0 && !even.empty()) brush.paint(even, {});
    for (int side = 0; side < (splits ? 2 : 1); ++side)
      paintRim({x, side == 0 ? all.top : even.bottom, all.right, side == 0 && splits ? even.top : all.bottom});
  }
}

HWY_INLINE Crossing crossQuad(const Quad& quad, const Box& column) {
  Crossing crossing{column, column};
  const float toMiddle = static_cast<float>(column.left + column.right) / 2 - quad.x;
  for (const Quad::Slab& slab : quad.slabs) {
    const float perRow = 1 / std::max(slab.normalY, 1e-9F);
    const float slack = std::abs(slab.normalX) * static_cast<float>(column.width() - 1) / 2 + 0.51F;
    const auto narrow = [&](Box& rows, float reach) HWY_ATTR {
      const float offset = slab.normalX * toMiddle;
      rows = rowsBetween(quad.y - (reach + offset) * perRow, quad.y + (reach - offset) * perRow, rows);
    };
    narrow(crossing.touched, slab.half + slack);
    narrow(crossing.even, slab.half - slack);
  }
  return crossing;
}

HWY_NOINLINE inline void paintQuad(const Brush& brush, const Quad quad, const Box& box) {
  for (int x = box.left; x < box.right; x += lanes) {
    const auto [rows, even] = crossQuad(quad, {x, box.top, std::min(x + lanes, box.right), box.bottom});
    if (rows.empty()) continue;
    if (rows == even) {
      brush.paint(rows, {});
      continue;
    }
    const Floats dx = countFrom(static_cast<float>(x) + 0.5F) - splat(quad.x);
    alignas(64) std::uint8_t coverage[maxBandHeight * lanes + maxLanes];
    Floats y = splat(static_cast<float>(rows.top) + 0.5F);
    const auto within = [&](const Quad::Slab& slab) HWY_ATTR {
      const Floats distance = hn::Abs(dx * splat(slab.normalX) + (y - splat(quad.y)) * splat(slab.normalY));
      return clamp(splat(slab.half + 0.5F) - distance, hn::Zero(df32), splat(std::min(2 * slab.half, 1.0F)));
    };
    for (int i = 0; i < rows.height(); ++i, y += splat(1))
      storeCoverage(within(quad.slabs[0]) * within(quad.slabs[1]), coverage + i * lanes);
    brush.paint(rows, {coverage, lanes});
  }
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
