#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace gesso {

inline bool isGzip(std::span<const std::uint8_t> bytes) {
  return bytes.size() >= 2 && bytes[0] == 0x1f && bytes[1] == 0x8b;
}

struct GzipStream;

/// Unzips piece by piece, so that the whole text is never in memory.
class GzipReader {
 public:
  explicit GzipReader(std::span<const std::uint8_t> bytes);
  ~GzipReader();
  GzipReader(const GzipReader&) = delete;
  GzipReader& operator=(const GzipReader&) = delete;

  /// How much of `into` was filled: 0 at the end, and after an error.
  std::size_t read(std::span<char> into);
  const std::string& error() const { return error_; }

 private:
  std::unique_ptr<GzipStream> stream_;
  std::size_t size_;
  bool ended_ = false;
  std::string error_;
};

class GzipWriter {
 public:
  GzipWriter();
  ~GzipWriter();
  GzipWriter(const GzipWriter&) = delete;
  GzipWriter& operator=(const GzipWriter&) = delete;

  /// Takes the next piece of text, and gives the bytes that are ready.
  std::string compress(std::string_view text, bool isLast);

 private:
  std::unique_ptr<GzipStream> stream_;
};

}  // namespace gesso
