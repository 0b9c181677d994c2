#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace gesso {

/// The checksum of gzip and PNG.
inline std::uint32_t crc32Of(std::span<const std::uint8_t> bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t& remainder = remainders[byte] = byte;
      for (int bit = 0; bit < 8; ++bit) remainder = remainder >> 1 ^ (remainder & 1 ? 0xedb88320 : 0);
    }
    return remainders;
  }();
  std::uint32_t sum = 0xffffffff;
  for (const std::uint8_t byte : bytes) sum = sum >> 8 ^ table[(sum ^ byte) & 0xff];
  return ~sum;
}

}  // namespace gesso
