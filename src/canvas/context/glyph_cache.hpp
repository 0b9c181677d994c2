#pragma once

#include <array>
#include <bit>
#include <memory>
#include <vector>

#include "canvas/raster/renderer.hpp"
#include "canvas/text/text.hpp"

namespace gesso {

/// Glyph masks are made at this many positions across and down a pixel.
inline constexpr int glyphPhases = 4;

struct GlyphKey {
  const text::Face* face = nullptr;
  /// From ems: a, b, c and d of a transform, as the bits of floats. Whole words take one branch to compare.
  std::array<std::uint64_t, 2> toPixels{};
  std::uint64_t idAndPhases = 0;

  static std::uint64_t pack(std::uint32_t id, int phaseX, int phaseY) {
    return std::uint64_t{id} << 8 | phaseY << 4 | phaseX;
  }
  std::uint32_t id() const { return static_cast<std::uint32_t>(idAndPhases >> 8); }
  Vec2 phase() const {
    return Vec2{static_cast<double>(idAndPhases & 15), static_cast<double>(idAndPhases >> 4 & 15)} / glyphPhases;
  }
};

struct GlyphMask {
  Mask mask;
  int left = 0;  ///< From the glyph's origin.
  int top = 0;
};

/// The coverage of recently drawn glyphs. When it has taken its share of memory, it starts afresh.
class GlyphCache {
 public:
  /// The one for this thread, which all its canvases share.
  static GlyphCache& local();

  GlyphCache() { startAfresh(); }

  /// Call before each run of glyphs. The masks found until the next call last until `list` is cleared.
  void prepare(DisplayList& list) const { list.useGlyphs(sheet_); }

  /// The reference lasts until the next call.
  const GlyphMask& find(const GlyphKey& key, raster::Renderer& renderer, DisplayList& list) {
    Entry& entry = slotFor(key);
    return entry.key.face ? entry.glyph : add(key, renderer, list);
  }

 private:
  struct Entry {
    GlyphKey key;  // Unused while the face is null.
    GlyphMask glyph;
  };

  void startAfresh();
  GESSO_ALWAYS_INLINE Entry& slotFor(const GlyphKey& key) {
    const auto face = reinterpret_cast<std::uintptr_t>(key.face);
    const std::uint64_t mixed = face + key.toPixels[0] * 0x85ebca6b + std::rotr(key.toPixels[1], 17) + key.idAndPhases;
    for (std::size_t index = (mixed ^ mixed >> 29) * 0x9e3779b97f4a7c15 >> 40;; ++index) {
      Entry& entry = table_[index & (table_.size() - 1)];
      const GlyphKey& held = entry.key;
      const std::uint64_t differences = (reinterpret_cast<std::uintptr_t>(held.face) ^ face) |
                                        (held.toPixels[0] ^ key.toPixels[0]) | (held.toPixels[1] ^ key.toPixels[1]) |
                                        (held.idAndPhases ^ key.idAndPhases);
      if (differences == 0 || !held.face) return entry;
    }
  }
  const GlyphMask& add(GlyphKey key, raster::Renderer& renderer, DisplayList& list);
  GlyphMask rasterize(const GlyphKey& key, raster::Renderer& renderer);

  std::vector<Entry> table_;  // Open addressing; its size is a power of two.
  std::size_t count_ = 0;
  std::shared_ptr<GlyphSheet> sheet_;
  Path placed_;
};

}  // namespace gesso
