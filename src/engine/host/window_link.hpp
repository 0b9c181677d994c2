#pragma once

#include "engine/game/simulation.hpp"
#include "engine/host/viewport.hpp"

#include <array>

namespace gesso {

/// How one pad is to shake, in place of any shaking before. A strength of 0 stops it.
struct PadRumble {
  double strength = 0;
  double seconds = 0;
};
using PadRumbles = std::array<std::optional<PadRumble>, maxGamepads>;

/// How a window is to be, for its platform to bring about. It is what the game asks, as far as the runner allows.
struct WindowWishes {
  std::string_view title{};
  Image icon{};
  bool fullScreen = false;
  bool vsync = true;
  CursorShape cursor = CursorShape::Default;
  Image cursorImage{};
  Vec2 hotspot{};
  double cursorScale = 1;  ///< The window's pixels to one of `cursorImage`.
  bool cursorCaptured = false;
  std::optional<Rect> typing{};  ///< While text is wanted: where an input method's text shows, in the window's points.

  // Each of these is given once.
  std::optional<Vec2> size{};
  std::optional<std::string> copiedText{};
  PadRumbles rumbles{};
};

/// Carries news of a window to the game in it, and the game's requests back.
class WindowLink {
 public:
  /// `simulation` has only started. In a replay, the window is the watcher's, and only its title and icon follow.
  WindowLink(const Simulation& simulation, bool replays);

  const WindowSize& size() const { return size_; }
  void resize(const WindowSize& size);
  bool fullScreen() const { return fullScreen_; }
  void setFullScreen(bool fullScreen) { fullScreen_ = fullScreen; }
  void setFocused(bool focused) { focused_ = focused; }
  /// For a window that stands in for another, whatever size the game has asked for so far.
  void keepSize() { wantedSize_.reset(); }
  void copyText(std::string text) { copiedText_ = std::move(text); }

  /// Adds what `simulation` does not know yet to the events of its next step.
  void addNews(const Simulation& simulation, std::vector<InputEvent>& events) const;
  /// Call it after each new step.
  void noteRequests(const Simulation& simulation);
  /// Shakes that pad, or with -1 all of them; but none in a replay. `noteRequests` calls it, except for a match, whose
  /// steps may yet be taken back.
  void rumble(int pad, double strength, double seconds);
  /// A game that is not `playing` leaves the cursor, the keyboard and the pads alone.
  WindowWishes takeWishes(const Simulation& simulation, const WindowViewport& view, bool playing);

 private:
  WindowSize size_;
  Vec2 windowedSize_;
  bool fullScreen_;
  bool focused_ = true;
  bool replays_;
  std::optional<Vec2> wantedSize_;
  std::optional<std::string> copiedText_;
  PadRumbles rumbles_;
  bool shaken_ = false;  ///< Since the game last stopped playing.
};

/// Where an input method's text shows, in points from the corner of the picture: under the field, or else low in the
/// middle.
Rect compositionBox(const Simulation& simulation, double pointsPerPixel);

}  // namespace gesso
