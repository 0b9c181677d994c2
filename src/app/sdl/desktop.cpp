// The loop of a game in a desktop window.

#include <gesso/base/warning.hpp>
#include <gesso/runner/run.hpp>

#include "os/process.hpp"
#include "platform/desktop/egl.hpp"
#include "platform/desktop/events.hpp"
#include "platform/desktop/speaker.hpp"
#include "platform/desktop/window.hpp"
#include "runner/program.hpp"

namespace gesso::desktop {
namespace {

constexpr int idleWaitMilliseconds = 100;

struct SdlLifetime {
  ~SdlLifetime() { SDL_Quit(); }
};

class Desktop final : public Platform {
 public:
  static Result<std::unique_ptr<Platform>> open(const RunOptions& options, const CommandLine& line) {
    auto desktop = std::make_unique<Desktop>();
    if (const Result<void> started = startSdl(); !started) return started.error();
    Result<Window> window = Window::open(options, line.scale, line.renderer);
    if (!window) return Error{window.error().message + "; --headless runs without one"};
    desktop->window_ = std::move(*window);
    return {std::move(desktop)};
  }

  std::shared_ptr<Device> device() const override { return window_.gpu(); }

  Result<void> play(std::unique_ptr<Live> live) override {
    Result<void> shown;
    std::optional<Speaker> speaker;
    live->resize(window_.size());
    while (shown && !live->done() && takeEvents(*live)) {
      const double started = os::monotonicSeconds();
      const std::optional<Screen> screen = live->frame(started);
      if (!speaker && live->mixer()) speaker.emplace(*live->mixer());
      if (screen) shown = window_.present(*screen);
      if (shown && window_.gpu() && window_.gpu()->failed()) shown = fallBackToCpu(*live);
      window_.setFullScreen(live->wantsFullScreen());
      if (live->wantsText() != static_cast<bool>(SDL_IsTextInputActive())) {
        live->wantsText() ? SDL_StartTextInput() : SDL_StopTextInput();
      }
      wait(*live, started, screen.has_value());
    }
    const Result<void> finished = live->finish();
    return shown ? finished : shown;
  }

 private:
  static Result<void> startSdl() {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const Error noDisplay{
        "there is no display to open a window on; run with --headless, for example "
        "--headless --steps 120 --screenshot out.png"};
    const auto isSet = [](const char* name) { return SDL_getenv(name) && *SDL_getenv(name); };
    const bool driverChosen = isSet("SDL_VIDEODRIVER");
#ifdef __linux__
    // SDL's search for a driver would print complaints of its own.
    if (!driverChosen && !isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY") && !isSet("XDG_RUNTIME_DIR")) return noDisplay;
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return Error{noDisplay.message + " (" + SDL_GetError() + ")"};
    // When it finds no display, SDL falls back on drivers that show nothing.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (!driverChosen && (driver == "offscreen" || driver == "dummy" || driver == "evdev")) return noDisplay;
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) warnOnce(std::string("no gamepads: ") + SDL_GetError());
    return {};
  }

  Result<void> fallBackToCpu(Live& live) {
    const Result<void> left = live.useDevice(nullptr);
    return left ? window_.leaveGpu() : left;
  }

  /// False once the player has asked to leave.
  bool takeEvents(Live& live) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) return false;
      if (event.type == SDL_WINDOWEVENT) {
        live.resize(window_.size());
        live.setHidden(window_.hidden());
      }
      for (InputEvent& input : translator_.translate(event, window_.size().points)) live.handle(std::move(input));
    }
    return !os::interrupted();
  }

  void wait(const Live& live, double frameStarted, bool presented) const {
    const double now = os::monotonicSeconds();
    const double interval = window_.refreshInterval();
    const double spent = now - frameStarted;
    if (!presented && !window_.hidden()) {
      os::sleepFor(live.capWait(now));
    } else if (spent < 0.75 * interval) {  // Presenting did not wait for the display.
      os::sleepFor(interval - spent);
    }
    if (live.idle() && (presented || window_.hidden())) SDL_WaitEventTimeout(nullptr, idleWaitMilliseconds);
  }

  SdlLifetime sdl_;
  Window window_;
  EventTranslator translator_;
};

}  // namespace
}  // namespace gesso::desktop

int gesso::detail::runOnPlatform(int argc, char** argv, const RunOptions& options, GameFactory makeGame) {
  return runProgram(argc, argv, options, makeGame, desktop::Desktop::open, [] { return desktop::openHeadlessGpu(); });
}
