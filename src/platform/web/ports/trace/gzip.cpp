// stb has no streams, so the whole text is held in memory.

#include "trace/gzip.hpp"

#include <stb_image.h>

#include <cstdlib>

#include "base/c_pointer.hpp"
#include "base/crc32.hpp"
#include "os/file.hpp"
#include "platform/web/deflated.hpp"

// Part of stb_image_write, which declares it only beside its definition.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" unsigned char* stbi_zlib_compress(unsigned char* data, int size, int* packedSize, int quality);

namespace gesso::trace {
namespace {

std::string gzipTrailer(std::string_view text) {
  const std::uint32_t words[] = {crc32Of(os::asBytes(text)), static_cast<std::uint32_t>(text.size())};
  return {reinterpret_cast<const char*>(words), sizeof words};
}

}  // namespace

struct GzipStream {
  std::string text;
  std::size_t position = 0;
};

GzipReader::GzipReader(std::span<const std::uint8_t> bytes)
    : stream_(std::make_unique<GzipStream>()), size_(bytes.size()) {
  const std::span<const char> deflated = web::deflatedPart(bytes);
  int size = 0;
  const CPointer<char, stbi_image_free> text(
      stbi_zlib_decode_noheader_malloc(deflated.data(), static_cast<int>(deflated.size()), &size));
  if (text) stream_->text.assign(text.get(), size);
  ended_ = !text || !os::asText(bytes).ends_with(gzipTrailer(stream_->text));
  if (ended_) error_ = "its gzip data is damaged before byte " + std::to_string(size_);
}

GzipReader::~GzipReader() = default;

std::size_t GzipReader::read(std::span<char> into) {
  const std::size_t size = ended_ ? 0 : stream_->text.copy(into.data(), into.size(), stream_->position);
  stream_->position += size;
  return size;
}

GzipWriter::GzipWriter() : stream_(std::make_unique<GzipStream>()) {}

GzipWriter::~GzipWriter() = default;

std::string GzipWriter::compress(std::string_view text, bool isLast) {
  std::string& all = stream_->text += text;
  if (!isLast) return {};
  constexpr int fastest = 5;
  int size = 0;
  const CPointer<unsigned char, std::free> zlib(
      stbi_zlib_compress(reinterpret_cast<unsigned char*>(all.data()), static_cast<int>(all.size()), &size, fastest));
  GESSO_ASSERT(zlib, "there is not enough memory to compress the trace");
  constexpr int zlibHeaderBytes = 2;
  constexpr int zlibTrailerBytes = 4;
  return std::string("\x1f\x8b\x08\0\0\0\0\0\0\xff", 10) +
         std::string(zlib.get() + zlibHeaderBytes, zlib.get() + size - zlibTrailerBytes) + gzipTrailer(all);
}

}  // namespace gesso::trace
