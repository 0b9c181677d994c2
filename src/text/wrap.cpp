#include <linebreak.h>
#include <gesso/base/warning.hpp>

#include <algorithm>
#include <mutex>

#include "text/text.hpp"
#include "text/unicode.hpp"

namespace gesso::text {
namespace {

constexpr std::size_t maxTextBytes = 1 << 20;
/// Longer words are always taken cluster by cluster, which keeps each within the limit on a line.
constexpr std::size_t maxWordBytes = 4096;

/// The end of a cluster, as a byte offset, and whether a line may or must end there.
struct Boundary {
  std::size_t offset = 0;
  bool canBreak = false;
  bool mustBreak = false;
};

std::vector<Boundary> findBoundaries(std::string_view utf8) {
  static std::once_flag started;
  std::call_once(started, init_linebreak);
  std::u32string text;
  std::vector<std::size_t> ends;
  for (std::size_t position = 0; position < utf8.size(); ends.push_back(position)) text += decodeUtf8(utf8, position);
  std::string breaks(text.size(), LINEBREAK_NOBREAK);
  // Emoji break as ideographs do. Old releases of libunibreak do not know that, and abort on the letters of a flag.
  std::vector<utf32_t> known(text.begin(), text.end());
  std::ranges::replace_if(known, [](utf32_t each) { return each >= 0x1f000 && each <= 0x1faff; }, U'一');
  set_linebreaks_utf32(known.data(), known.size(), nullptr, breaks.data());

  std::vector<Boundary> boundaries;
  for (std::size_t end = 0; end < text.size();) {
    end = text[end] == '\n' ? end + 1 : clusterEnd(text, end);
    const bool mustBreak = breaks[end - 1] == LINEBREAK_MUSTBREAK || end == text.size();
    boundaries.push_back({ends[end - 1], mustBreak || breaks[end - 1] == LINEBREAK_ALLOWBREAK, mustBreak});
  }
  return boundaries;
}

std::string_view trimEnd(std::string_view text) { return text.substr(0, text.find_last_not_of(" \t\n\v\f\r") + 1); }

class Wrapper {
 public:
  Wrapper(std::string_view utf8, double width, const Style& style) : utf8_(utf8), width_(width), style_(style) {}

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
  double widthOf(std::string_view text) const { return shape(text, style_)->width; }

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
};

}  // namespace

std::vector<std::string_view> wrap(std::string_view utf8, double width, const Style& style) {
  if (utf8.size() > maxTextBytes) {
    warnOnce("a paragraph is over the limit of 1 MiB, so it is left out");
    return {};
  }
  if (utf8.empty()) return {};
  return Wrapper(utf8, width, style).lines();
}

}  // namespace gesso::text
