#include "canvas/context/glyph_cache.hpp"

#include <bit>
#include <utility>

#include "canvas/path/analysis.hpp"

namespace gesso {
namespace {

constexpr std::size_t maxCachedGlyphs = std::size_t{1} << 15;
constexpr Box largestGlyph = Box{}.inflated(768);

}  // namespace

GlyphCache& GlyphCache::local() {
  thread_local GlyphCache cache;
  return cache;
}

void GlyphCache::startAfresh() {
  sheet_ = std::make_shared<GlyphSheet>();  // Lists that use the old one keep it alive.
  table_.assign(512, {});
  count_ = 0;
}

GlyphCache::Entry& GlyphCache::slotFor(const GlyphKey& key) {
  // Comparing whole words takes one branch, where comparing fields takes eight.
  using Words = std::array<std::uint64_t, 4>;
  const auto wordsOf = [](const GlyphKey& k) -> Words {
    const auto matrix = std::bit_cast<std::array<std::uint64_t, 2>>(k.toPixels);
    return {reinterpret_cast<std::uintptr_t>(k.face), matrix[0], matrix[1],
            std::uint64_t{k.id} << 8 | k.phaseY << 4 | k.phaseX};
  };
  const Words wanted = wordsOf(key);
  const std::uint64_t mixed = wanted[0] + wanted[1] * 0x85ebca6b + std::rotr(wanted[2], 17) + wanted[3];
  for (std::size_t index = (mixed ^ mixed >> 29) * 0x9e3779b97f4a7c15 >> 40;; ++index) {
    Entry& entry = table_[index & (table_.size() - 1)];
    const Words held = wordsOf(entry.key);
    if (((held[0] ^ wanted[0]) | (held[1] ^ wanted[1]) | (held[2] ^ wanted[2]) | (held[3] ^ wanted[3])) == 0)
      return entry;
    if (!entry.key.face) return entry;
  }
}

const GlyphMask& GlyphCache::add(const GlyphKey& key, raster::Renderer& renderer, DisplayList& list) {
  if (count_ == maxCachedGlyphs || std::cmp_less(sheet_->room(), largestGlyph.area())) startAfresh();
  if (++count_ > table_.size() / 3) {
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
  const std::shared_ptr<const Path> outline = text::glyphOutline(*key.face, key.id);
  placed_.clear();
  const auto [a, b, c, d] = key.toPixels;
  placed_.append(outline->view(), {a, b, c, d, 1.0 * key.phaseX / glyphPhases, 1.0 * key.phaseY / glyphPhases});
  const Box area = pixelsTouched(looseBounds(placed_.view()).value_or(Bounds{}), largestGlyph);
  if (area.empty()) return {};
  // Rows are not padded: lanes past a glyph's width are read, but never used.
  const Mask mask{sheet_->append(area.area()), area.width(), area.width(), area.height()};
  renderer.fillMask({.path = placed_.view(), .area = area}, mask);
  return {mask, area.left, area.top};
}

}  // namespace gesso
