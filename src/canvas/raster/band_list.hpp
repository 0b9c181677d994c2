#pragma once

#include <utility>

#include "canvas/display_list/pile.hpp"
#include "canvas/raster/kernels.hpp"

namespace gesso::raster {

/// What touches one band, less all that a later background, or a later layer of opaque tiles, hides.
class BandList {
 public:
  const PlacedPixels& target() const { return target_; }
  const Command* commands() const { return commands_; }
  std::span<const BandItem> visible() const { return items_.all().subspan(firstVisible_); }
  /// Whether the band must be made transparent before they are drawn.
  bool needsClearing() const { return dirty_; }

  /// `target` is the band's own rows. If they are `dirty`, they stand for transparent ones.
  void start(const PlacedPixels& target, const Command* commands, bool dirty) {
    target_ = target;
    commands_ = commands;
    dirty_ = dirty;
    items_.shrinkTo(0);
    firstVisible_ = 0;
    run_ = whole_ = {};
  }

  void add(std::uint32_t command, std::uint32_t instance, const Box& bounds) {
    const Box& band = target_.box;
    const auto narrow = [](int distance) { return static_cast<std::uint16_t>(distance); };
    items_.add() = {command,
                    instance,
                    narrow(bounds.left - band.left),
                    narrow(bounds.right - band.left),
                    narrow(std::max(bounds.top - band.top, 0)),
                    narrow(std::min(bounds.bottom, band.bottom) - band.top)};
  }

  /// Says that the next item replaces the pixels of `box`.
  void cover(const Box& box) {
    const Box& band = target_.box;
    const std::uint64_t rows =
        rowsUpTo(std::min(box.bottom, band.bottom) - band.top) & ~rowsUpTo(std::max(box.top - band.top, 0));
    if (box.left == band.left) run_ = {rows, band.left, items_.size()};
    if (rows != run_.rows || box.left > run_.right) return;
    run_.right = std::max(run_.right, box.right);
    if (run_.right < band.right) return;
    if ((whole_.rows & ~rows) == 0) whole_.first = run_.first;
    whole_.rows |= rows;
    run_ = {};
    if (whole_.rows != rowsUpTo(band.height())) return;
    firstVisible_ = std::exchange(whole_, {}).first;
    dirty_ = false;
  }

 private:
  /// Rows that the items from `first` on replace, from the left edge up to `right`.
  struct Covered {
    std::uint64_t rows = 0;
    int right = 0;
    std::size_t first = 0;
  };

  PlacedPixels target_;
  const Command* commands_ = nullptr;
  bool dirty_ = false;
  Pile<BandItem> items_;
  std::size_t firstVisible_ = 0;
  Covered run_;    ///< The row of tiles being laid.
  Covered whole_;  ///< The rows of tiles that reached the right edge.
};

}  // namespace gesso::raster
