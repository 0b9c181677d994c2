#include "canvas/encoding/unpack.hpp"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

namespace gesso {

Result<std::size_t> inflateInto(std::span<const std::uint8_t> packed, std::span<std::uint8_t> into) {
  z_stream stream{};
  stream.next_in = const_cast<Bytef*>(packed.data());
  stream.avail_in = packed.size();
  stream.next_out = into.data();
  stream.avail_out = into.size();
  constexpr int zlibOrGzip = MAX_WBITS + 32;
  inflateInit2(&stream, zlibOrGzip);
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END && stream.avail_out > 0) return damagedData();
  return into.size() - stream.avail_out;
}

Result<std::size_t> unzstdInto(std::span<const std::uint8_t> packed, std::span<std::uint8_t> into) {
  const std::size_t size = ZSTD_decompress(into.data(), into.size(), packed.data(), packed.size());
  if (!ZSTD_isError(size)) return size;
  if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall) return damagedData();
  return into.size();
}

}  // namespace gesso
