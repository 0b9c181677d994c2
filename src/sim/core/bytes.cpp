#include "sim/core/bytes.hpp"

#include <bit>

namespace gesso {
namespace {

std::uint64_t reverseBytes(std::uint64_t value) {
  std::uint64_t reversed = 0;
  for (int i = 0; i < 8; ++i, value >>= 8) reversed = reversed << 8 | (value & 0xff);
  return reversed;
}

}  // namespace

void ByteWriter::fixed(std::uint64_t value, int size) {
  for (int i = 0; i < size; ++i) bytes.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
}

void ByteWriter::natural(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<std::uint8_t>(value | 0x80));
  bytes.push_back(static_cast<std::uint8_t>(value));
}

void ByteWriter::real(double value) { natural(reverseBytes(std::bit_cast<std::uint64_t>(value))); }

void ByteWriter::text(std::string_view value) {
  natural(value.size());
  bytes.insert(bytes.end(), value.begin(), value.end());
}

void ByteWriter::block(ByteSpan value) {
  natural(value.size());
  append(value);
}

bool ByteReader::require(bool condition) {
  ok_ = ok_ && condition;
  if (!ok_) rest_ = {};
  return ok_;
}

ByteSpan ByteReader::take(std::uint64_t size) {
  ranOut_ = ranOut_ || (ok_ && size > rest_.size());
  if (!require(size <= rest_.size())) return {};
  const auto taken = rest_.first(size);
  rest_ = rest_.subspan(size);
  return taken;
}

std::uint64_t ByteReader::fixed(int size) {
  std::uint64_t value = 0;
  int shift = 0;
  for (const std::uint64_t byte : take(size)) {
    value |= byte << shift;
    shift += 8;
  }
  return value;
}

std::uint64_t ByteReader::natural(std::uint64_t max) {
  std::uint64_t value = 0;
  for (int shift = 0; require(shift < 64); shift += 7) {
    const std::uint64_t byte = fixed(1);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) break;
  }
  return require(value <= max) ? value : 0;
}

double ByteReader::real() { return std::bit_cast<double>(reverseBytes(natural())); }

std::string ByteReader::text() {
  const auto bytes = block();
  return {bytes.begin(), bytes.end()};
}

}  // namespace gesso
