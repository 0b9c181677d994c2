// The browser draws a simple line cluster by cluster. A line whose letters join or change places it draws whole, and
// only a text node tells where its clusters are. That script is here, so that only games that ask download it.

#include <emscripten/em_js.h>
#include <emscripten/em_macros.h>

#include "canvas/context/keywords.hpp"
#include "canvas/lettering/slices.hpp"
#include "canvas/text/cache.hpp"
#include "canvas/text/provider.hpp"
#include "canvas/text/shaping_key.hpp"
#include "canvas/text/web/pieces.hpp"

// clang-format off
EM_JS_DEPS(gesso_clusters, "$UTF8ToString");
// `ends` are in bytes. Writes the left and right of each cluster, as shares of the line's width.
EM_JS(void, gessoPlaceClusters, (const char* utf8, const int* ends, int count, const char* css, const char* lang, double* edges), {
  const texts = Array.from({ length: count }, (_, i) => {
    const start = i > 0 ? HEAP32[(ends >> 2) + i - 1] : 0;
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(HEAPU8.slice(utf8 + start, utf8 + HEAP32[(ends >> 2) + i]));
  });
  const line = document.createElement("div");
  line.style.cssText = UTF8ToString(css);
  line.lang = UTF8ToString(lang);
  line.textContent = texts.join("");
  document.body.append(line);
  const whole = line.getBoundingClientRect();
  const range = document.createRange();
  let offset = 0;
  texts.forEach((text, i) => {
    range.setStart(line.firstChild, offset);
    range.setEnd(line.firstChild, offset += text.length);
    const box = range.getBoundingClientRect();
    HEAPF64.set([box.left, box.right].map((x) => (x - whole.left) / (whole.width || 1)), (edges >> 3) + 2 * i);
  });
  line.remove();
});
// clang-format on

namespace gesso::lettering {
namespace {

std::string cssFor(const text::Style& style) {
  const text::FontStyle& font = text::fontOf(style);
  const auto ems = [&](const text::Spacing& spacing) {
    return text::Spacing{text::spacingInPixels(spacing, font) / font.size, "em"}.toString();
  };
  std::string css = "all:initial;position:fixed;top:0;left:0;visibility:hidden;white-space:pre;font:";
  css.append(text::serialize(font)).append(";font-size:256px;text-rendering:geometricPrecision");
  css.append(";font-stretch:").append(keywordOf(style.stretch));
  css.append(";font-variant-caps:").append(keywordOf(style.caps));
  css.append(";font-kerning:").append(keywordOf(style.kerning));
  css.append(";letter-spacing:").append(ems(style.letterSpacing));
  css.append(";word-spacing:").append(ems(style.wordSpacing));
  return css.append(style.direction == TextDirection::Rtl ? ";direction:rtl" : ";direction:ltr");
}

/// Every Arabic font draws these two as one, and a page is not told of ligatures.
bool isLamAlef(std::string_view first, std::string_view second) {
  constexpr std::string_view alefs[] = {"\u0622", "\u0623", "\u0625", "\u0627"};
  return first.starts_with("\u0644") &&
         std::ranges::any_of(alefs, [&](std::string_view alef) { return second.starts_with(alef); });
}

/// With places, but nothing to draw.
std::vector<Cluster> placedClusters(std::string_view utf8, const text::Style& style, double width) {
  std::vector<int> ends;
  std::size_t previous = 0;
  std::size_t start = 0;
  for (const text::Boundary& boundary : text::findBoundaries(utf8)) {
    if (isLamAlef(utf8.substr(previous, start - previous), utf8.substr(start))) ends.pop_back();
    ends.push_back(static_cast<int>(boundary.offset));
    previous = std::exchange(start, boundary.offset);
  }
  std::vector<double> edges(2 * ends.size());
  gessoPlaceClusters(utf8.data(), ends.data(), static_cast<int>(ends.size()), cssFor(style).c_str(),
                     std::string(style.languageTag()).c_str(), edges.data());
  std::vector<Cluster> clusters;
  start = 0;
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const auto end = static_cast<std::size_t>(ends[i]);
    // A space must not be given the tail of a letter.
    const bool inks = edges[2 * i] < edges[2 * i + 1] && !isSpace(utf8.substr(start, end - start));
    if (inks) clusters.push_back({start, end, edges[2 * i] * width, edges[2 * i + 1] * width});
    start = end;
  }
  return clusters;
}

std::vector<Cluster> cutUp(std::string_view utf8, const text::Style& style, const text::Line& line) {
  std::vector<Cluster> clusters = placedClusters(utf8, style, line.width);
  Cluster whole;
  whole.add(line.glyphs.front(), 0, 1);
  shareOut(PathAccess::view(whole.outline), clusters);
  if (!line.glyphs.back().colored) return clusters;
  for (Cluster& cluster : clusters) {
    const auto alone = text::shape(utf8.substr(cluster.start, cluster.end - cluster.start), style);
    if (!alone->glyphs.empty() && alone->glyphs.back().colored) cluster.add(alone->glyphs.back(), cluster.left, 1);
  }
  return clusters;
}

}  // namespace

std::vector<Cluster> clustersOf(std::string_view utf8, const text::Style& style, double scale) {
  const std::shared_ptr<const text::Line> line = text::shape(utf8, style);
  if (!line->glyphs.empty() && line->glyphs.front().wide) {
    static text::Cache<std::vector<Cluster>> cache(8 << 20);
    return *cache.get(text::bytesOf(line->glyphs.front().id), "", [&](std::size_t& bytes) {
      auto clusters = std::make_shared<std::vector<Cluster>>(cutUp(utf8, style, *line));
      for (const Cluster& each : *clusters)
        bytes += sizeof each + 2 * PathAccess::view(each.outline).points.size_bytes();
      return clusters;
    });
  }

  std::vector<Cluster> clusters;
  std::size_t end = 0;
  for (const text::Glyph& glyph : line->glyphs) {
    // An emoji's picture follows its outline.
    if (!glyph.colored) {
      const std::string_view piece = text::textOf(glyph);
      const std::size_t start = std::min(utf8.find(piece, end), utf8.size());
      if (start == end && !clusters.empty()) clusters.back().right = glyph.x;
      end = std::min(start + piece.size(), utf8.size());
      clusters.push_back({start, end, glyph.x, glyph.x + text::shape(piece, style)->width});
    }
    clusters.back().add(glyph, 0, scale);
  }
  return clusters;
}

}  // namespace gesso::lettering
