#pragma once

#include <algorithm>
#include <cstdio>
#include <string>

namespace gesso {

/// Prints one line on standard error. Messages quote users' strings and files, which must not break the line or steer
/// the terminal.
inline void reportLine(std::string line) {
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  std::fprintf(stderr, "%s\n", line.c_str());
}

}  // namespace gesso
