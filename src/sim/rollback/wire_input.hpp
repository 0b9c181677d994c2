#pragma once

// One player's input for one step, as few bytes. Its own peer too plays what these bytes hold, so rounding them makes
// no peers differ.

#include "sim/core/bytes.hpp"

#include <gesso/sim/input/input_event.hpp>

#include <array>
#include <deque>

namespace gesso::rollback {

inline constexpr std::size_t maxInputBytes = 512;

/// What a player has done that no step has taken yet.
class InputOutbox {
 public:
  /// One that is about the window, and not the player, is dropped.
  void add(InputEvent event);
  /// For the next step. What does not fit waits for the one after.
  Bytes take();

 private:
  std::deque<InputEvent> events_;
  std::array<int, 6> axes_{};  ///< As they were last taken.
};

/// Input that holds only an event without values.
inline Bytes bareInput(InputEvent::Type type) { return {static_cast<std::uint8_t>(type)}; }

/// Adds the events, each for `player`. Bytes that make no sense add nothing.
void readWireInput(ByteSpan bytes, int player, std::vector<InputEvent>& events);

}  // namespace gesso::rollback
