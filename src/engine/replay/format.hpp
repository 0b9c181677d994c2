#pragma once

// The parts of a replay file that its writer and reader share. docs/formats.md describes it.

#include <gesso/sim/input/input_event.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso::replay {

inline constexpr std::string_view signature = "GESSOREP";
inline constexpr std::uint32_t formatVersion = 2;
/// The last bytes of a file that is whole.
inline constexpr std::string_view endSignature = "GESSOEND";
inline constexpr std::size_t maxFileBytes = std::size_t{64} << 20;
/// Variable steps in a window are whole numbers of ticks, which take one byte rather than nine.
inline constexpr double ticksPerSecond = 10000;

/// An entry starts with an `InputEvent::Type` or one of these.
enum class Entry : std::uint8_t {
  Resize = 64,
  Progress = 65,
  SaveFailed = 66,
  Slot = 67,
  SlotChanged = 68,
  Hash = 69,
  End = 70,
  /// Begins a step. The code of its dt is added to this, up to `LongStep`.
  Step = 128,
  LongStep = 255,  ///< The code follows.
};
/// How a dt is coded. A fixed step always has `Same`. Codes from `FirstTickChange` on hold the change in ticks.
enum class DtCode : std::uint8_t { Real, Same, FirstTickChange };

/// Which members of an `InputEvent` its type uses.
struct EventLayout {
  bool key = false;
  bool axis = false;
  bool device = false;
  bool value = false;
  bool text = false;
};
/// `key` matters because only pad buttons have a device.
EventLayout layoutOf(InputEvent::Type type, Key key);

std::uint32_t checksum(std::span<const std::uint8_t> bytes);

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
  void append(std::span<const std::uint8_t> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

  std::vector<std::uint8_t> bytes;
};

/// Reads what `ByteWriter` wrote. After a failure every read gives 0.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  std::uint64_t fixed(int size);
  std::uint64_t natural(std::uint64_t max = ~std::uint64_t{0});
  double real();
  std::string text();
  std::span<const std::uint8_t> take(std::uint64_t size);

  std::span<const std::uint8_t> rest() const { return rest_; }
  std::size_t left() const { return rest_.size(); }
  bool ok() const { return ok_; }
  /// Whether what failed it was a read past its end.
  bool ranOut() const { return ranOut_; }
  /// Fails the reader unless `condition` holds.
  bool require(bool condition);

 private:
  std::span<const std::uint8_t> rest_;
  bool ok_ = true;
  bool ranOut_ = false;
};

}  // namespace gesso::replay
