// Circles, rings and rectangles of one colour, whose coverage comes straight from a formula.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_PRIMITIVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_PRIMITIVE_INL
#undef GESSO_RASTER_PRIMITIVE_INL
#else
#define GESSO_RASTER_PRIMITIVE_INL
#endif

#include "raster/brush_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

/// The coverage of a disc down one column. It falls linearly with the squared distance from the centre, which needs
/// no square root, is one pixel wide at the rim, and adds up to exactly the disc's area for any radius of 1 or more.
class DiscColumn {
 public:
  HWY_INLINE DiscColumn(float radius, Floats dx, Floats limit)
      : steepness_(splat(128 / radius)),
        peak_((splat(radius * radius) - dx * dx) * steepness_ + splat(128)),
        limit_(limit) {}

  /// Has `roundingBias` added.
  HWY_INLINE Floats weights(Floats dySquared) const {
    return clamp(peak_ - dySquared * steepness_ + splat(roundingBias), splat(roundingBias), limit_);
  }

 private:
  Floats steepness_;
  Floats peak_;
  Floats limit_;
};

/// Draws `rows` of the column at `x`.
template <bool Ring, CompositeOperation Operation>
HWY_INLINE void drawCircleRows(const Plane<Pixel>& target, const Command& command, const Ink<Operation>& ink,
                               const Box& rows) {
  const auto circle = command.circle;
  const Floats dx = countFrom(static_cast<float>(rows.left) + 0.5F) - splat(circle.x);
  const Floats limit = hn::IfThenElse(hn::Iota(df32, 0) < splat(static_cast<float>(rows.width())),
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

/// Works out coverage only where a column crosses the rim, and fills or skips what lies between.
template <bool Ring, CompositeOperation Operation>
HWY_NOINLINE void drawLargeCircle(const Plane<Pixel>& target, const Command& command, const Box& box) {
  const Ink<Operation> ink(command.color);
  const auto circle = command.circle;
  const float outer = circle.radius + 0.5F;
  const float core = std::max((Ring ? circle.hole : circle.radius) - 0.75F, 0.0F);
  const auto rowsWithin = [&](float radius, float dx, const Box& column) {
    const float half = std::sqrt(std::max(radius * radius - dx * dx, 0.0F));
    const int top = std::clamp(ceilToInt(circle.y - 0.5F - half), column.top, column.bottom);
    return Box{column.left, top, column.right, std::clamp(ceilToInt(circle.y - 0.5F + half), top, column.bottom)};
  };
  for (int x = box.left; x < box.right;) {
    const int next = std::min((x / lanes + 1) * lanes, box.right);
    const float toFirst = static_cast<float>(x) + 0.5F - circle.x;
    const float toLast = static_cast<float>(next) - 0.5F - circle.x;
    const Box all = rowsWithin(outer, std::max({toFirst, -toLast, 0.0F}), {x, box.top, next, box.bottom});
    const Box middle = rowsWithin(core, std::max(-toFirst, toLast), all);
    drawCircleRows<Ring>(target, command, ink, {x, all.top, next, middle.top});
    if (!Ring && !middle.empty()) {
      inkColumn(ink, {target.at(x, middle.top), target.stride, next - x, middle.height()},
                splatWords(256) & firstPixels(next - x));
    }
    drawCircleRows<Ring>(target, command, ink, {x, middle.bottom, next, all.bottom});
    x = next;
  }
}

template <bool Ring, CompositeOperation Operation>
HWY_INLINE void drawCircle(const Plane<Pixel>& target, const Command& command, const Box& box) {
  if (box.width() > 3 * lanes) return drawLargeCircle<Ring, Operation>(target, command, box);
  const Ink<Operation> ink(command.color);
  for (int x = box.left; x < box.right; x += lanes)
    drawCircleRows<Ring>(target, command, ink, {x, box.top, box.right, box.bottom});
}

template <CompositeOperation Operation>
HWY_INLINE void drawRect(const Plane<Pixel>& target, const Command& command, const Box& box) {
  const Ink<Operation> ink(command.color);
  const Edges edges = command.edges;
  const Floats top = splat(rowOverlap(box.top, edges));
  const Floats bottom = splat(rowOverlap(box.bottom - 1, edges));
  for (int x = box.left; x < box.right; x += lanes) {
    const Floats across = overlap(x, edges.left, edges.right);
    ink.at(toWeights(across * top)).apply(target.at(x, box.top));
    if (box.height() == 1) continue;
    inkColumn(ink, {target.at(x, box.top + 1), target.stride, lanes, box.height() - 2}, toWeights(across));
    ink.at(toWeights(across * bottom)).apply(target.at(x, box.bottom - 1));
  }
}

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
