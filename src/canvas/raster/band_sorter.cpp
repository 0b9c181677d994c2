#include "canvas/raster/band_sorter.hpp"

#include "sim/core/hints.hpp"

namespace gesso::raster {

GESSO_FLATTEN void BandSorter::add(const DisplayList& list, std::span<const EdgeStore::Entry> outlines,
                                   std::span<const Command> commands, const PlacedPixels& target, bool dirty) {
  const std::size_t first = count_;
  for (int top = target.box.top; top < target.box.bottom; top += maxBandHeight) {
    if (count_ == bands_.size()) bands_.emplace_back();
    bands_[count_++].start(target.rows(top, maxBandHeight), commands.data(), dirty);
  }

  BandList* const bands = bands_.data() + first;
  const int origin = target.box.top;
  std::int64_t cost = 0;
  const auto sort = [&](const Command& command, std::uint32_t instance, const Box& bounds, bool hides) {
    if (bounds.empty()) return;
    cost += bounds.area() + 240;
    const unsigned last = static_cast<unsigned>(bounds.bottom - 1 - origin) / maxBandHeight;
    for (unsigned index = static_cast<unsigned>(bounds.top - origin) / maxBandHeight; index <= last; ++index) {
      if (hides) bands[index].cover(bounds);
      bands[index].add(static_cast<std::uint32_t>(&command - commands.data()), instance, bounds);
    }
  };
  for (const Command& command : commands) {
    if (command.kind == Command::Kind::Discs) {
      std::uint32_t index = 0;
      for (const RunDisc& disc : list.discsOf(*command.run))
        sort(command, index++, intersect(boundsOf(disc), command.bounds), false);
    } else if (command.kind == Command::Kind::Sprites) {
      const std::span<const SpriteCell> cells = list.cellsOf(*command.run);
      for (std::uint32_t index = 0; index < command.run->count; ++index) {
        const RunSprite sprite = list.spriteAt(*command.run, index);
        const SpriteCell& cell = cells[sprite.cell];
        const Box bounds = intersect(boundsOf(sprite, cell), command.bounds);
        const bool mayHide = cell.opaquePart && !cell.turned && !cell.adds && alphaOf(sprite.tint) == 255;
        sort(command, index, bounds,
             mayHide && (cell.opaqueTexels || SpriteCommand(sprite, cell, bounds).source.opaque));
      }
    } else {
      sort(command, 0, command.kind == Command::Kind::Shape ? outlines[command.shape].bounds : command.bounds,
           command.kind == Command::Kind::Block && !command.clip && command.replaces());
    }
  }
  work_ += cost / 6;
}

}  // namespace gesso::raster
