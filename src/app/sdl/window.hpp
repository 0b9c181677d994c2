#pragma once

#include "app/gpu/gpu.hpp"
#include "app/sdl/cursor.hpp"
#include "engine/workbench/native/workbench.hpp"

namespace gesso::desktop {

/// The size in points that a game's window opens at. Pixel art and other small games get a whole multiple that is
/// comfortable to see, unless `scale` is given, and nothing opens larger than the desktop.
Vec2 startingSize(const RunOptions& options, std::optional<double> scale, Vec2 desktop);

/// An SDL window that shows pictures: with a GL context of its own, or through SDL's renderer if the CPU draws them.
class Window {
 public:
  /// SDL's video must be running. The window stays hidden until `show`.
  static Result<Window> open(const RunOptions& options, const CommandLine& line);
  /// Also brings it back if it is minimised.
  void show() const;
  /// Where it is, or would be if it were not maximised or in full screen.
  dev::WindowPlace place();
  /// For a hidden window that takes over from another.
  void takePlace(const dev::WindowPlace& place);
  /// Shows it there, with the focus only if the other had that.
  void showInPlace() const;
  /// Makes it this many points wider than it would be, unless it fills the screen.
  void makeRoom(double points);

  /// Null if the CPU draws. Nothing may still hold it when the window closes or leaves it.
  const std::shared_ptr<gpu::Gpu>& gpu() const { return gpu_; }
  /// Takes the software driver that was passed over as the window opened.
  Result<void> enterGpu();
  Result<void> leaveGpu();
  /// For when SDL's renderer has lost its device.
  void forgetTexture() { texture_.reset(); }

  WindowSize size() const;
  /// How many of the units in SDL's events and sizes make a point.
  double unitsPerPoint() const { return unitsPerPoint_; }
  bool hidden() const { return SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED); }
  /// In whole hertz.
  int refreshRate() const;

  /// Changes whatever differs.
  void follow(const WindowWishes& wishes);
  /// With vsync this waits for the display, where the system can.
  Result<void> present(const Screen& screen, std::span<const Sheet> sheets);

 private:
  Result<void> startGpu(const char* title, Vec2 units, bool automatic);
  Result<void> useContext(std::unique_ptr<gpu::Context> context, bool automatic);
  Result<void> startRenderer();
  bool hasOwnSize() const;
  void resize(Vec2 points) const;
  Result<void> copy(const Canvas& picture, const Rect& area, SdlPointer<SDL_Texture>& texture) const;
  void followTyping(const std::optional<Rect>& box);

  std::shared_ptr<SDL_Window> window_;
  std::shared_ptr<gpu::Gpu> gpu_;
  Result<gpu::Api> spareApi_ = Error{"there is no driver for it"};  ///< Of the driver that `enterGpu` takes.
  SdlPointer<SDL_Renderer> renderer_;
  SdlPointer<SDL_Texture> texture_;
  double unitsPerPoint_ = 1;
  dev::WindowPlace place_;

  Cursor cursor_;
  std::string title_;
  Image icon_;
  std::optional<Vec2> wantedSize_;  ///< It waits for full screen to end.
  std::optional<Rect> typing_;
  bool fullScreen_ = false;
  bool vsync_ = true;
};

}  // namespace gesso::desktop
