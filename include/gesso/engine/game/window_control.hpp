#pragma once

#include <gesso/canvas/image/image.hpp>
#include <gesso/sim/input/input_event.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace gesso {

namespace detail {
class Simulation;
}

/// The system's own cursors, under their names in CSS.
enum class CursorShape { Default, None, Pointer, Text, Crosshair, Move, Wait, NotAllowed, EwResize, NsResize };

/// What a game has asked of its window. A test can read it from `Harness::window`.
struct WindowRequests {
  std::string title{};
  Image icon{};
  bool vsync = true;
  CursorShape cursor = CursorShape::Default;
  Image cursorImage{};  ///< Takes the place of `cursor`, unless it is empty.
  Vec2 hotspot{};
  bool cursorCaptured = false;

  // These are of the latest step or `start` alone, since the player can change them too.
  std::optional<bool> fullScreen{};
  std::optional<Vec2> size{};
  std::optional<std::string> copiedText{};
};

/// A game's window, or its web page. Requests take effect after the step; headless, they do nothing. Readings are
/// input like any other, and are recorded.
///
///     step.window().setFullScreen(settings.fullScreen);               // in start
///     if (step.window().closeRequested()) step.save("game", *this);  // in update
class WindowControl {
 public:
  /// Over the whole desktop, at its own resolution.
  void setFullScreen(bool fullScreen) { requests_.fullScreen = fullScreen; }
  /// The size that it has when it is not in full screen, in points. No window grows beyond the desktop.
  void setSize(Vec2 points);
  /// Without it, frames are shown as soon as they are drawn, at `RunOptions::frameCap` or else the display's rate.
  void setVsync(bool vsync) { requests_.vsync = vsync; }
  /// In UTF-8.
  void setTitle(std::string_view title);
  /// An image of at most 1,024 pixels each way.
  void setIcon(const Image& icon);

  /// `CursorShape::None` hides it.
  void setCursor(CursorShape shape);
  /// An image of at most 128 pixels each way, which is enlarged with the game. `hotspot` is the pixel that points.
  void setCursor(const Image& image, Vec2 hotspot = {});
  /// Hides the cursor and keeps it in the window. The mouse then gives only `Input::pointerMotion`.
  void setCursorCaptured(bool captured) { requests_.cursorCaptured = captured; }

  /// Puts up to 1 MiB of text on the clipboard.
  void copyText(std::string_view text);

  /// Also after F11 or the system's own button.
  bool fullScreen() const { return fullScreen_; }
  /// As for `setSize`. In `start`, and headless, it is the game's own size.
  Vec2 size() const { return size_; }
  /// Whether keys come to this window.
  bool focused() const { return focused_; }
  /// Whether the focus has gone since the last step. A game that asks on every step is told even as it is minimised.
  bool justLostFocus();
  /// Whether the player has asked to close the window. The run then ends after this step, unless it calls `keepOpen`.
  /// A game that asks on every step is told even while it is paused.
  bool closeRequested();
  /// Refuses this step's close request, as when the game wants to ask first. Ctrl-C and a browser close it anyway.
  void keepOpen() { keptOpen_ = true; }

  /// What the game has asked for, which a test can check.
  const WindowRequests& requests() const { return requests_; }

 private:
  friend class detail::Simulation;
  void beginStep();
  void apply(const InputEvent& event);

  WindowRequests requests_;
  Vec2 size_;
  bool fullScreen_ = false;
  bool focused_ = true;
  bool lostFocus_ = false;
  bool closeRequested_ = false;
  bool keptOpen_ = false;
  bool watchesFocus_ = false;
  bool watchesClose_ = false;
};

}  // namespace gesso
