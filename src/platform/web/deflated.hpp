#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace gesso::web {

/// What follows the header of a gzip (RFC 1952) or zlib (RFC 1950) stream. Empty if it has neither.
inline std::span<const char> deflatedPart(std::span<const std::uint8_t> bytes) {
  enum GzipFlag { HeaderChecksum = 2, Extra = 4, Name = 8, Comment = 16 };
  std::size_t at = 2;
  if (bytes.size() >= 12 && bytes[0] == 0x1f && bytes[1] == 0x8b) {
    const int flags = bytes[3];
    at = flags & Extra ? 12 + bytes[10] + 256 * bytes[11] : 10;
    for (const int text : {Name, Comment}) {
      while (flags & text && at < bytes.size() && bytes[at++] != 0) continue;
    }
    if (flags & HeaderChecksum) at += 2;
  } else if (bytes.size() < 2 || (bytes[0] & 15) != 8 || (bytes[0] * 256 + bytes[1]) % 31 != 0) {
    return {};
  }
  return std::span(reinterpret_cast<const char*>(bytes.data()), bytes.size()).subspan(std::min(at, bytes.size()));
}

}  // namespace gesso::web
