#pragma once

#include <array>
#include <memory>
#include <vector>

#include "canvas/raster/renderer.hpp"
#include "canvas/text/text.hpp"

namespace gesso {

/// Glyph masks are made at this many positions across and down a pixel.
inline constexpr int glyphPhases = 4;

struct GlyphKey {
  const text::Face* face = nullptr;
  std::array<float, 4> toPixels{};  ///< From ems: a, b, c and d of a transform.
  std::uint32_t id = 0;
  std::uint16_t phaseX = 0;
  std::uint16_t phaseY = 0;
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
  Entry& slotFor(const GlyphKey& key);
  const GlyphMask& add(const GlyphKey& key, raster::Renderer& renderer, DisplayList& list);
  GlyphMask rasterize(const GlyphKey& key, raster::Renderer& renderer);

  std::vector<Entry> table_;  // Open addressing; its size is a power of two.
  std::size_t count_ = 0;
  std::shared_ptr<GlyphSheet> sheet_;
  Path placed_;
};

}  // namespace gesso
