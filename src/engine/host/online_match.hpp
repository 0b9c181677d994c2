#pragma once

#include "engine/host/window_link.hpp"
#include "engine/runner/online_services.hpp"

namespace gesso {

/// A match in a window, from its waiting room to its last notice.
class OnlineMatch {
 public:
  virtual ~OnlineMatch() = default;

  /// Whether the key was for the match's own screens, and so is not for the game.
  virtual bool command(Key key, bool overlayShows) = 0;
  /// Takes the player's events, and runs what is due.
  virtual void advance(double now, std::vector<InputEvent> events, WindowLink& window) = 0;

  /// Null until there is a game to show.
  virtual const Simulation* shown() const = 0;
  /// The confirmed game and its recording; null until then too.
  virtual GameRun* run() = 0;
  /// This machine's seat, or -1.
  virtual int player() const = 0;
  /// Empty until the relay has answered.
  virtual std::string_view roomCode() const = 0;
  /// How far the picture is toward the latest step.
  virtual double alpha() const = 0;
  virtual const Audio& heard() const = 0;
  virtual bool hasNotice() const = 0;
  /// In the window's points.
  virtual void drawOver(Canvas& canvas, bool overlayShows) const = 0;

  virtual bool done() const = 0;
  /// Leaves, and writes what was asked for. If it has saved, the game that was put aside begins anew. Call it once.
  virtual Result<void> finish() = 0;
};

}  // namespace gesso
