// HarfBuzz tells which characters each glyph stands for.

#include "canvas/lettering/clusters.hpp"
#include "canvas/text/native/shape.hpp"

#include <algorithm>
#include <numeric>

namespace gesso::lettering {

std::vector<Cluster> clustersOf(std::string_view utf8, const text::Style& style, double scale) {
  std::vector<text::GlyphSource> sources;
  const text::Line line = text::shapeWithSources(utf8, style, sources);
  std::vector<std::size_t> readingOrder(sources.size());
  std::iota(readingOrder.begin(), readingOrder.end(), std::size_t{0});
  std::ranges::stable_sort(readingOrder, {}, [&](std::size_t index) { return sources[index].offset; });

  std::vector<Cluster> clusters;
  for (const std::size_t index : readingOrder) {
    const text::GlyphSource& source = sources[index];
    if (clusters.empty() || clusters.back().start != source.offset) {
      if (!clusters.empty()) clusters.back().end = source.offset;
      clusters.push_back({.start = source.offset, .end = utf8.size(), .left = source.left});
    }
    clusters.back().right = source.right;
    clusters.back().add(line.glyphs[index], 0, scale);
  }
  return clusters;
}

}  // namespace gesso::lettering
