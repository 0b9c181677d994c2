#include "maps/unpack.hpp"

#include <stb_image.h>

#include "platform/web/deflated.hpp"

namespace gesso::maps {

Result<std::size_t> inflateInto(std::span<const std::uint8_t> packed, std::span<std::uint8_t> into) {
  const std::span<const char> deflated = web::deflatedPart(packed);
  if (deflated.empty()) return damagedData();
  const int size = stbi_zlib_decode_noheader_buffer(reinterpret_cast<char*>(into.data()), static_cast<int>(into.size()),
                                                    deflated.data(), static_cast<int>(deflated.size()));
  if (size < 0) return Error{"is damaged, cut short or too long"};
  return size;
}

Result<std::size_t> unzstdInto(std::span<const std::uint8_t> /*packed*/, std::span<std::uint8_t> /*into*/) {
  return Error{"cannot be read in a browser; save the map with zlib compression or as CSV"};
}

}  // namespace gesso::maps
