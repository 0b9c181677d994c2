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

class WindowContext final : public gpu::Context {
 public:
  explicit WindowContext(SDL_GLContext context) : context_(context) {}
  WindowContext(const WindowContext&) = delete;
  ~WindowContext() override { SDL_GL_DeleteContext(context_); }

  void* find(const char* name) override { return SDL_GL_GetProcAddress(name); }

 private:
  SDL_GLContext context_;
};

void askForOpenGlEs() {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
}

}  // namespace

Result<Window> Window::open(const RunOptions& options, double scale, RendererChoice renderer) {
  Window opened;
  const Vec2 size = startingSize(options, scale);
  const auto create = [&](Uint32 flags) {
    opened.window_.reset(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          scaledSide(size.x, 1), scaledSide(size.y, 1),
                                          flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    return opened.window_ ? Result<void>() : sdlError("cannot open a window");
  };
  if (renderer != RendererChoice::Cpu) {
    askForOpenGlEs();
    Result<void> started = create(SDL_WINDOW_OPENGL);
    if (started) started = opened.startGpu(renderer == RendererChoice::Auto);
    if (!started && renderer == RendererChoice::Gpu) return Error{"no GPU: " + started.error().message};
  }
  if (!opened.gpu_) {
    Result<void> started = opened.window_ ? Result<void>() : create(0);
    if (started) started = opened.startRenderer();
    if (!started) return started.error();
  }
  // Making a renderer may replace the window, so it is shown only afterwards.
  opened.setFullScreen(options.fullScreen);
  SDL_ShowWindow(opened.window_.get());
  return opened;
}

Result<void> Window::startGpu(bool hardwareOnly) {
  SDL_GLContext context = SDL_GL_CreateContext(window_.get());
  if (!context) return sdlError("cannot have an OpenGL ES 3 context");
  Result<std::shared_ptr<gpu::Gpu>> opened = gpu::Gpu::open(std::make_unique<WindowContext>(context));
  if (!opened) return opened.error();
  if (hardwareOnly && gpu::isSoftwareRenderer((*opened)->name())) return {};
  SDL_GL_SetSwapInterval(1);
  gpu_ = std::move(*opened);
  return {};
}

Result<void> Window::startRenderer() {
  SDL_GL_ResetAttributes();
  renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
  return renderer_ ? Result<void>() : sdlError("cannot draw in the window");
}

Result<void> Window::leaveGpu() {
  gpu_.reset();
  return startRenderer();
}

WindowSize Window::size() const {
  const auto measured = [](auto measure, auto* of) {
    int width = 0;
    int height = 0;
    measure(of, &width, &height);
    return Vec2{1.0 * std::max(1, width), 1.0 * std::max(1, height)};
  };
  return {measured(SDL_GetWindowSize, window_.get()), gpu_ ? measured(SDL_GL_GetDrawableSize, window_.get())
                                                           : measured(SDL_GetRendererOutputSize, renderer_.get())};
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
  if (gpu_) {
    gpu_->present(*screen.picture, screen.overlay, screen.area, static_cast<int>(size().pixels.y), screen.time);
    if (!gpu_->failed()) SDL_GL_SwapWindow(window_.get());
    return {};
  }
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
