#pragma once

#include "gpu/gpu.hpp"
#include "platform/desktop/sdl.hpp"
#include "runner/live.hpp"

namespace gesso::desktop {

/// An SDL window that shows pictures: with a GL context of its own, or through SDL's renderer if the CPU draws them.
class Window {
 public:
  /// SDL's video must be running. `scale` enlarges the size that the window opens at.
  static Result<Window> open(const RunOptions& options, double scale, RendererChoice renderer);

  /// Null if the CPU draws. Nothing may still hold it when the window closes or leaves it.
  const std::shared_ptr<gpu::Gpu>& gpu() const { return gpu_; }
  Result<void> leaveGpu();

  WindowSize size() const;
  bool hidden() const { return SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED); }
  /// The seconds between the display's frames.
  double refreshInterval() const;
  void setFullScreen(bool fullScreen);

  /// Waits for the display, where the system can.
  Result<void> present(const Screen& screen);

 private:
  Result<void> startGpu(bool hardwareOnly);
  Result<void> startRenderer();

  SdlPointer<SDL_Window> window_;
  std::shared_ptr<gpu::Gpu> gpu_;
  SdlPointer<SDL_Renderer> renderer_;
  SdlPointer<SDL_Texture> texture_;
  std::pair<int, int> textureSize_;
  bool fullScreen_ = false;
};

}  // namespace gesso::desktop
