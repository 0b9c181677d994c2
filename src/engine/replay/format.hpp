#pragma once

// The parts of a replay file that its writer and reader share. docs/formats.md describes it.

#include "sim/core/bytes.hpp"

#include <gesso/sim/input/input_event.hpp>

#include <cstdint>
#include <span>
#include <string_view>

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
  ForPlayer = 71,  ///< The player and an event follow.
  Tweak = 72,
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

}  // namespace gesso::replay
