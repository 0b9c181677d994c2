#pragma once

// The entry points of the SIMD code. Each runs the best version that the processor has.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "canvas/display_list/display_list.hpp"
#include "canvas/raster/edge_store.hpp"

namespace gesso::raster {

/// Coverage is worked out in square tiles of this side, a strip of tiles at a time.
inline constexpr int tileSize = 16;

/// The target is drawn in bands of up to this many rows, which stay in the cache and are the unit of work for threads.
inline constexpr int maxBandHeight = 64;

/// A band's rows are the bits of a word. These are the first `end`.
constexpr std::uint64_t rowsUpTo(int end) { return end == 0 ? 0 : ~std::uint64_t{0} >> (maxBandHeight - end); }

/// Memory that one thread's kernels reuse.
struct Scratch {
  /// For each row of a strip, how much the winding changes at one column.
  struct alignas(64) Cell {
    std::array<float, tileSize> rows;
  };
  struct alignas(64) Row {
    std::array<std::int32_t, maxLanes> lanes;
  };

  /// Makes room for outlines up to `width` pixels wide.
  void reserveCells(int width) {
    const std::size_t tiles = width / tileSize + 4;
    if (tiles * tileSize <= cells.size()) return;
    touched.resize(tiles / 64 + 1);
    cells.resize(tiles * tileSize);
  }

  // Both are all zero between uses.
  std::vector<Cell> cells;
  std::vector<std::uint64_t> touched;  ///< A bit for each tile of the strip: whether an edge has changed its cells.

  /// Of a band, from its top: none if `first` is not below `end`.
  struct Rows {
    std::uint8_t first, end;
  };
  std::vector<std::uint64_t> hidden;  ///< For each column of the band, the rows that later stamps cover.
  Pile<Rows> shown;                   ///< For each vector's width of each stamp, from the last to the first.

  std::vector<Row> blurColumn;
  std::vector<std::uint8_t> transposed;
  std::vector<std::uint8_t> sharpMask;
};

/// Returns a mask of the given size in `storage`, padded on both sides for the kernels and not cleared.
inline Mask maskIn(std::vector<std::uint8_t>& storage, int width, int height) {
  const int stride = paddedMaskSide(width);
  const std::size_t bytes = static_cast<std::size_t>(stride) * paddedMaskSide(height) + 2 * maxLanes;
  if (storage.size() < bytes) storage.resize(bytes);
  return {storage.data() + maxLanes, stride, width, height};
}

/// A sprite's texels, with a rim of one all round, and what is known of every sample between them. It lets a band skip
/// what is transparent, and what later stamps hide.
struct Stamp {
  const Pixel* texels = nullptr;  ///< Null for none.
  /// Bit y of a column says whether any of the four texels from row y on has ink; or whether all are opaque. Each word
  /// of 64 rows follows the last by `stride`, after one that is empty.
  std::uint64_t* ink = nullptr;
  std::uint64_t* solid = nullptr;
  std::ptrdiff_t stride = 0;
  int width = 0;  ///< Without the rim.
  int height = 0;

  /// For a sprite that is turned, this is all there is: the least and the most x, y, x + y and x - y of a sample that
  /// has any ink, in texels from the corner of the part.
  std::optional<std::array<std::array<float, 2>, 4>> hull{};
};

/// Fills in `ink` and `solid`.
void surveyStamp(const Stamp& stamp);

/// A command, or one instance of a run.
struct BandItem {
  std::uint32_t command;
  std::uint32_t instance;
  // Its bounds, from the band's corner.
  std::uint16_t left, right, top, bottom;

  Box within(const Box& band) const { return {band.left + left, band.top + top, band.left + right, band.top + bottom}; }
};

struct Band {
  PlacedPixels target;
  std::span<const BandItem> items;
  const Command* commands;
  const DisplayList& list;
  std::span<const Stamp> stamps;               ///< One for each of the list's cells, or none at all.
  std::span<const EdgeStore::Entry> outlines;  ///< One for each of the list's shapes.
};

void drawBand(const Band& band, Scratch& scratch);

/// Sets `mask`, which covers `area`, to the coverage of an outline that lies within that area.
void fillMask(const Outline& outline, const Box& area, const Mask& mask, Scratch& scratch);

/// Takes an outline's coverage piece by piece: tiles along its edges, and blocks inside it.
class CoverageSink {
 public:
  /// `tile` has rows of `tileSize` bytes, or is null if all of `box` is covered. `box` may start left of the outline.
  virtual void cover(const Box& box, const std::uint8_t* tile) = 0;

 protected:
  ~CoverageSink() = default;
};

void scanOutline(const Outline& outline, int top, int bottom, CoverageSink& sink, Scratch& scratch);

/// Multiplies `mask` by `factors`, which is at least as large.
void multiplyMask(const Mask& mask, const Mask& factors);

/// `blurred` is padded, and larger than `sharp` by the kernel's radius on every side.
void blurMask(const Mask& sharp, const BlurKernel& kernel, const Mask& blurred, Scratch& scratch);

/// `mask` is padded, and of the same size.
void extractAlpha(const Plane<const Pixel>& pixels, const Mask& mask);

}  // namespace gesso::raster
