#pragma once

#include <utility>

#include "canvas/raster/kernels.hpp"

namespace gesso::raster {

/// The commands that touch one band, less those that a later background, or a later layer of opaque tiles, hides.
class BandList {
 public:
  std::span<const Command* const> visible() const { return std::span(commands_).subspan(firstVisible_); }

  void clear() {
    commands_.clear();
    firstVisible_ = 0;
    run_ = whole_ = {};
  }

  void add(const Command& command) { commands_.push_back(&command); }

  /// Says that the next command replaces the pixels of `box`, which is counted from the top of a band of this size.
  void cover(const Box& box, int width, int height) {
    const std::uint64_t rows = rowsUpTo(std::min(box.bottom, height)) & ~rowsUpTo(std::max(box.top, 0));
    if (box.left == 0) run_ = {rows, 0, commands_.size()};
    if (rows != run_.rows || box.left > run_.right) return;
    run_.right = std::max(run_.right, box.right);
    if (run_.right < width) return;
    if ((whole_.rows & ~rows) == 0) whole_.first = run_.first;
    whole_.rows |= rows;
    if (whole_.rows == rowsUpTo(height)) firstVisible_ = std::exchange(whole_, {}).first;
    run_ = {};
  }

 private:
  static_assert(maxBandHeight == 64, "a band's rows are the bits of a word");

  /// Rows that the commands from `first` on replace, from the left edge up to `right`.
  struct Covered {
    std::uint64_t rows = 0;
    int right = 0;
    std::size_t first = 0;
  };

  static std::uint64_t rowsUpTo(int end) { return end == 0 ? 0 : ~std::uint64_t{0} >> (64 - end); }

  std::vector<const Command*> commands_;
  std::size_t firstVisible_ = 0;
  Covered run_;    ///< The row of tiles being laid.
  Covered whole_;  ///< The rows of tiles that reached the right edge.
};

}  // namespace gesso::raster
