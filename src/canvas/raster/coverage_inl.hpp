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

#include <bit>
#include "canvas/raster/blend_inl.hpp"
#include "sim/core/hints.hpp"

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
  /// The columns that each of some edges crosses within some rows.
  struct Crossings {
    static constexpr int most = 64;

    alignas(64) std::uint32_t first[most];
    alignas(64) std::uint32_t last[most];
    alignas(64) float reach[most];  ///< From the edge's top to the right side of its first column.
  };

  HWY_INLINE void accumulate(int top, int bottom) {
    constexpr std::size_t groupsAtOnce = Crossings::most / edgesPerGroup;
    std::uint64_t nearTiles = 0;
    for (int part = 0; part < vectorsPerCell && top + part * lanes < bottom; ++part) {
      const auto from = static_cast<float>(top + part * lanes);
      const auto to = static_cast<float>(std::min(top + (part + 1) * lanes, bottom));
      for (std::size_t first = 0; first < outline_.groups.size(); first += groupsAtOnce) {
        // With the lengths of its loops known early, a wrong guess at one costs little.
        Crossings crossings;
        std::uint64_t found = 0;
        for (std::size_t i = 0; i < std::min(groupsAtOnce, outline_.groups.size() - first); ++i) {
          const GroupSpan span = outline_.spans[first + i];
          if (outline_.groups.size() > groupsAtOnce && (span.top >= to || span.bottom <= from)) continue;
          found |= findCrossings(outline_.groups[first + i], from, to, crossings, static_cast<int>(i) * edgesPerGroup);
        }
        for (; found != 0; found &= found - 1) {
          const int index = std::countr_zero(found);
          const unsigned low = crossings.first[index] / tileSize;
          const unsigned high = (crossings.last[index] + 1) / tileSize;
          if (high < 64) {
            nearTiles |= (std::uint64_t{2} << high) - (std::uint64_t{1} << low);
          } else {
            for (unsigned tile = low; tile <= high; ++tile) touched_[tile / 64] |= std::uint64_t{1} << tile % 64;
          }
          addEdge(outline_.groups[first + index / edgesPerGroup], index, crossings, from, cells_ + part * lanes);
        }
      }
    }
    touched_[0] |= nearTiles;
  }

  /// Fills in the crossings from `at` on. Returns a bit for each edge that has any.
  HWY_INLINE std::uint64_t findCrossings(const EdgeGroup& group, float from, float to, Crossings& crossings,
                                         int at) const {
    std::uint64_t found = 0;
    for (int i = 0; i < edgesPerGroup; i += lanes) {
      const Floats top = hn::Load(df32, &group.top[i]);
      const Floats upper = hn::Max(top, splat(from));
      const Floats lower = hn::Min(hn::Load(df32, &group.bottom[i]), splat(from + lanes));
      found |= std::uint64_t{rowBits(hn::RebindMask(du32, upper < hn::Min(lower, splat(to))), 0)} << (at + i);
      const Floats x = hn::Load(df32, &group.x[i]) - splat(static_cast<float>(origin_));
      const Floats slope = hn::Load(df32, &group.slope[i]);
      const Floats enters = x + (upper - top) * slope;
      const Floats leaves = x + (lower - top) * slope;
      const auto column = [](Floats v, Ints most)
                              HWY_ATTR { return hn::Min(hn::Max(hn::ConvertTo(di32, v), hn::Zero(di32)), most); };
      const Ints last = column(hn::Max(enters, leaves), hn::Set(di32, width_));
      const Ints first = column(hn::Min(enters, leaves), last);
      hn::Store(hn::BitCast(du32, first), du32, crossings.first + at + i);
      hn::Store(hn::BitCast(du32, last), du32, crossings.last + at + i);
      hn::Store(hn::ConvertTo(df32, first) + splat(1) - x, df32, crossings.reach + at + i);
    }
    return found;
  }

  /// In each row, the area between the edge and a vertical line to its right grows first as a parabola, then linearly.
  /// Its first difference from column to column is coverage, and its second is what the cells hold.
  HWY_INLINE void addEdge(const EdgeGroup& group, int index, const Crossings& crossings, float from, float* cells) {
    const unsigned first = crossings.first[index];
    const unsigned last = crossings.last[index];
    const int lane = index % edgesPerGroup;
    const Floats zero = hn::Zero(df32);
    const Floats top = splat(group.top[lane]);
    const Floats bottom = splat(group.bottom[lane]);
    const Floats slope = splat(group.slope[lane]);
    const Floats bend = splat(group.bend[lane]);
    const Floats upper = clamp(countFrom(from), top, bottom);
    const Floats rise = clamp(countFrom(from + 1), top, bottom) - upper;
    const Floats run = rise * slope;
    const Floats breadth = hn::Abs(run);
    const Floats winding = rise * splat(std::copysign(fullCoverage, group.bend[lane]));
    Floats reach = splat(crossings.reach[index]) - (upper - top) * slope - hn::Min(run, zero);

    const auto areaUpTo = [&](Floats side) HWY_ATTR {
      const Floats past = hn::Max(side, zero);
      const Floats along = hn::Min(past, breadth);
      return along * along * bend + (past - along) * winding;
    };
    float* cell = cells + std::size_t{first} * tileSize;
    Floats lastArea = areaUpTo(reach);
    Floats lastCoverage = lastArea;
    hn::Store(hn::Load(df32, cell) + lastCoverage, df32, cell);
    for (const float* const end = cells + std::size_t{last} * tileSize; cell != end;) {
      const Floats area = areaUpTo(reach += splat(1));
      const Floats coverage = area - lastArea;
      cell += tileSize;
      hn::Store(hn::Load(df32, cell) + (coverage - lastCoverage), df32, cell);
      lastArea = area;
      lastCoverage = coverage;
    }
    hn::Store(hn::Load(df32, cell + tileSize) + (winding - lastCoverage), df32, cell + tileSize);
  }

  /// From 0 to 255, not yet rounded.
  template <bool EvenOdd>
  static HWY_INLINE Floats toCoverage(Floats winding) {
    if constexpr (!EvenOdd) return hn::Min(hn::Abs(winding), splat(fullCoverage));
    const Floats pairs = winding * splat(0.5F / fullCoverage) + splat(roundingBias) - splat(roundingBias);
    return hn::Abs(winding - pairs * splat(2 * fullCoverage));
  }

  /// Two coverages, as the low two bytes. Each bias leaves its whole number where it belongs.
  static HWY_INLINE Pixels toBytes(Floats first, Floats second) {
    return hn::IfVecThenElse(hn::Set(du32, 0xff), hn::BitCast(du32, first + splat(roundingBias)),
                             hn::BitCast(du32, second + splat(roundingBias / 256 + 0.5F)));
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
        const Floats a = next();
        const Floats b = next();
        const Floats c = next();
        const Floats d = next();
        quad = hn::OrAnd(hn::ShiftLeft<16>(toBytes(c, d)), toBytes(a, b), hn::Set(du32, 0xffff));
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
      coverage[part] = hn::BitCast(du32, roundToInts(toCoverage<EvenOdd>(winding[part])));
      any |= rowBits(coverage[part] != hn::Zero(du32), part) & wanted;
      full |= rowBits(coverage[part] == hn::Set(du32, 0xff), part) & wanted;
    }
    if (any == 0 || gap.empty()) return;
    if (full == wanted) return sink.paint(gap, {});

    // A horizontal line of the outline runs through.
    alignas(64) std::uint32_t tile[tileSize * 4 + 4];
    for (int part = 0; part < vectorsPerCell; ++part) {
      const Pixels quad = hn::BitCast(du32, shuffleBytes<0>(coverage[part]));
      hn::StoreInterleaved4(quad, quad, quad, quad, du32, tile + part * lanes * 4);
    }
    for (int x = gap.left; x < gap.right; x += tileSize) paintTile(x, gap.top, any, tile, sink);
  }

  /// Sums a batch of tiles before it paints any, so that no guess about a tile's rows has to wait for its sums.
  template <bool EvenOdd, typename Sink>
  HWY_INLINE void sweep(int top, int bottom, const Sink& sink) {
    constexpr int batch = 16;
    struct Summed {
      alignas(64) std::uint32_t tile[tileSize * 4];
      Floats before[vectorsPerCell];
    };
    const unsigned wanted = (1U << (bottom - top)) - 1;
    Floats winding[vectorsPerCell];
    for (Floats& part : winding) part = hn::Zero(df32);
    int gapStart = outline_.bounds.right;  // Nothing is covered before the first touched tile.
    for (int first = 0; first <= (width_ + 1) / tileSize; first += batch) {
      std::uint64_t& word = touched_[first / 64];
      const unsigned touched = word & 0xffff;
      word >>= batch;

      Summed summed[batch];
      unsigned rows[batch];
      int count = 0;
      for (unsigned left = touched; left != 0; left &= left - 1, ++count) {
        std::copy_n(winding, vectorsPerCell, summed[count].before);
        rows[count] = sumTile<EvenOdd>(cells_ + (first + std::countr_zero(left)) * tileSize * tileSize, winding,
                                       summed[count].tile);
      }
      count = 0;
      for (unsigned left = touched; left != 0; left &= left - 1, ++count) {
        const int x = origin_ + (first + std::countr_zero(left)) * tileSize;
        if (gapStart < x)
          paintGap<EvenOdd>({gapStart, top, std::min(x, outline_.bounds.right), bottom}, summed[count].before, sink);
        paintTile(x, top, rows[count] & wanted, summed[count].tile, sink);
        gapStart = x + tileSize;
      }
    }
  }

  const Outline& outline_;
  float* cells_;
  std::uint64_t* touched_;
  int origin_;
  int width_;
};

}  // namespace gesso::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
