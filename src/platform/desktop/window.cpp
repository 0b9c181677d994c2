#include "platform/desktop/window.hpp"

namespace gesso::desktop {
namespace {

Error sdlError(const char* what) { return {std::string(what) + ": " + SDL_GetError()}; }

/// Pixel art opens at a whole multiple that is comfortable to see, and nothing opens larger than the desktop.
Vec2 startingSize(const RunOptions& options, double scale) {
  SDL_Rect desktop{0, 0, 1920, 1080};
  SDL_GetDisplayUsableBounds(0, &desktop);
  const double fit = std::min(desktop.w / options.size.x, desktop.h / options.size.y);
  if (options.scaling == Scaling::Integer && scale == 1) scale = std::max(1.0, std::floor(0.75 * fit));
  return options.size * std::min(scale, fit);
}

}  // namespace

Result<Window> Window::open(const RunOptions& options, double scale) {
  Window opened;
  const Vec2 size = startingSize(options, scale);
  opened.window_.reset(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        scaledSide(size.x, 1), scaledSide(size.y, 1),
                                        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (!opened.window_) return sdlError("cannot open a window");
  // Making a renderer may replace the window, so it is shown only afterwards.
  opened.renderer_.reset(SDL_CreateRenderer(opened.window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
  if (!opened.renderer_) return sdlError("cannot draw in the window");
  opened.setFullScreen(options.fullScreen);
  SDL_ShowWindow(opened.window_.get());
  return opened;
}

WindowSize Window::size() const {
  const auto measured = [](auto measure, auto* of) {
    int width = 0;
    int height = 0;
    measure(of, &width, &height);
    return Vec2{1.0 * std::max(1, width), 1.0 * std::max(1, height)};
  };
  return {measured(SDL_GetWindowSize, window_.get()), measured(SDL_GetRendererOutputSize, renderer_.get())};
}

double Window::refreshInterval() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

void Window::setFullScreen(bool fullScreen) {
  if (std::exchange(fullScreen_, fullScreen) == fullScreen) return;
  SDL_SetWindowFullscreen(window_.get(), fullScreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

Result<void> Window::present(const Screen& screen) {
  const PixelView view = CanvasAccess::pixels(*screen.picture);
  if (!texture_ || textureSize_ != std::pair(view.width, view.height)) {
    // Without alpha, premultiplied pixels show as they would over black.
    texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XBGR8888, SDL_TEXTUREACCESS_STREAMING, view.width,
                                     view.height));
    if (!texture_) return sdlError("cannot draw in the window");
    SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeNearest);
    textureSize_ = {view.width, view.height};
  }
  const SDL_Rect area{static_cast<int>(screen.area.x), static_cast<int>(screen.area.y),
                      static_cast<int>(screen.area.width), static_cast<int>(screen.area.height)};
  SDL_UpdateTexture(texture_.get(), nullptr, view.pixels, static_cast<int>(view.stride * sizeof *view.pixels));
  SDL_RenderClear(renderer_.get());
  SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, &area);
  SDL_RenderPresent(renderer_.get());
  return {};
}

}  // namespace gesso::desktop
