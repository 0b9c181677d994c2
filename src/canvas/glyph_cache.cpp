#include "canvas/glyph_cache.hpp"

#include <bit>
#include <utility>

#include "path/analysis.hpp"

namespace gesso {

GlyphCache& GlyphCache::local() {
  thread_local GlyphCache cache;
  return cache;
}

void GlyphCache::prepare(DisplayList& list) {
  constexpr std::size_t maxMaskBytes = std::size_t{16} << 20;
  constexpr std::size_t maxGlyphs = std::size_t{1} << 15;
  if (!masks_ || masks_->size() > maxMaskBytes || count_ > maxGlyphs) {
    masks_ = std::make_shared<Arena>();  // Lists that use the old masks keep them alive.
    table_.assign(512, {});
    count_ = 0;
  }
  list.keepAlive(masks_, maxMaskBytes);
}

GlyphCache::Entry& GlyphCache::slotFor(const GlyphKey& key) {
  const std::uint64_t size =
      std::bit_cast<std::uint32_t>(key.scaleX) * std::uint64_t{3} + std::bit_cast<std::uint32_t>(key.scaleY);
  const std::uint64_t mixed =
      reinterpret_cast<std::uintptr_t>(key.face) + (size << 12) + key.id * glyphPhases + key.phase;
  for (std::size_t index = (mixed ^ mixed >> 29) * 0x9e3779b97f4a7c15 >> 40;; ++index) {
    Entry& entry = table_[index & (table_.size() - 1)];
    if (entry.key == key || !entry.key.face) return entry;
  }
}

const GlyphMask& GlyphCache::add(const GlyphKey& key, raster::Renderer& renderer) {
  if (++count_ > table_.size() / 3) {
    for (const Entry& entry : std::exchange(table_, std::vector<Entry>(2 * table_.size()))) {
      if (entry.key.face) slotFor(entry.key) = entry;
    }
  }
  Entry& entry = slotFor(key);
  entry = {key, rasterize(key, renderer)};
  return entry.glyph;
}

GlyphMask GlyphCache::rasterize(const GlyphKey& key, raster::Renderer& renderer) {
  constexpr Box largestGlyph = Box{}.inflated(1024);
  const std::shared_ptr<const Path> outline = text::glyphOutline(*key.face, key.id);
  placed_.clear();
  placed_.append(outline->view(), {key.scaleX, 0, 0, key.scaleY, 1.0 * key.phase / glyphPhases, 0});
  const Box area = pixelsTouched(looseBounds(placed_.view()).value_or(Bounds{}), largestGlyph);
  if (area.empty()) return {};
  // Rows are not padded: lanes past a glyph's width are read, but never used.
  const Mask mask{masks_->allocate<std::uint8_t>(area.area()), area.width(), area.width(), area.height()};
  renderer.fillMask({.path = placed_.view(), .area = area}, mask);
  return {mask, area.left, area.top};
}

}  // namespace gesso
