#pragma once

#include <string_view>

namespace gesso {

/// The moment that a `draw` shows. It depends on the display, so none of it may reach the game's state.
struct Frame {
  double alpha = 1;             ///< How far this frame lies between the previous step (0) and the latest one (1).
  double dt = 0;                ///< Game seconds since the frame before; 0 while paused.
  double time = 0;              ///< Game seconds since the start, at the moment shown. It runs on in a frozen scene.
  double fps = 0;               ///< Frames drawn per second, refreshed once a second; 0 before the first reading.
  unsigned localPlayers = ~0U;  ///< A bit for each seat; see `isLocal`.
  std::string_view roomCode{};  ///< Of an online match, for inviting others; otherwise empty. Good for this `draw`.

  /// Whether that player sits at this screen. Online, one does, or none for a spectator; otherwise all do.
  bool isLocal(int player) const { return player >= 0 && player < 32 && (localPlayers >> player & 1U) != 0; }
};

}  // namespace gesso
