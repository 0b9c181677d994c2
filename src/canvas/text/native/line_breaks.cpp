#include <linebreak.h>

#include <algorithm>
#include <mutex>

#include "canvas/text/provider.hpp"
#include "canvas/text/unicode.hpp"

namespace gesso::text {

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

}  // namespace gesso::text
