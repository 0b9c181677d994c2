#include "canvas/context/text_painter.hpp"

#include "canvas/context/color_glyphs.hpp"
#include "canvas/context/glyph_cache.hpp"
#include "canvas/path/path_builder.hpp"

namespace gesso {
namespace {

/// In device pixels per em. Larger glyphs are drawn as paths: their masks would crowd the cache for little gain.
constexpr double largestCachedGlyph = 160;

/// No ordinary glyph reaches further than this from its origin, in ems.
constexpr double glyphReach = 12;

Transform placementOf(const text::Glyph& glyph) { return {glyph.size, 0, 0, glyph.size, glyph.x, glyph.y}; }

}  // namespace

void TextPainter::fill(Source source, raster::Renderer& renderer, bool exact) {
  GlyphCache& cache = GlyphCache::local();
  cache.prepare(painter_.list());
  outlines_.clear();
  const Transform& t = toTarget_;
  const double scale = largestScale(t);
  // As in browsers, a baseline along a pixel axis sits on a pixel boundary, which keeps the strokes along it crisp.
  const auto inPhases = [](double at, bool whole) {
    return whole ? floorToInt(at + 0.5) * glyphPhases : floorToInt(at * glyphPhases + 0.5);
  };
  const Bounds nearby = Bounds::of(painter_.clip().box).inflated(glyphReach * largestCachedGlyph);
  float keySize = -1;
  std::array<std::uint64_t, 2> toPixels{};
  for (const text::Glyph& glyph : line_.glyphs) {
    if (glyph.colored) {
      drawPicture(glyph, source);
      continue;
    }
    if (exact || glyph.wide || !(glyph.size * scale <= largestCachedGlyph)) {
      addOutline(glyph, 0);
      continue;
    }
    const Vec2 origin = t.map({glyph.x, glyph.y});
    if (!nearby.contains({origin.x, origin.y, origin.x, origin.y})) continue;
    const int x = inPhases(origin.x, t.a == 0);
    const int y = inPhases(origin.y, t.b == 0);
    if (glyph.size != keySize) {
      keySize = glyph.size;
      const auto sized = [&](double factor) { return static_cast<float>(glyph.size * factor); };
      toPixels = std::bit_cast<decltype(toPixels)>(std::array{sized(t.a), sized(t.b), sized(t.c), sized(t.d)});
    }
    const int phaseX = x & (glyphPhases - 1);
    const int phaseY = y & (glyphPhases - 1);
    const GlyphMask& found =
        cache.find({glyph.face, toPixels, GlyphKey::pack(glyph.id, phaseX, phaseY)}, renderer, painter_.list());
    painter_.fillMask(found.mask, (x - phaseX) / glyphPhases + found.left, (y - phaseY) / glyphPhases + found.top,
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
  if (glyph.wide) return true;
  const Vec2 origin = toTarget_.map({glyph.x, glyph.y});
  const double margin = reach + glyphReach * glyph.size * largestScale(toTarget_);
  return Bounds::between(origin, origin).inflated(margin).touches(Bounds::of(painter_.clip().box));
}

void TextPainter::addOutline(const text::Glyph& glyph, double reach) {
  if (!isNear(glyph, reach) || outlines_.view().points.size() >= maxPathPoints) return;
  outlines_.append(text::glyphOutline(*glyph.face, glyph.id)->view(), toUser_ * placementOf(glyph));
}

/// An emoji keeps its own colours. It takes the alpha of a colour, and nothing of a gradient or a pattern.
void TextPainter::drawPicture(const text::Glyph& glyph, Source source) {
  if (!isNear(glyph, 0)) return;
  if (source.pixelSource) source = painter_.resolve(Color(0, 0, 0));
  const auto [image, toEms] = pictureOfGlyph(glyph, glyph.size * largestScale(toTarget_), unpremultiply(source.color));
  if (image.empty()) return;
  const auto alpha = static_cast<std::uint32_t>(alphaOf(source.color));
  painter_.drawImage({hold(painter_.list(), image),
                      {0, 0, 1.0 * image.width(), 1.0 * image.height()},
                      toTarget_ * placementOf(glyph) * toEms,
                      true},
                     premultiply({255, 255, 255}, alpha));
}

}  // namespace gesso
