#include "app/sdl/window.hpp"

#include "app/sdl/gl_window.hpp"
#ifdef __linux__
#include "app/sdl/linux/x11_focus.hpp"
#include "app/sdl/linux/x11_scale.hpp"
#endif

#include <climits>

namespace gesso::desktop {
namespace {

constexpr Uint32 windowFlags = SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;

Vec2 usableSize(int display) {
  SDL_Rect desktop{0, 0, 1920, 1080};
  SDL_GetDisplayUsableBounds(display, &desktop);
  return {1.0 * desktop.w, 1.0 * desktop.h};
}

}  // namespace

Vec2 startingSize(const RunOptions& options, std::optional<double> scale, Vec2 desktop) {
  const double fit = std::min(desktop.x / options.size.x, desktop.y / options.size.y);
  const bool small = options.scaling == Scaling::Letterbox && options.size.x * options.size.y <= 480 * 300;
  const double comfortable = small || options.scaling == Scaling::Integer ? std::max(1.0, std::floor(0.75 * fit)) : 1;
  return options.size * std::min(scale.value_or(comfortable), fit);
}

Result<Window> Window::open(const RunOptions& options, const CommandLine& line) {
  Window opened;
#ifdef __linux__
  opened.unitsPerPoint_ = x11Scale();
#endif
  const std::optional<double> scale = line.scaleGiven ? std::optional(line.scale) : std::nullopt;
  const Vec2 units = startingSize(options, scale, usableSize(0) / opened.unitsPerPoint_) * opened.unitsPerPoint_;
  opened.title_ = options.title;
  if (line.renderer != RendererChoice::Cpu) {
    const Result<void> started = opened.startGpu(options.title.c_str(), units, line.renderer == RendererChoice::Auto);
    if (!started && line.renderer == RendererChoice::Gpu) return Error{"no GPU: " + started.error().message};
  }
  if (!opened.window_) {
    SDL_GL_ResetAttributes();
    opened.window_ =
        SdlPointer<SDL_Window>(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                                scaledSide(units.x, 1), scaledSide(units.y, 1), windowFlags));
    if (!opened.window_) return sdlError("cannot open a window");
  }
  if (const Result<void> started = opened.gpu_ ? Result<void>() : opened.startRenderer(); !started)
    return started.error();
  return opened;
}

void Window::show() const {
  SDL_ShowWindow(window_.get());
  if (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) SDL_RestoreWindow(window_.get());
}

bool Window::hasOwnSize() const {
  return !(SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MAXIMIZED | SDL_WINDOW_MINIMIZED | SDL_WINDOW_FULLSCREEN));
}

dev::WindowPlace Window::place() {
  if (hasOwnSize()) {
    SDL_GetWindowPosition(window_.get(), &place_.x, &place_.y);
    SDL_GetWindowSize(window_.get(), &place_.width, &place_.height);
  }
  place_.maximized = SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MAXIMIZED;
  place_.focused = SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_INPUT_FOCUS;
  place_.fullScreen = fullScreen_;
  return place_;
}

void Window::takePlace(const dev::WindowPlace& place) {
  place_ = place;
  if (place.width < 1 || place.height < 1) return;  // It never had a size of its own.
  SDL_SetWindowSize(window_.get(), place.width, place.height);
  SDL_SetWindowPosition(window_.get(), place.x, place.y);
}

void Window::showInPlace() const {
  SDL_SetHint(SDL_HINT_WINDOW_NO_ACTIVATION_WHEN_SHOWN, place_.focused ? "0" : "1");
  if (place_.maximized) SDL_MaximizeWindow(window_.get());
#ifdef __linux__
  if (!place_.focused) showWithoutFocusOnX11(window_.get());
#endif
  SDL_ShowWindow(window_.get());
  // A window manager may have put its frame where its inside was to be.
  SDL_PumpEvents();
  if (hasOwnSize() && place_.width > 0) SDL_SetWindowPosition(window_.get(), place_.x, place_.y);
}

void Window::makeRoom(double points) {
  const int wanted = static_cast<int>(points * unitsPerPoint_);
  if (wanted == place_.widenedBy || !hasOwnSize()) return;
  const dev::WindowPlace now = place();
  SDL_Rect desktop{0, 0, INT_MAX, INT_MAX};
  SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window_.get()), &desktop);
  const int width = std::max(1, now.width - now.widenedBy + wanted);
  if (wanted > now.widenedBy && width > desktop.w) return;
  place_.widenedBy = wanted;
  SDL_SetWindowSize(window_.get(), width, now.height);
  const int beyond = now.x - desktop.x + width - desktop.w;
  if (wanted > now.widenedBy && beyond > 0) SDL_SetWindowPosition(window_.get(), now.x - beyond, now.y);
}

Result<void> Window::startGpu(const char* title, Vec2 units, bool automatic) {
  Result<GlWindow> made = openGlWindow(title, scaledSide(units.x, 1), scaledSide(units.y, 1), windowFlags);
  if (!made) return made.error();
  window_ = std::move(made->window);
  if (automatic && gpu::isSoftwareRenderer(gpu::rendererNameOf(*made->context))) {
    spareApi_ = made->context->api();
    // Under Wine, Direct3D remakes a window that was made for OpenGL in every frame.
    if (*spareApi_ == gpu::Api::Core33) SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    return {};
  }
  Result<void> used = useContext(std::move(made->context), automatic);
  if (!used) spareApi_ = used.error();
  return used;
}

Result<void> Window::useContext(std::unique_ptr<gpu::Context> context, bool automatic) {
  Result<std::shared_ptr<gpu::Gpu>> opened = gpu::Gpu::open(std::move(context), {.checked = automatic});
  if (!opened) return opened.error();
  SDL_GL_SetSwapInterval(vsync_);
  gpu_ = std::move(*opened);
  return {};
}

Result<void> Window::startRenderer() {
  SDL_GL_ResetAttributes();
  renderer_.reset(SDL_CreateRenderer(window_.get(), -1, vsync_ ? SDL_RENDERER_PRESENTVSYNC : 0));
  return renderer_ ? Result<void>() : sdlError("cannot draw in the window");
}

Result<void> Window::enterGpu() {
  if (!spareApi_) return spareApi_.error();
  // SDL's renderer may have a context of its own, which would take the thread back as it closes.
  texture_.reset();
  renderer_.reset();
  Result<std::unique_ptr<gpu::Context>> context = openGlContext(window_, *spareApi_);
  Result<void> used = context ? useContext(*std::move(context), false) : context.error();
  if (const Result<void> back = used ? Result<void>() : startRenderer(); !back) return back;
  return used;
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
  const Vec2 points = measured(SDL_GetWindowSize, window_.get()) / unitsPerPoint_;
  return {
      {1.0 * scaledSide(points.x, 1), 1.0 * scaledSide(points.y, 1)},
      gpu_ ? measured(SDL_GL_GetDrawableSize, window_.get()) : measured(SDL_GetRendererOutputSize, renderer_.get())};
}

int Window::refreshRate() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return mode.refresh_rate > 1 ? mode.refresh_rate : 60;
}

void Window::resize(Vec2 points) const {
  SDL_Window* const window = window_.get();
  const int display = std::max(0, SDL_GetWindowDisplayIndex(window));
  const Vec2 desktop = usableSize(display);
  const Vec2 units = points * unitsPerPoint_;
  const double fit = std::min({1.0, desktop.x / units.x, desktop.y / units.y});
  const std::pair wanted(scaledSide(units.x, fit) + place_.widenedBy, scaledSide(units.y, fit));
  std::pair<int, int> now;
  SDL_GetWindowSize(window, &now.first, &now.second);
  if (now == wanted) return;
  if (SDL_GetWindowFlags(window) & SDL_WINDOW_MAXIMIZED) SDL_RestoreWindow(window);
  SDL_SetWindowSize(window, wanted.first, wanted.second);
  SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED_DISPLAY(display), SDL_WINDOWPOS_CENTERED_DISPLAY(display));
}

void Window::followTyping(const std::optional<Rect>& box) {
  // Some input methods read the place only as they start.
  if (box && box != typing_) {
    const auto units = [&](double points) { return static_cast<int>(points * unitsPerPoint_); };
    SDL_Rect place{units(box->x), units(box->y), units(box->width), units(box->height)};
    SDL_SetTextInputRect(&place);
  }
  typing_ = box;
  if (box && !SDL_IsTextInputActive()) SDL_StartTextInput();
  if (!box && SDL_IsTextInputActive()) SDL_StopTextInput();
}

void Window::follow(const WindowWishes& wishes) {
  SDL_Window* const window = window_.get();
  if (wishes.size) wantedSize_ = wishes.size;
  if (fullScreen_ && !wishes.fullScreen) SDL_SetWindowFullscreen(window, 0);
  if (wantedSize_ && !(fullScreen_ && wishes.fullScreen)) resize(*std::exchange(wantedSize_, std::nullopt));
  if (!fullScreen_ && wishes.fullScreen) SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN_DESKTOP);
  fullScreen_ = wishes.fullScreen;

  if (title_ != wishes.title) SDL_SetWindowTitle(window, (title_ = wishes.title).c_str());
  if (icon_ != wishes.icon && !wishes.icon.empty()) SDL_SetWindowIcon(window, surfaceOf(icon_ = wishes.icon, 1).get());
  if (std::exchange(vsync_, wishes.vsync) != wishes.vsync) {
    gpu_ ? SDL_GL_SetSwapInterval(vsync_) : SDL_RenderSetVSync(renderer_.get(), vsync_);
  }
  if (wishes.copiedText) SDL_SetClipboardText(wishes.copiedText->c_str());
  cursor_.follow(wishes);
  followTyping(wishes.typing);
}

Result<void> Window::copy(const Canvas& picture, const Rect& area, SdlPointer<SDL_Texture>& texture) const {
  const PixelView view = CanvasAccess::pixels(picture);
  std::pair<int, int> size;
  if (texture) SDL_QueryTexture(texture.get(), nullptr, nullptr, &size.first, &size.second);
  if (size != std::pair(view.width, view.height)) {
    // Without alpha, premultiplied pixels show as they would over black.
    texture.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_XBGR8888, SDL_TEXTUREACCESS_STREAMING, view.width,
                                    view.height));
    if (!texture) return sdlError("cannot draw in the window");
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
  }
  const SDL_Rect box{static_cast<int>(area.x), static_cast<int>(area.y), static_cast<int>(area.width),
                     static_cast<int>(area.height)};
  SDL_UpdateTexture(texture.get(), nullptr, view.pixels, static_cast<int>(view.stride * sizeof *view.pixels));
  SDL_RenderCopy(renderer_.get(), texture.get(), nullptr, &box);
  return {};
}

Result<void> Window::present(const Screen& screen, std::span<const Sheet> sheets) {
  if (gpu_) {
    const int height = static_cast<int>(size().pixels.y);
    gpu_->present(*screen.picture, screen.overlay, screen.area, height);
    for (const Sheet& sheet : sheets) gpu_->presentOver(*sheet.picture, sheet.area, height);
    if (!gpu_->failed()) SDL_GL_SwapWindow(window_.get());
    return {};
  }
  SDL_RenderClear(renderer_.get());
  if (Result<void> copied = copy(*screen.picture, screen.area, texture_); !copied) return copied;
  for (const Sheet& sheet : sheets) {
    SdlPointer<SDL_Texture> texture;
    if (Result<void> copied = copy(*sheet.picture, sheet.area, texture); !copied) return copied;
  }
  SDL_RenderPresent(renderer_.get());
  return {};
}

}  // namespace gesso::desktop
