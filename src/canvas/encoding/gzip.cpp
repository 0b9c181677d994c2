#include "canvas/encoding/gzip.hpp"

#include <zlib.h>

namespace gesso {
namespace {

constexpr int gzipWindowBits = MAX_WBITS + 16;  // The 16 asks zlib for a gzip header.

}  // namespace

struct GzipStream : z_stream {};

GzipReader::GzipReader(std::span<const std::uint8_t> bytes)
    : stream_(std::make_unique<GzipStream>()), size_(bytes.size()) {
  stream_->next_in = const_cast<Bytef*>(bytes.data());
  stream_->avail_in = static_cast<uInt>(bytes.size());
  inflateInit2(stream_.get(), gzipWindowBits);
}

GzipReader::~GzipReader() { inflateEnd(stream_.get()); }

std::size_t GzipReader::read(std::span<char> into) {
  stream_->next_out = reinterpret_cast<Bytef*>(into.data());
  stream_->avail_out = static_cast<uInt>(into.size());
  while (!ended_ && stream_->avail_out > 0) {
    const int status = inflate(stream_.get(), Z_NO_FLUSH);
    if (status == Z_STREAM_END && isGzip({stream_->next_in, stream_->avail_in})) {
      inflateReset(stream_.get());  // Files joined end to end are one file.
    } else if (status != Z_OK) {
      ended_ = true;
      if (status == Z_STREAM_END) break;
      error_ = std::string("its gzip data ") + (status == Z_BUF_ERROR ? "ends early," : "is damaged") + " at byte " +
               std::to_string(size_ - stream_->avail_in);
      return 0;
    }
  }
  return into.size() - stream_->avail_out;
}

GzipWriter::GzipWriter() : stream_(std::make_unique<GzipStream>()) {
  constexpr int defaultMemoryLevel = 8;
  deflateInit2(stream_.get(), Z_BEST_SPEED, Z_DEFLATED, gzipWindowBits, defaultMemoryLevel, Z_DEFAULT_STRATEGY);
}

GzipWriter::~GzipWriter() { deflateEnd(stream_.get()); }

std::string GzipWriter::compress(std::string_view text, bool isLast) {
  stream_->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text.data()));
  stream_->avail_in = static_cast<uInt>(text.size());
  std::string bytes;
  do {
    char piece[16384];
    stream_->next_out = reinterpret_cast<Bytef*>(piece);
    stream_->avail_out = sizeof piece;
    deflate(stream_.get(), isLast ? Z_FINISH : Z_NO_FLUSH);
    bytes.append(piece, sizeof piece - stream_->avail_out);
  } while (stream_->avail_out == 0);
  return bytes;
}

}  // namespace gesso
