#include "canvas/raster/stamps.hpp"

namespace gesso::raster {
namespace {

/// Making a stamp costs about as much as drawing it twice.
constexpr std::uint32_t leastUses = 4;
constexpr float largestSide = 256;
constexpr std::size_t maxBytes = std::size_t{16} << 20;

bool suitsAStamp(const SpriteCell& cell) {
  const auto whole = [](float x) { return x == static_cast<float>(static_cast<int>(x)); };
  // Halving may have left a part without its outer texels.
  const Bounds part = Bounds::of(Rect{cell.left, cell.top, cell.width, cell.height});
  return Bounds::of(cell.texels).contains(part) && cell.smooth && (cell.turned || !cell.adds) && whole(cell.left) &&
         whole(cell.top) && whole(cell.width) && whole(cell.height) && std::max(cell.width, cell.height) <= largestSide;
}

/// A texel by its place in the cell's part, or the one that a sample there would take.
Pixel texelOf(const SpriteCell& cell, int x, int y) {
  const Box& inside = cell.texels;
  return *cell.surface->pixels().at(std::clamp(static_cast<int>(cell.left) + x, inside.left, inside.right - 1),
                                    std::clamp(static_cast<int>(cell.top) + y, inside.top, inside.bottom - 1));
}

Stamp hullOf(const SpriteCell& cell) {
  constexpr int rim = 2;
  std::array<std::array<float, 2>, 4> hull;
  hull.fill({1e6, -1e6});
  for (int y = -rim; y < static_cast<int>(cell.height) + rim; ++y) {
    int first = -rim;
    int last = static_cast<int>(cell.width) + rim - 1;
    while (first <= last && texelOf(cell, first, y) == 0) ++first;
    if (first > last) continue;
    while (texelOf(cell, last, y) == 0) --last;
    // Samples see a texel from up to a texel's width away from its centre. The rest is for their rounding.
    const auto take = [&](std::size_t side, int least, int most, float centre, float reach) {
      hull[side] = {std::min(hull[side][0], static_cast<float>(least) + centre - reach),
                    std::max(hull[side][1], static_cast<float>(most) + centre + reach)};
    };
    take(0, first, last, 0.5F, 1.05F);
    take(1, y, y, 0.5F, 1.05F);
    take(2, first + y, last + y, 1, 2.1F);
    take(3, first - y, last - y, 0, 2.1F);
  }
  return {.hull = hull};
}

}  // namespace

Stamp StampMaker::stampOf(const SpriteCell& cell) {
  if (cell.turned) return hullOf(cell);
  const int width = static_cast<int>(cell.width);
  const int height = static_cast<int>(cell.height);
  const std::ptrdiff_t stride = width + 2;
  const std::size_t words = (height / maxBandHeight + 3) * stride + 2 * maxLanes;
  Pixel* const texels = memory_.allocate<Pixel>(stride * (height + 2) + 2 * maxLanes);
  const Stamp stamp{
      texels, memory_.allocate<std::uint64_t>(words), memory_.allocate<std::uint64_t>(words), stride, width, height};
  for (int y = -1; y <= height; ++y) {
    Pixel* const row = texels + (y + 1) * stride + 1;
    const int from = std::clamp(static_cast<int>(cell.top) + y, cell.texels.top, cell.texels.bottom - 1);
    std::copy_n(cell.surface->pixels().at(static_cast<int>(cell.left), from), width, row);
    row[-1] = texelOf(cell, -1, y);
    row[width] = texelOf(cell, width, y);
  }
  std::fill_n(stamp.ink, words, 0);
  std::fill_n(stamp.solid, words, 0);
  surveyStamp(stamp);
  return stamp;
}

void StampMaker::make(const DisplayList& list) {
  stamps_.clear();
  const std::span<const SpriteCell> cells = list.cells();
  if (std::ranges::none_of(cells, suitsAStamp)) return;
  uses_.assign(cells.size(), 0);
  for (const Run* run : list.spriteRuns()) {
    // A few are enough to go by.
    const std::uint32_t count = std::min(run->count, 8 * leastUses * run->cellCount);
    for (std::uint32_t index = 0; index < count; ++index) {
      const RunSprite sprite = list.spriteAt(*run, index);
      const SpriteCell& cell = cells[run->firstCell + sprite.cell];
      // On the pixel grid, a sprite is only copied.
      const bool between = ((subtexelsTo(0, sprite.startX) | subtexelsTo(0, sprite.startY)) & 127) != 0;
      uses_[run->firstCell + sprite.cell] += cell.turned || (between && isUnscaled(sprite, cell.width, cell.height));
    }
  }
  memory_.rewind();
  for (std::size_t index = 0; index < cells.size() && memory_.size() < maxBytes; ++index) {
    if (uses_[index] < leastUses || !suitsAStamp(cells[index])) continue;
    stamps_.resize(cells.size());
    stamps_[index] = stampOf(cells[index]);
  }
}

}  // namespace gesso::raster
