#pragma once

#include <gesso/sim/math/rect.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace gesso {

/// Two ids, in the order they were inserted.
struct IdPair {
  int first = 0;
  int second = 0;

  friend constexpr bool operator==(IdPair, IdPair) = default;
};

/// Finds which of many boxes are near each other, without testing every pair. Clear it and fill it again each step.
/// Results are candidates for an exact test: every box that overlaps or touches, judged to a float's precision.
/// The world has no bounds, and once it has held its largest load it no longer allocates.
class SpatialHash {
 public:
  SpatialHash() = default;
  /// As `setCellSize`.
  explicit SpatialHash(double cellSize) { setCellSize(cellSize); }

  /// Only speed depends on it: about three times a typical small box is best. It must be above 0, or is reported.
  void setCellSize(double cellSize);
  /// Removes every box, and keeps the memory.
  void clear();
  /// `id` is yours to choose, such as an index. Bounds with a NaN or a negative size are reported and left out.
  void insert(int id, const Rect& bounds);
  /// How many boxes it holds.
  int size() const { return static_cast<int>(boxes_.size()); }

  /// The ids near `area`, each once, in the order they were inserted. The span is good until the next query.
  std::span<const int> query(const Rect& area);
  /// The same without `asker`.
  std::span<const int> query(const Rect& area, int asker);
  /// Each pair of near boxes, once. The span is good until the next call to this.
  std::span<const IdPair> pairs();

 private:
  friend class BroadPhase;

  struct Box {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
    GESSO_FIELDS(left, top, right, bottom)
  };
  struct Entry {
    std::uint32_t bucket = 0;
    std::uint32_t box = 0;
  };
  struct Grid;

  bool gessoFinishLoad();
  void build();
  bool pairSharedBuckets(bool thinsCrowds);
  bool findPairs(bool thinsCrowds);
  void fitCells(float boxesAcross = 3);
  template <typename Visit>
  void visitIndexed(const Box& wanted, Visit& visit) const;

  float cellsPerPixel_ = 1.0F / 64;
  std::vector<Box> boxes_;
  std::vector<int> ids_;
  GESSO_FIELDS(cellsPerPixel_, boxes_, ids_)

  // The index, made from the above when it is first needed.
  std::uint32_t indexed_ = 0;
  std::vector<std::uint32_t> bucketStarts_;
  std::vector<Entry> entries_;        // Sorted by bucket, then by box.
  std::vector<SpatialHash> coarser_;  // Once it is needed, one with larger cells for the boxes that are too large here.
  std::vector<bool> oversize_;

  std::vector<Entry> unsorted_;
  std::vector<int> found_;
  std::vector<IdPair> pairs_;
  GESSO_DETAIL_SCRATCH(indexed_, bucketStarts_, entries_, coarser_, oversize_, unsorted_, found_, pairs_)
};

}  // namespace gesso
