// The exact area coverage of an outline, as sparse tiles.
//
// A strip is 16 rows, and here a vector's lanes are rows. Each edge adds, to every column that it crosses, how the
// winding changes there in all the rows at once. A running sum along the strip, which is plain vector addition, then
// gives coverage. Only tiles that an edge touched are summed: between them nothing changes, so interiors are spans.

// Included once for each SIMD target, which flips the guard.
#if defined(GESSO_RASTER_COVERAGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GESSO_RASTER_COVERAGE_INL
#undef GESSO_RASTER_COVERAGE_INL
#else
#define GESSO_RASTER_COVERAGE_INL
#endif

#include <gesso/sim/core/compiler.hpp>

#include <bit>
#include "canvas/raster/blend_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gesso::raster::HWY_NAMESPACE {

inline constexpr int vectorsPerCell = tileSize / lanes;

class StripScanner {
 public:
  HWY_INLINE StripScanner(const Outline& outline, Scratch& scratch)
      : outline_(outline),
        cells_(reinterpret_cast<float*>(scratch.cells.data())),
        touched_(scratch.touched.data()),
        // Tiles line up with cache lines, unless that would add much to a narrow shape.
        origin_(outline.bounds.width() > 4 * tileSize ? outline.bounds.left & -tileSize : outline.bounds.left),
        width_(outline.bounds.right - origin_) {}

  /// Calls `sink.paint(box, coverage)` for all that is covered in the given rows.
  template <typename Sink>
  HWY_INLINE void scan(int top, int bottom, const Sink& sink) {
    for (; top < bottom; top += tileSize) {
      const int end = std::min(top + tileSize, bottom);
      accumulate(top, end);
      outline_.rule == FillRule::EvenOdd ? sweep<true>(top, end, sink) : sweep<false>(top, end, sink);
    }
  }

 private:
  HWY_INLINE void accumulate(int top, int bottom) {
    const auto from = static_cast<float>(top);
    const auto to = static_cast<float>(bottom);
    const EdgeGroup* group = outline_.groups;
    for (std::size_t first = 0; first < outline_.edges.size(); first += edgesPerGroup, ++group) {
      if (group->top >= to || group->bottom <= from) continue;
      // Listing the edges that cross the strip first avoids a branch that cannot be predicted.
      const Edge* crossing[edgesPerGroup];
      int count = 0;
      for (const Edge& edge :
           outline_.edges.subspan(first, std::min<std::size_t>(edgesPerGroup, outline_.edges.size() - first))) {
        crossing[count] = &edge;
        count += static_cast<int>(std::max(edge.top, from) < std::min(edge.bottom, to));
      }
      for (int i = 0; i < count; ++i) {
        const Edge& edge = *crossing[i];
        int part = vectorsPerCell == 1 ? 0 : static_cast<int>(std::max(edge.top - from, 0.0F)) / lanes;
        do {
          addEdge(edge, from + static_cast<float>(part * lanes), cells_ + part * lanes);
        } while (++part < vectorsPerCell && edge.bottom > from + static_cast<float>(part * lanes));
      }
    }
  }

  /// In each row, the area between the edge and a vertical line to its right grows first as a parabola, then linearly.
  /// Its first difference from column to column is coverage, and its second is what the cells hold.
  HWY_INLINE void addEdge(const Edge edge, float top, float* cells) {
    const float x = edge.x - static_cast<float>(origin_);
    const float enters = x + (std::max(edge.top, top) - edge.top) * edge.slope;
    const float leaves = x + (std::min(edge.bottom, top + lanes) - edge.top) * edge.slope;
    const int last = std::clamp(static_cast<int>(std::max(enters, leaves)), 0, width_);
    const int first = std::clamp(static_cast<int>(std::min(enters, leaves)), 0, last);

    const Floats zero = hn::Zero(df32);
    const Floats rowTop = countFrom(top);
    const Floats upper = clamp(rowTop, splat(edge.top), splat(edge.bottom));
    const Floats rise = clamp(rowTop + splat(1), splat(edge.top), splat(edge.bottom)) - upper;
    const Floats run = rise * splat(edge.slope);
    const Floats breadth = hn::Abs(run);
    const Floats left = splat(x) + (upper - splat(edge.top)) * splat(edge.slope) + hn::Min(run, zero);
    const Floats bend = splat(edge.bend);
    const Floats winding = hn::CopySignToAbs(rise, bend);

    Floats reach = splat(static_cast<float>(first + 1)) - left;
    Floats lastArea = zero;
    Floats lastCoverage = zero;
    std::uint8_t* touched = touched_;
    float* cell = cells + first * tileSize;
    for (int column = first; column <= last; ++column, cell += tileSize, reach += splat(1)) {
      const Floats past = hn::Max(reach, zero);
      const Floats along = hn::Min(past, breadth);
      const Floats area = along * along * bend + (past - along) * winding;
      const Floats coverage = area - lastArea;
      hn::Store(hn::Load(df32, cell) + (coverage - lastCoverage), df32, cell);
      touched[static_cast<unsigned>(column) / tileSize] = 1;
      lastArea = area;
      lastCoverage = coverage;
    }
    hn::Store(hn::Load(df32, cell) + (winding - lastCoverage), df32, cell);
    touched[static_cast<unsigned>(last + 1) / tileSize] = 1;
  }

  /// The low byte is the coverage; the rest is `roundingBias`, whose low 16 bits are zero.
  template <bool EvenOdd>
  static HWY_INLINE Pixels toCoverage(Floats winding) {
    if constexpr (EvenOdd)
      winding -= (winding + splat(2 * roundingBias)) - splat(2 * roundingBias);  // The nearest even.
    return hn::BitCast(du32, hn::Min(hn::Abs(winding), splat(1)) * splat(255) + splat(roundingBias));
  }

  /// One bit for each lane that is true.
  static HWY_INLINE unsigned rowBits(hn::Mask<decltype(du32)> mask, int part) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(du32, mask, bytes);
    return (bytes[0] | bytes[1] << 8U) << part * lanes;
  }

  /// Sums and clears a tile's cells, and writes its coverage row by row. Returns the rows that have any.
  template <bool EvenOdd>
  static HWY_INLINE unsigned sumTile(float* cells, Floats* winding, std::uint32_t* tile) {
    unsigned rows = 0;
    for (int part = 0; part < vectorsPerCell; ++part) {
      float* cell = cells + part * lanes;
      Floats sum = winding[part];
      const auto next = [&]() HWY_ATTR {
        sum += hn::Load(df32, cell);
        hn::Store(hn::Zero(df32), df32, cell);
        cell += tileSize;
        return toCoverage<EvenOdd>(sum);
      };
      // Each lane gathers four neighbours of its row, so interleaving four such vectors transposes the tile.
      Pixels quads[4];
      GESSO_UNROLL(4)
      for (Pixels& quad : quads) {
        const Pixels a = next();
        const Pixels b = next();
        const Pixels c = next();
        const Pixels d = next();
        quad =
            hn::OrAnd(hn::Or3(hn::ShiftLeft<24>(d), hn::ShiftLeft<16>(c), hn::ShiftLeft<8>(b) & hn::Set(du32, 0xff00)),
                      a, hn::Set(du32, 0xff));
      }
      hn::StoreInterleaved4(quads[0], quads[1], quads[2], quads[3], du32, tile + part * lanes * 4);
      rows |= rowBits((hn::Or3(quads[0], quads[1], quads[2]) | quads[3]) != hn::Zero(du32), part);
      winding[part] = sum;
    }
    return rows;
  }

  /// Paints the rows of a tile from the first that has coverage to the last.
  template <typename Sink>
  HWY_INLINE void paintTile(int x, int top, unsigned rows, const std::uint32_t* tile, const Sink& sink) const {
    if (rows == 0 || x >= outline_.bounds.right) return;
    const int first = std::countr_zero(rows);
    const Box box{x, top + first, std::min(x + tileSize, outline_.bounds.right),
                  top + static_cast<int>(std::bit_width(rows))};
    sink.paint(box, {reinterpret_cast<const std::uint8_t*>(tile) + first * tileSize, tileSize});
  }

  /// Paints tiles that no edge touches, along whose rows coverage is constant.
  template <bool EvenOdd, typename Sink>
  HWY_INLINE void paintGap(const Box& gap, const Floats* winding, const Sink& sink) const {
    const unsigned wanted = (1U << gap.height()) - 1;
    Pixels coverage[vectorsPerCell];
    unsigned any = 0;
    unsigned full = 0;
    for (int part = 0; part < vectorsPerCell; ++part) {
      coverage[part] = toCoverage<EvenOdd>(winding[part]) & hn::Set(du32, 0xff);
      any |= rowBits(coverage[part] != hn::Zero(du32), part) & wanted;
      full |= rowBits(coverage[part] == hn::Set(du32, 0xff), part) & wanted;
    }
    if (any == 0 || gap.empty()) return;
    if (full == wanted) return sink.paint(gap, {});

    // A horizontal line of the outline runs through.
    alignas(64) std::uint32_t tile[tileSize * 4];
    for (int part = 0; part < vectorsPerCell; ++part) {
      const Pixels quad = hn::BitCast(du32, shuffleBytes<0>(coverage[part]));
      hn::StoreInterleaved4(quad, quad, quad, quad, du32, tile + part * lanes * 4);
    }
    for (int x = gap.left; x < gap.right; x += tileSize) paintTile(x, gap.top, any, tile, sink);
  }

  template <bool EvenOdd, typename Sink>
  HWY_INLINE void sweep(int top, int bottom, const Sink& sink) {
    const unsigned wanted = (1U << (bottom - top)) - 1;
    Floats winding[vectorsPerCell];
    for (Floats& part : winding) part = hn::Zero(df32);
    int gapStart = outline_.bounds.right;  // Nothing is covered before the first touched tile.
    for (int index = 0; index <= (width_ + 1) / tileSize; ++index) {
      if (!touched_[index]) continue;
      touched_[index] = 0;
      const int x = origin_ + index * tileSize;
      if (gapStart < x) paintGap<EvenOdd>({gapStart, top, std::min(x, outline_.bounds.right), bottom}, winding, sink);
      alignas(64) std::uint32_t tile[tileSize * 4];
      paintTile(x, top, sumTile<EvenOdd>(cells_ + index * tileSize * tileSize, winding, tile) & wanted, tile, sink);
      gapStart = x + tileSize;
    }
  }

  const Outline& outline_;
  float* cells_;
  std::uint8_t* touched_;
  int origin_;
  int width_;
};

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
