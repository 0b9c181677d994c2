// The index is a counting sort of (bucket, box) entries. Which cells a box touches and which boxes share one are as
// good as random, so the hot loops turn their conditions into arithmetic instead of branching on them.

#include <gesso/sim/core/compiler.hpp>
#include <gesso/sim/physics/spatial_hash.hpp>
#include <gesso/sim/state/type.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace gesso {
namespace {

/// A box on more cells than this goes to a coarser grid.
constexpr std::int64_t maxCellsPerBox = 64;
/// How many boxes in nearly its own place one is paired with, when crowds are thinned.
constexpr int crowdSize = 12;

template <typename T>
T capped(T value, T limit) {
  if (std::abs(value) <= limit) [[likely]]
    return value;
  return value < 0 ? -limit : limit;
}

/// Rounding to the nearest float keeps order, so boxes that touched before still do.
float narrow(double value) { return static_cast<float>(capped(value, 1e30)); }

bool usable(const Rect& area) {
  return expect(area.x <= area.right() && area.y <= area.bottom(),
                "SpatialHash: bounds with a NaN or a negative size were ignored");
}

template <typename Box>
GESSO_ALWAYS_INLINE inline Box boxOf(const Rect& area) {
  return {narrow(area.x), narrow(area.y), narrow(area.right()), narrow(area.bottom())};
}

template <typename Box>
bool touch(const Box& a, const Box& b) {
  return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

template <typename Box>
bool nearlyCoincide(const Box& a, const Box& b) {
  const float apart =
      std::abs(a.left - b.left) + std::abs(a.top - b.top) + std::abs(a.right - b.right) + std::abs(a.bottom - b.bottom);
  return apart <= (a.right - a.left + a.bottom - a.top) / 2;
}

/// Makes room to write, without the cost of clearing it each time.
template <typename T>
T* roomFor(std::vector<T>& items, std::size_t count) {
  if (items.size() < count) items.resize(count + count / 4);
  return items.data();
}

}  // namespace

struct SpatialHash::Grid {
  struct Cells {
    std::uint32_t left, top, columns, rows;
    std::int64_t count() const { return std::int64_t{columns} * rows; }
  };

  explicit Grid(const SpatialHash& hash)
      : cellsPerPixel(hash.cellsPerPixel_),
        mask(static_cast<std::uint32_t>(hash.bucketStarts_.size()) - 3),
        rowStride(static_cast<std::uint32_t>(mask * 0.6180339887) | 1) {}

  /// Truncation makes the cells at 0 twice as wide, which does no harm. Negative cells wrap round.
  std::uint32_t cell(float coordinate) const {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(capped(coordinate * cellsPerPixel, 0x1p29F)));
  }
  Cells cellsOf(const Box& box) const {
    const std::uint32_t left = cell(box.left);
    const std::uint32_t top = cell(box.top);
    return {left, top, cell(box.right) - left + 1, cell(box.bottom) - top + 1};
  }
  /// A stride of the golden ratio spreads the rows of any region evenly over the buckets.
  std::uint32_t bucket(std::uint32_t column, std::uint32_t row) const { return (column + row * rowStride) & mask; }

  float cellsPerPixel;
  std::uint32_t mask;
  std::uint32_t rowStride;
};

void SpatialHash::setCellSize(double cellSize) {
  if (!expect(cellSize > 0 && isFinite(cellSize), "SpatialHash: the cell size must be finite and above 0")) return;
  cellsPerPixel_ = narrow(1 / cellSize);
  indexed_ = 0;
}

void SpatialHash::clear() {
  boxes_.clear();
  ids_.clear();
  indexed_ = 0;
}

void SpatialHash::insert(int id, const Rect& bounds) {
  if (!usable(bounds)) return;
  boxes_.emplace_back() = boxOf<Box>(bounds);
  ids_.push_back(id);
}

/// A float's bits are close to its logarithm. Going one deviation below their mean suits the smaller boxes of a
/// mixture, and a few giants hardly move it.
void SpatialHash::fitCells(float boxesAcross) {
  const std::size_t stride = boxes_.size() / 256 * 2 + 1;
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t index = 0; index < boxes_.size(); index += stride, ++count) {
    const Box& box = boxes_[index];
    const double bits =
        std::bit_cast<std::uint32_t>(std::max(box.right - box.left, box.bottom - box.top) + 0x1p-10F) >> 16;
    sum += bits;
    squares += bits * bits;
  }
  if (count == 0) return;
  constexpr double fourfold = 256;
  const double deviation = std::min(std::sqrt(std::max(0.0, squares * count - sum * sum)) / count, 2 * fourfold);
  cellsPerPixel_ = 1 / (boxesAcross * std::bit_cast<float>(static_cast<std::uint32_t>(sum / count - deviation) << 16));
  indexed_ = 0;
}

void SpatialHash::build() {
  indexed_ = static_cast<std::uint32_t>(boxes_.size());
  bucketStarts_.assign(std::bit_ceil(std::max(indexed_, 64U)) + 2, 0);
  oversize_.assign(indexed_, false);
  for (SpatialHash& coarser : coarser_) coarser.clear();
  const Grid grid(*this);

  std::size_t count = 0;
  Entry* unsorted = roomFor(unsorted_, std::size_t{indexed_} * 2);
  for (std::uint32_t box = 0; box < indexed_; ++box) {
    if (unsorted_.size() < count + maxCellsPerBox) unsorted = roomFor(unsorted_, count + maxCellsPerBox);
    const Grid::Cells cells = grid.cellsOf(boxes_[box]);
    const auto put = [&](std::uint32_t column, std::uint32_t row, bool wanted) {
      unsorted[count] = {grid.bucket(cells.left + column, cells.top + row), box};
      count += wanted;
    };
    if (std::max(cells.columns, cells.rows) <= 2) {
      put(0, 0, true);
      put(1, 0, cells.columns == 2);
      put(0, 1, cells.rows == 2);
      put(1, 1, cells.columns + cells.rows == 4);
    } else if (cells.count() <= maxCellsPerBox) {
      for (std::uint32_t i = 0; i < cells.count(); ++i) put(i % cells.columns, i / cells.columns, true);
    } else {
      oversize_[box] = true;
      coarser_.resize(1);
      coarser_[0].boxes_.push_back(boxes_[box]);
      coarser_[0].ids_.push_back(static_cast<int>(box));
    }
  }
  for (SpatialHash& coarser : coarser_) {
    if (coarser.boxes_.empty()) break;
    coarser.fitCells();
    coarser.cellsPerPixel_ = std::min(coarser.cellsPerPixel_, cellsPerPixel_ / 4);
    coarser.build();
  }

  // Counting two places on and filling through one place on leaves each bucket's start in its own place.
  std::uint32_t* starts = bucketStarts_.data();
  for (std::size_t i = 0; i < count; ++i) ++starts[unsorted[i].bucket + 2];
  std::partial_sum(bucketStarts_.begin(), bucketStarts_.end(), starts);
  Entry* entries = roomFor(entries_, count + 1);
  for (std::size_t i = 0; i < count; ++i) {
    detail::prefetch<true>(entries + starts[unsorted[std::min(i + 24, count - 1)].bucket + 1]);
    entries[starts[unsorted[i].bucket + 1]++] = unsorted[i];
  }
  entries[count] = {~0U, 0};
}

/// Calls `visit(box)` once for each box of the index that touches `wanted`.
template <typename Visit>
void SpatialHash::visitIndexed(const Box& wanted, Visit& visit) const {
  const Grid::Cells cells = indexed_ > 8 ? Grid(*this).cellsOf(wanted) : Grid::Cells{0, 0, 9, 9};
  if (cells.count() > indexed_) {
    for (std::uint32_t box = 0; box < indexed_; ++box) {
      if (touch(wanted, boxes_[box])) visit(box);
    }
    return;
  }
  const Grid grid(*this);
  for (std::uint32_t row = cells.top; row != cells.top + cells.rows; ++row) {
    for (std::uint32_t column = cells.left; column != cells.left + cells.columns; ++column) {
      const std::uint32_t bucket = grid.bucket(column, row);
      for (std::uint32_t k = bucketStarts_[bucket]; k < bucketStarts_[bucket + 1]; ++k) {
        const Box& box = boxes_[entries_[k].box];
        const bool repeated = k > bucketStarts_[bucket] && entries_[k - 1].box == entries_[k].box;
        if (touch(wanted, box) && !repeated && grid.cell(std::max(box.left, wanted.left)) == column &&
            grid.cell(std::max(box.top, wanted.top)) == row)
          visit(entries_[k].box);
      }
    }
  }
  if (coarser_.empty() || coarser_[0].indexed_ == 0) return;
  const auto outer = [&](std::uint32_t box) { visit(static_cast<std::uint32_t>(coarser_[0].ids_[box])); };
  const detail::Callback<std::uint32_t> erased(outer);  // So that the template ends.
  coarser_[0].visitIndexed(wanted, erased);
}

std::span<const int> SpatialHash::query(const Rect& area) {
  found_.clear();
  if (!usable(area)) return found_;
  // The latest few insertions are scanned instead, so that inserting and asking by turns stays cheap.
  const std::size_t recent = boxes_.size() - indexed_;
  if (recent * recent > 16 * boxes_.size()) build();

  const Box wanted = boxOf<Box>(area);
  const auto add = [&](std::uint32_t box) { found_.push_back(static_cast<int>(box)); };
  visitIndexed(wanted, add);
  for (std::uint32_t box = indexed_; box < boxes_.size(); ++box) {
    if (touch(wanted, boxes_[box])) add(box);
  }

  std::ranges::sort(found_);
  for (int& box : found_) box = ids_[box];
  return found_;
}

std::span<const int> SpatialHash::query(const Rect& area, int asker) {
  query(area);
  std::erase(found_, asker);
  return found_;
}

/// Returns whether any pairs were left out.
bool SpatialHash::pairSharedBuckets(bool thinsCrowds) {
  bool thinned = false;
  const Grid grid(*this);
  const Entry* entries = entries_.data();
  const Box* boxes = boxes_.data();
  const std::uint32_t total = bucketStarts_.back();

  // Entries are paired with the one a distance 1 further on, then 2, and so on while that is in the same bucket.
  // Going in runs keeps the lists of those still in play in the nearest cache.
  constexpr std::uint32_t runLength = 1024;
  std::uint32_t inPlay[runLength];
  std::uint32_t touching[runLength];
  for (std::uint32_t first = 0; first < total; first += runLength) {
    std::uint32_t playing = 0;
    for (std::uint32_t k = first; k < std::min(first + runLength, total); ++k) {
      detail::prefetch(boxes + entries[k].box);
      inPlay[playing] = k;
      playing += entries[k].bucket == entries[k + 1].bucket;
    }
    std::uint8_t twins[runLength] = {};
    for (std::uint32_t distance = 1; playing > 0; ++distance) {
      if (thinsCrowds && distance > crowdSize) [[unlikely]] {
        const auto hasEnough = [&](std::uint32_t k) {
          return nearlyCoincide(boxes[entries[k].box], boxes[entries[k + distance].box]) &&
                 ++twins[k - first] > crowdSize;
        };
        const auto left = static_cast<std::uint32_t>(std::remove_if(inPlay, inPlay + playing, hasEnough) - inPlay);
        thinned |= std::exchange(playing, left) != left;
      }
      std::uint32_t kept = 0;
      std::uint32_t touches = 0;
      for (std::uint32_t i = 0; i < playing; ++i) {
        const std::uint32_t k = inPlay[i];
        touching[touches] = k;
        touches += touch(boxes[entries[k].box], boxes[entries[k + distance].box]);
        inPlay[kept] = k;
        kept += entries[k].bucket == entries[k + distance + 1].bucket;
      }
      playing = kept;

      for (std::uint32_t i = 0; i < touches; ++i) {
        detail::prefetch(&ids_[entries[touching[i]].box]);
        detail::prefetch(&ids_[entries[touching[i] + distance].box]);
      }
      for (std::uint32_t i = 0; i < touches; ++i) {
        const Entry* a = entries + touching[i];
        const Entry* b = a + distance;
        // A pair belongs to the cell where its overlap starts. A large box can be in one bucket twice, side by side.
        const std::uint32_t owner = grid.bucket(grid.cell(std::max(boxes[a->box].left, boxes[b->box].left)),
                                                grid.cell(std::max(boxes[a->box].top, boxes[b->box].top)));
        const bool repeated = a[1].box == a->box || b[-1].box == b->box;
        if (owner == a->bucket && !repeated) pairs_.push_back({ids_[a->box], ids_[b->box]});
      }
    }
  }
  return thinned;
}

bool SpatialHash::findPairs(bool thinsCrowds) {
  pairs_.clear();
  if (boxes_.empty()) return false;
  if (indexed_ != boxes_.size()) build();
  bool thinned = pairSharedBuckets(thinsCrowds);
  if (coarser_.empty() || coarser_[0].boxes_.empty()) return thinned;
  SpatialHash& coarser = coarser_[0];
  thinned |= coarser.findPairs(thinsCrowds);
  for (const IdPair pair : coarser.pairs_) pairs_.push_back({ids_[pair.first], ids_[pair.second]});
  for (int box = 0; box < size(); ++box) {
    const auto pairWith = [&](std::uint32_t large) {
      const int other = coarser.ids_[large];
      pairs_.push_back({ids_[std::min(box, other)], ids_[std::max(box, other)]});
    };
    if (!oversize_[box]) coarser.visitIndexed(boxes_[box], pairWith);
  }
  return thinned;
}

std::span<const IdPair> SpatialHash::pairs() {
  findPairs(false);
  return pairs_;
}

bool SpatialHash::gessoFinishLoad() {
  indexed_ = 0;  // The index is of the boxes that were loaded over.
  return ids_.size() == boxes_.size() && cellsPerPixel_ >= 0 &&
         std::ranges::all_of(boxes_, [](const Box& box) { return box.left <= box.right && box.top <= box.bottom; });
}

}  // namespace gesso
