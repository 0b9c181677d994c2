#pragma once

#include "platform/desktop/sdl.hpp"
#include "runner/live.hpp"

namespace gesso::desktop {

/// An SDL window that shows pictures drawn on the CPU.
class Window {
 public:
  /// SDL's video must be running. `scale` enlarges the size that the window opens at.
  static Result<Window> open(const RunOptions& options, double scale);

  WindowSize size() const;
  bool hidden() const { return SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED); }
  /// The seconds between the display's frames.
  double refreshInterval() const;
  void setFullScreen(bool fullScreen);

  /// Waits for the display, where the system can.
  Result<void> present(const Screen& screen);

 private:
  SdlPointer<SDL_Window> window_;
  SdlPointer<SDL_Renderer> renderer_;
  SdlPointer<SDL_Texture> texture_;
  std::pair<int, int> textureSize_;
  bool fullScreen_ = false;
};

}  // namespace gesso::desktop
