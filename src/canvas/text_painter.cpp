#include "canvas/text_painter.hpp"

#include "canvas/glyph_cache.hpp"
#include "path/path_builder.hpp"

namespace gesso {
namespace {

/// In device pixels per em. Larger glyphs are drawn as paths: their masks would crowd the cache for little gain.
constexpr double largestCachedGlyph = 160;

/// No glyph reaches further than this from its origin, in ems.
constexpr double glyphReach = 12;

Transform placementOf(const text::Glyph& glyph) { return {glyph.size, 0, 0, glyph.size, glyph.x, glyph.y}; }

}  // namespace

void TextPainter::fill(Source source, raster::Renderer& renderer) {
  GlyphCache& cache = GlyphCache::local();
  cache.prepare(painter_.list());
  outlines_.clear();
  const bool upright = toTarget_.b == 0 && toTarget_.c == 0;
  const double scale = std::max(std::abs(toTarget_.a), std::abs(toTarget_.d));
  const Bounds nearby = Bounds::of(painter_.clip().box).inflated(glyphReach * largestCachedGlyph);
  for (const text::Glyph& glyph : line_.glyphs) {
    if (glyph.colored) {
      drawPicture(glyph, source);
      continue;
    }
    if (!upright || !(glyph.size * scale <= largestCachedGlyph)) {
      addOutline(glyph, 0);
      continue;
    }
    const Vec2 origin{toTarget_.a * glyph.x + toTarget_.e, toTarget_.d * glyph.y + toTarget_.f};
    if (!nearby.contains({origin.x, origin.y, origin.x, origin.y})) continue;
    // As in browsers, the baseline sits on a pixel boundary, which keeps horizontal strokes crisp.
    const int phases = floorToInt(origin.x * glyphPhases + 0.5);
    const int phase = phases & (glyphPhases - 1);
    const GlyphKey key{glyph.face, static_cast<float>(glyph.size * toTarget_.a),
                       static_cast<float>(glyph.size * toTarget_.d), glyph.id, phase};
    const GlyphMask& found = cache.find(key, renderer);
    painter_.fillMask(found.mask, (phases - phase) / glyphPhases + found.left, floorToInt(origin.y + 0.5) + found.top,
                      source);
  }
  if (!outlines_.empty()) painter_.fillPath({outlines_.view(), true}, FillRule::NonZero, source);
}

void TextPainter::stroke(const StrokeStyle& style, Source source) {
  outlines_.clear();
  for (const text::Glyph& glyph : line_.glyphs) {
    glyph.colored ? drawPicture(glyph, source) : addOutline(glyph, style.reach() * largestScale(painter_.toTarget()));
  }
  if (!outlines_.empty()) painter_.strokePath({outlines_.view(), true}, style, source);
}

bool TextPainter::isNear(const text::Glyph& glyph, double reach) const {
  const Vec2 origin = toTarget_.map({glyph.x, glyph.y});
  const double margin = reach + glyphReach * glyph.size * largestScale(toTarget_);
  return Bounds::between(origin, origin).inflated(margin).touches(Bounds::of(painter_.clip().box));
}

void TextPainter::addOutline(const text::Glyph& glyph, double reach) {
  if (!isNear(glyph, reach) || outlines_.view().points.size() >= maxPathPoints) return;
  outlines_.append(text::glyphOutline(*glyph.face, glyph.id)->view(), toUser_ * placementOf(glyph));
}

/// An emoji keeps its own colours, and takes only the paint's alpha.
void TextPainter::drawPicture(const text::Glyph& glyph, Source source) {
  if (!isNear(glyph, 0)) return;
  const auto [image, toEms] = text::glyphPicture(*glyph.face, glyph.id);
  if (image.empty()) return;
  const auto alpha = static_cast<std::uint32_t>(alphaOf(source.color));
  painter_.drawImage({.image = image,
                      .part = {0, 0, 1.0 * image.width(), 1.0 * image.height()},
                      .texels = {0, 0, image.width(), image.height()},
                      .toTarget = toTarget_ * placementOf(glyph) * toEms,
                      .tint = premultiply({255, 255, 255}, alpha),
                      .smoothing = Smoothing::Medium});
}

}  // namespace gesso
