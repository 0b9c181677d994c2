#include "canvas/context/glyph_cache.hpp"

#include <bit>
#include <utility>

#include "canvas/path/analysis.hpp"
#include "sim/core/per_thread.hpp"

namespace gesso {
namespace {

constexpr std::size_t maxCachedGlyphs = std::size_t{1} << 15;
constexpr Box largestGlyph = Box{}.inflated(768);

}  // namespace

GlyphCache& GlyphCache::local() {
  thread_local PerThread<GlyphCache> cache;
  return cache.get();
}

void GlyphCache::startAfresh() {
  sheet_ = std::make_shared<GlyphSheet>();  // Lists that use the old one keep it alive.
  table_.assign(512, {});
  count_ = 0;
}

const GlyphMask& GlyphCache::add(GlyphKey key, raster::Renderer& renderer, DisplayList& list) {
  if (count_ == maxCachedGlyphs || std::cmp_less(sheet_->room(), largestGlyph.area())) startAfresh();
  if (++count_ > table_.size() / 4) {
    for (const Entry& entry : std::exchange(table_, std::vector<Entry>(2 * table_.size()))) {
      if (entry.key.face) slotFor(entry.key) = entry;
    }
  }
  Entry& entry = slotFor(key);
  entry = {key, rasterize(key, renderer)};
  list.useGlyphs(sheet_);
  return entry.glyph;
}

GlyphMask GlyphCache::rasterize(const GlyphKey& key, raster::Renderer& renderer) {
  const std::shared_ptr<const Path> outline = text::glyphOutline(*key.face, key.id());
  placed_.clear();
  const auto [a, b, c, d] = std::bit_cast<std::array<float, 4>>(key.toPixels);
  placed_.append(outline->view(), {a, b, c, d, key.phase().x, key.phase().y});
  const Box area = pixelsTouched(looseBounds(placed_.view()).value_or(Bounds{}), largestGlyph);
  if (area.empty()) return {};
  // Rows are not padded: lanes past a glyph's width are read, but never used.
  const Mask mask{sheet_->append(area.area()), area.width(), area.width(), area.height()};
  renderer.fillMask({.path = placed_.view(), .area = area}, mask);
  return {mask, area.left, area.top};
}

}  // namespace gesso
