#pragma once

#include <algorithm>
#include <string>

#include "sim/css/scanner.hpp"

namespace gesso {

/// False for an empty name, and for one whose extension promises a picture in another format.
inline bool canNamePng(std::string path) {
  std::ranges::transform(path, path.begin(), css::toLower);
  constexpr const char* others[] = {".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".svg", ".pdf", ".tif", ".tiff", ".avif"};
  return !path.empty() && std::ranges::none_of(others, [&](const char* other) { return path.ends_with(other); });
}

}  // namespace gesso
