#pragma once

#include <gesso/canvas/image/image.hpp>

#include <bit>

#include "canvas/context/clip_region.hpp"
#include "canvas/display_list/display_list.hpp"

namespace gesso {

/// How the sprites of one call are drawn: some of these bits, and above them how many times their image is halved.
namespace sprite_manner {
inline constexpr std::uint32_t smooth = 1, bleeds = 2, adds = 4, turned = 8, oneHalving = 16;
}

/// How many times a smoothed image is halved, where a texel's longer side has this squared length in pixels.
inline std::uint32_t halvingsFor(double squaredScale) {
  std::uint32_t halvings = 0;
  for (; squaredScale <= 0.25 && halvings < 16; squaredScale *= 4) ++halvings;
  return halvings;
}

/// `source` lies within the image.
SpriteCell makeSpriteCell(DisplayList& list, const Image& image, const Rect& source, std::uint32_t manner);

/// Adds sprites to the runs of a list. All that depends only on the part of the image is worked out once for a run.
class SpriteRecorder {
 public:
  /// A sprite's place, in device pixels.
  struct Place {
    Vec2 start;
    Vec2 across;
    Vec2 down;
  };

  /// Returns false, having drawn nothing, if it needs the painter: if it is tiny, huge, skewed or not finite, reaches
  /// out of its image, or crosses a soft edge of the clip. That must have no mask.
  GESSO_ALWAYS_INLINE bool add(DisplayList& list, const ClipRegion& clip, const Image& image, const Rect& source,
                               const Place& place, Pixel tint, std::uint32_t manner) {
    const auto& [start, across, down] = place;
    const double width = dot(across, across);
    const double height = dot(down, down);
    double least = 1;
    if ((across.y != 0 || down.x != 0) && (across.x != 0 || down.y != 0)) {
      // Multiplying the coverage of two slabs is only right where they cross squarely, and are not thin.
      if (const double area = cross(across, down); !(area * area > 0.64 * width * height)) return false;
      manner |= sprite_manner::turned;
      least = 9;
    }
    if (!(width >= least && height >= least && width + height < largestFigure * largestFigure)) return false;

    const Vec2 end = start + across + down;
    const Vec2 extent{std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)};
    const Vec2 low = start + end - extent;
    const Vec2 high = start + end + extent;
    const Bounds doubled{2 * clip.edges.left, 2 * clip.edges.top, 2 * clip.edges.right, 2 * clip.edges.bottom};
    if (!(high.x > doubled.left && high.y > doubled.top && low.x < doubled.right && low.y < doubled.bottom))
      return allFinite(start.x, start.y, source.x, source.y, source.width, source.height);
    if (!clip.sharp && !Bounds::of(clip.inner).contains({low.x / 2, low.y / 2, high.x / 2, high.y / 2})) return false;

    const double sourceWidth = source.width * source.width;
    const double sourceHeight = source.height * source.height;
    if (4 * width <= sourceWidth && 4 * height <= sourceHeight && (manner & sprite_manner::smooth))
      manner += sprite_manner::oneHalving * halvingsFor(std::max(width / sourceWidth, height / sourceHeight));

    const Key key{ImageAccess::surface(image).get(), source, manner};
    Run* run = list.openRun(Command::Kind::Sprites, clip.inner);
    std::uint32_t cell = run ? find(*run, key) : none;
    if (cell == none) [[unlikely]] {
      run = addCell(list, clip.inner, image, key);
      if (!run) return false;
      cell = run->cellCount - 1;
    }
    const auto single = [](double x) { return static_cast<float>(x); };
    list.addSprite(*run) = {single(start.x), single(start.y), single(end.x), single(end.y), single(across.x), single(across.y), tint, cell};
    return true;
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  static constexpr int slotBits = 11;
  static constexpr std::uint32_t probes = 4;

  struct Key {
    const Surface* surface;
    Rect source;
    std::uint32_t manner;
  };

  static std::uint64_t bitsOf(double x) { return std::bit_cast<std::uint64_t>(x); }

  GESSO_ALWAYS_INLINE static std::uint32_t slotOf(const Key& key) {
    const std::uint64_t mixed = std::rotr(bitsOf(key.source.x), 36) + std::rotr(bitsOf(key.source.y), 18) +
                                (bitsOf(key.source.width) >> 40) + reinterpret_cast<std::uintptr_t>(key.surface) + key.manner;
    return static_cast<std::uint32_t>(mixed * 0x9e3779b97f4a7c15 >> (64 - slotBits));
  }

  /// The cell's number in the run. Slots are never cleared: one from an earlier run names no cell of this one, or a
  /// cell with another key.
  GESSO_ALWAYS_INLINE std::uint32_t find(const Run& run, const Key& key) const {
    const std::uint32_t* slot = slots_.data() + slotOf(key);
    for (const std::uint32_t* const end = slot + probes; slot != end && *slot - run.firstCell < run.cellCount; ++slot) {
      const Key& held = keys_[*slot];
      const Rect& a = held.source;
      const Rect& b = key.source;
      const std::uint64_t differences = (bitsOf(a.x) ^ bitsOf(b.x)) | (bitsOf(a.y) ^ bitsOf(b.y)) | (bitsOf(a.width) ^ bitsOf(b.width)) |
                                        (bitsOf(a.height) ^ bitsOf(b.height)) | (held.manner ^ key.manner);
      if (differences == 0 && held.surface == key.surface) return *slot - run.firstCell;
    }
    return none;
  }

  /// Gives the run that now ends with the cell, or null.
  Run* addCell(DisplayList& list, const Box& bounds, const Image& image, Key key);

  std::vector<std::uint32_t> slots_;  // Each holds the number of a cell in the list.
  std::vector<Key> keys_;             // By that number.
};

}  // namespace gesso
