#pragma once

// Lines and words of text. Each `take` removes what it returns from the front of its argument.

#include <algorithm>
#include <string_view>

namespace gesso {

/// ASCII's, as the web defines it.
inline constexpr std::string_view whiteSpace = " \t\n\f\r";

constexpr std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(whiteSpace), text.size()));
  return text.substr(0, text.find_last_not_of(whiteSpace) + 1);
}

/// Empty at the end.
constexpr std::string_view takeWord(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(whiteSpace), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(whiteSpace));
  text.remove_prefix(word.size());
  return word;
}

/// With its end, which is LF, CR LF or CR.
constexpr std::string_view takeLine(std::string_view& text) {
  const std::size_t end = std::min(text.size(), text.find_first_of("\r\n"));
  const std::string_view line = text.substr(0, end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

}  // namespace gesso
