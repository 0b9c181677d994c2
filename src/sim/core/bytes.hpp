#pragma once

// Numbers and text as the bytes of a replay or a packet.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

constexpr std::uint64_t zigzag(std::int64_t n) { return static_cast<std::uint64_t>((n << 1) ^ (n >> 63)); }
constexpr std::int64_t unzigzag(std::uint64_t n) { return static_cast<std::int64_t>((n >> 1) ^ (0 - (n & 1))); }

class ByteWriter {
 public:
  /// Least significant byte first.
  void fixed(std::uint64_t value, int size);
  /// Seven bits a byte, least significant first.
  void natural(std::uint64_t value);
  /// The bits with their bytes reversed, as a natural, so that round numbers are short.
  void real(double value);
  void text(std::string_view value);
  /// Its length, and then itself.
  void block(ByteSpan value);
  void append(ByteSpan more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

  Bytes bytes;
};

/// Reads what `ByteWriter` wrote. After a failure every read gives 0.
class ByteReader {
 public:
  explicit ByteReader(ByteSpan bytes) : rest_(bytes) {}

  std::uint64_t fixed(int size);
  std::uint64_t natural(std::uint64_t max = ~std::uint64_t{0});
  double real();
  std::string text();
  ByteSpan block() { return take(natural()); }
  ByteSpan take(std::uint64_t size);

  ByteSpan rest() const { return rest_; }
  std::size_t left() const { return rest_.size(); }
  bool ok() const { return ok_; }
  /// Whether what failed it was a read past its end.
  bool ranOut() const { return ranOut_; }
  /// Fails the reader unless `condition` holds.
  bool require(bool condition);

 private:
  ByteSpan rest_;
  bool ok_ = true;
  bool ranOut_ = false;
};

}  // namespace gesso
