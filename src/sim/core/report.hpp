#pragma once

#include <algorithm>
#include <cstdio>
#include <string>

namespace gesso {

namespace detail {
/// Set where standard error may reach nobody.
inline void (*showFatalError)(const char* message) = nullptr;
}  // namespace detail

/// Prints one line on standard error. Messages quote users' strings and files, which must not break the line or steer
/// the terminal.
inline void reportLine(std::string line) {
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  // In one piece: a Windows console takes each write by itself, and would split characters.
  line += '\n';
  std::fwrite(line.data(), 1, line.size(), stderr);
  std::fflush(stderr);
}

/// Reports why the program is about to end.
inline void reportFatalError(const std::string& line) {
  reportLine(line);
  if (detail::showFatalError) detail::showFatalError(line.c_str());
}

}  // namespace gesso
