#include <gesso/sim/core/warning.hpp>

#include <algorithm>

#include "canvas/text/provider.hpp"

namespace gesso::text {
namespace {

constexpr std::size_t maxTextBytes = 1 << 20;
/// Longer words are always taken cluster by cluster, which keeps each within the limit on a line.
constexpr std::size_t maxWordBytes = 4096;

std::string_view trimEnd(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t\n\v\f\r") + 1); }

class Wrapper {
 public:
  Wrapper(std::string_view utf8, double width, const Style& style, std::span<const Widening> widenings)
      : utf8_(utf8), width_(width), style_(style), widenings_(widenings) {}

  std::vector<std::string_view> lines() const {
    const std::vector<Boundary> stops = findStops();
    std::vector<std::string_view> lines;
    std::size_t start = 0;
    for (std::size_t first = 0; first < stops.size();) {
      // Words are measured one by one, so the time is linear and the cache holds few and short entries.
      std::size_t last = first;
      double used = widthOf(between(start, stops[first].offset));
      for (; !stops[last].mustBreak; ++last) {
        const std::string_view word = between(stops[last].offset, stops[last + 1].offset);
        if (!trimEnd(word).empty() && used + widthOf(trimEnd(word)) > width_) break;
        used += widthOf(word);
      }
      // Kerning and joining can make a line wider than its parts.
      while (last > first && widthOf(trimEnd(between(start, stops[last].offset))) > width_) --last;
      lines.push_back(trimEnd(between(start, stops[last].offset)));
      start = stops[last].offset;
      first = last + 1;
    }
    return lines;
  }

 private:
  std::string_view between(std::size_t start, std::size_t end) const { return utf8_.substr(start, end - start); }
  double widthOf(std::string_view part) const {
    const auto start = static_cast<std::size_t>(part.data() - utf8_.data());
    double width = advanceOf(part, style_);
    auto widening = std::ranges::lower_bound(widenings_, start, {}, &Widening::offset);
    for (; widening != widenings_.end() && widening->offset < start + part.size(); ++widening) width += widening->by;
    return width;
  }

  /// Where lines may end: after each word, and after each cluster of a word too wide for a line.
  std::vector<Boundary> findStops() const {
    const std::vector<Boundary> boundaries = findBoundaries(utf8_);
    std::vector<Boundary> stops;
    std::size_t start = 0;
    for (std::size_t first = 0, last = 0; last < boundaries.size(); ++last) {
      if (!boundaries[last].canBreak) continue;
      const std::string_view word = trimEnd(between(start, boundaries[last].offset));
      if (word.size() > maxWordBytes || widthOf(word) > width_) {
        for (; boundaries[first].offset < start + word.size(); ++first) stops.push_back(boundaries[first]);
      }
      stops.push_back(boundaries[last]);
      start = boundaries[last].offset;
      first = last + 1;
    }
    return stops;
  }

  std::string_view utf8_;
  double width_;
  const Style& style_;
  std::span<const Widening> widenings_;
};

}  // namespace

std::vector<std::string_view> wrap(std::string_view utf8, double width, const Style& style,
                                   std::span<const Widening> widenings) {
  if (utf8.size() > maxTextBytes) {
    warnOnce("a paragraph is over the limit of 1 MiB, so it is left out");
    return {};
  }
  if (utf8.empty()) return {};
  return Wrapper(utf8, width, style, widenings).lines();
}

}  // namespace gesso::text
