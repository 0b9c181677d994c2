#pragma once

#include <gesso/canvas/image/image.hpp>

#include <bit>

#include "canvas/context/clip_region.hpp"
#include "canvas/context/pixel_sources.hpp"

namespace gesso {

/// How the sprites of one call are drawn: some of these bits, and above them how many times their image is halved.
namespace sprite_manner {
inline constexpr std::uint32_t smooth = 1, bleeds = 2, adds = 4, turned = 8, oneHalving = 16;
}

/// How many times a smoothed image is halved, where a texel's longer side has this squared length in pixels.
inline std::uint32_t halvingsFor(double squaredScale) {
  std::uint32_t halvings = 0;
  for (; squaredScale <= halvingScale && halvings < 16; squaredScale *= 4) ++halvings;
  return halvings;
}

/// `source` lies within the image.
SpriteCell makeSpriteCell(DisplayList& list, const Image& image, const Rect& source, std::uint32_t manner);

/// Adds sprites to the runs of a list. All that depends only on the part of the image is worked out once for a run.
class SpriteRecorder {
 public:
  /// All that follows from a sprite's size and angle. Sprites in bulk often share one.
  struct Pose {
    Vec2 across;    ///< Its top side, in device pixels.
    Vec2 diagonal;  ///< From its first corner to the opposite one.
    Bounds seen;    ///< Where the first corner must be for any of it to show.
    std::uint32_t manner;
    bool suits;  ///< False if it is tiny, huge, skewed or not finite, and so needs the painter.
  };

  /// `clip` has no mask.
  GESSO_ALWAYS_INLINE static Pose poseOf(const ClipRegion& clip, Vec2 across, Vec2 down, Vec2 sourceSize,
                                         std::uint32_t manner) {
    const double width = dot(across, across);
    const double height = dot(down, down);
    bool suits = width >= 1 && height >= 1 && width + height < largestFigure * largestFigure;
    if ((across.y != 0 || down.x != 0) && (across.x != 0 || down.y != 0)) {
      // Multiplying the coverage of two slabs is only right where they cross squarely, and are not thin.
      const double area = cross(across, down);
      suits = suits && width >= 9 && height >= 9 && area * area > 0.64 * width * height;
      manner |= sprite_manner::turned;
    }
    const Vec2 texels{sourceSize.x * sourceSize.x, sourceSize.y * sourceSize.y};
    if (width <= halvingScale * texels.x && height <= halvingScale * texels.y && (manner & sprite_manner::smooth))
      manner += sprite_manner::oneHalving * halvingsFor(std::max(width / texels.x, height / texels.y));
    const Vec2 diagonal = across + down;
    const Vec2 extent{std::abs(across.x) + std::abs(down.x), std::abs(across.y) + std::abs(down.y)};
    const Vec2 ahead = (diagonal + extent) * 0.5;
    const Vec2 behind = (diagonal - extent) * 0.5;
    const Bounds& edges = clip.edges;
    return {across,
            diagonal,
            {edges.left - ahead.x, edges.top - ahead.y, edges.right - behind.x, edges.bottom - behind.y},
            manner,
            suits};
  }

  /// Spares the look-up of a source that stays at one address, for as long as the run and the image stay the same.
  struct Memo {
    const Rect* source = nullptr;
    std::uint32_t manner = 0;
    std::uint32_t cell = 0;
  };

  enum class Outcome { Added, Unseen, Refused };

  /// Fills in `sprite` for the caller to keep in `run`, whose bounds are the clip's inner ones. It refuses one that is
  /// not finite, reaches out of its image or crosses a soft edge of the clip, and all of a pose that does not suit.
  GESSO_ALWAYS_INLINE Outcome place(DisplayList& list, Run& run, const ClipRegion& clip, const Image& image,
                                    const Rect& source, Vec2 start, const Pose& pose, Pixel tint, RunSprite& sprite,
                                    Memo* memo = nullptr) {
    const Bounds& seen = pose.seen;
    if (!pose.suits) return Outcome::Refused;
    if (!(start.x > seen.left && start.y > seen.top && start.x < seen.right && start.y < seen.bottom))
      return allFinite(start.x, start.y, source.x, source.y, source.width, source.height) ? Outcome::Unseen
                                                                                          : Outcome::Refused;
    if (!clip.sharp && !isWithinInner(clip, start, pose)) return Outcome::Refused;

    std::uint32_t cell = 0;
    if (memo && memo->source == &source && memo->manner == pose.manner) [[likely]] {
      cell = memo->cell;
    } else {
      cell = find(run, {ImageAccess::surface(image).get(), source, pose.manner});
      if (cell == none) [[unlikely]] {
        if (!addCell(list, run, image, source, pose.manner)) return Outcome::Refused;
        cell = run.cellCount - 1;
      }
      if (memo) *memo = {&source, pose.manner, cell};
    }
    const auto single = [](double x) { return static_cast<float>(x); };
    const Vec2 end = start + pose.diagonal;
    sprite = {single(start.x),       single(start.y),       single(end.x), single(end.y),
              single(pose.across.x), single(pose.across.y), tint,          cell};
    return Outcome::Added;
  }

  /// The run that the list ends with, or a new one.
  GESSO_ALWAYS_INLINE Run& runFor(DisplayList& list, const ClipRegion& clip) {
    if (Run* run = list.openRun(Command::Kind::Sprites, clip.inner)) return *run;
    return startRun(list, clip.inner);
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
                                (bitsOf(key.source.width) >> 40) + reinterpret_cast<std::uintptr_t>(key.surface) +
                                key.manner;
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
      const std::uint64_t differences = (bitsOf(a.x) ^ bitsOf(b.x)) | (bitsOf(a.y) ^ bitsOf(b.y)) |
                                        (bitsOf(a.width) ^ bitsOf(b.width)) | (bitsOf(a.height) ^ bitsOf(b.height)) |
                                        (held.manner ^ key.manner);
      if (differences == 0 && held.surface == key.surface) return *slot - run.firstCell;
    }
    return none;
  }

  static bool isWithinInner(const ClipRegion& clip, Vec2 start, const Pose& pose) {
    const Bounds& edges = clip.edges;
    const Bounds& seen = pose.seen;
    const Bounds reach{edges.right - seen.right, edges.bottom - seen.bottom, edges.left - seen.left,
                       edges.top - seen.top};
    return Bounds::of(clip.inner).contains(reach.moved(start));
  }

  Run& startRun(DisplayList& list, const Box& bounds);
  /// Returns false if the source does not lie within the image.
  bool addCell(DisplayList& list, Run& run, const Image& image, Rect source, std::uint32_t manner);

  std::vector<std::uint32_t> slots_;  // Each holds the number of a cell in the list.
  std::vector<Key> keys_;             // By that number.
};

}  // namespace gesso
