// The loop of a game in a desktop window.

#include <gesso/app/run.hpp>
#include <gesso/sim/core/warning.hpp>

#include "app/sdl/events.hpp"
#include "app/sdl/headless_gpu.hpp"
#include "app/sdl/speaker.hpp"
#include "app/sdl/window.hpp"
#include "canvas/context/shader_host.hpp"
#include "engine/host/frame_pacer.hpp"
#include "engine/host/program.hpp"
#include "engine/tweaks/game_tweaks.hpp"
#include "system/process.hpp"

namespace gesso::desktop {
namespace {

constexpr int idleWaitMilliseconds = 100;
constexpr int ordersWaitMilliseconds = 10;

struct SdlLifetime {
  ~SdlLifetime() { SDL_Quit(); }
};

class Desktop final : public Platform {
 public:
  ~Desktop() override { ShaderHost::local() = {}; }

  static Result<std::unique_ptr<Platform>> open(const RunOptions& options, const CommandLine& line) {
    auto desktop = std::make_unique<Desktop>();
    if (const Result<void> started = startSdl(); !started) return started.error();
    Result<Window> window = Window::open(options, line);
    if (!window) return Error{window.error().message + "; --headless runs without one"};
    desktop->window_ = std::move(*window);
    return {std::move(desktop)};
  }

  Result<void> prepare(RunPlan& plan, CommandLine& line) override {
    if (!link_) return {};
    Result<void> prepared = link_->prepare(plan, line);
    if (link_->place()) window_.takePlace(*link_->place());
    return prepared;
  }

  std::shared_ptr<Device> device() const override { return window_.gpu(); }

  std::function<Result<std::shared_ptr<Device>>()> deviceOpener() override {
    return [this]() -> Result<std::shared_ptr<Device>> {
      if (const Result<void> entered = window_.enterGpu(); !entered) return entered.error();
      return device();
    };
  }

  Result<void> play(std::unique_ptr<InteractiveLoop> loop) override {
    Workbench bench(*loop, tweakFileOf(loop->run().line().gameName), link_.get());
    bench.resize(window_.size());
    if (Result<void> resumed = link_ ? link_->resume(*loop) : Result<void>(); !resumed) return resumed;
    window_.follow(loop->takeWishes());
    link_ && link_->place() ? window_.showInPlace() : window_.show();

    Result<void> shown;
    std::optional<Speaker> speaker;
    while (shown && takeEvents(*loop, bench)) {
      const std::optional<Screen> screen = bench.frame(os::monotonicSeconds());
      if (!speaker && loop->mixer()) speaker.emplace(*loop->mixer());
      if (speaker) speaker->keepPlaying(os::monotonicSeconds());
      if (screen) shown = window_.present(*screen, bench.sheets());
      if (shown && window_.gpu() && window_.gpu()->failed()) shown = fallBackToCpu(*loop);
      const WindowWishes wishes = loop->takeWishes();
      window_.follow(wishes);
      for (int pad = 0; pad < maxGamepads; ++pad) {
        if (const auto& rumble = wishes.rumbles[pad]) translator_.rumble(pad, rumble->strength, rumble->seconds);
      }
      if (!wishes.typing) loop->setComposition({});
      if (shown && link_) shown = link_->exchange(*loop, window_.place(), os::monotonicSeconds());
      if (const double width = bench.panelWidth(); std::exchange(panelWidth_, width) != width) {
        window_.makeRoom(width);
        bench.resize(window_.size());
      }
      wait(*loop, screen.has_value(), wishes.vsync);
    }
    const Result<void> finished = loop->finish();
    return shown ? finished : shown;
  }

 private:
  static Result<void> startSdl() {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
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

  Result<void> fallBackToCpu(InteractiveLoop& loop) {
    const Result<void> left = loop.useDevice(nullptr);
    return left ? window_.leaveGpu() : left;
  }

  /// False once the run is to end.
  bool takeEvents(InteractiveLoop& loop, Workbench& bench) {
    for (SDL_Event event; !loop.done() && SDL_PollEvent(&event);) {
      if (event.type == SDL_WINDOWEVENT) {
        bench.resize(window_.size());
        loop.setHidden(window_.hidden());
      }
      if (event.type == SDL_RENDER_DEVICE_RESET) window_.forgetTexture();
      if (event.type == SDL_TEXTINPUT) loop.setComposition({});
      if (event.type == SDL_TEXTEDITING) loop.setComposition(event.edit.text);
      if (event.type == SDL_TEXTEDITING_EXT) loop.setComposition(SdlPointer<char>(event.editExt.text).get());
      for (InputEvent& input : translator_.translate(event, window_.size().points, window_.unitsPerPoint())) {
        bench.handle(std::move(input));
      }
      if (event.type == SDL_QUIT && !loop.done()) window_.show();  // The game has a question for the player.
    }
    if (os::interrupted() && !loop.done()) loop.handle({.type = InputEvent::Type::CloseRequest});
    return !loop.done() && !os::interrupted();
  }

  void wait(const InteractiveLoop& loop, bool presented, bool vsync) {
    const double now = os::monotonicSeconds();
    const bool capPaces = !vsync && loop.run().plan().options().frameCap;
    if (!presented && !window_.hidden()) {
      os::sleepFor(loop.capWait(now));
    } else if (!capPaces || window_.hidden()) {
      os::sleepFor(pacer_.wait(now, window_.refreshRate()));
    }
    if (!loop.idle() || (!presented && !window_.hidden())) return;
    // Orders come in a file, which wakes nobody.
    const int spell = link_ ? ordersWaitMilliseconds : idleWaitMilliseconds;
    for (int waited = 0; waited < idleWaitMilliseconds; waited += spell) {
      if (SDL_WaitEventTimeout(nullptr, spell) || (link_ && link_->hasNewOrders())) return;
    }
  }

  SdlLifetime sdl_;
  Window window_;
  EventTranslator translator_;
  FramePacer pacer_;
  std::unique_ptr<dev::Link> link_ = dev::Link::open();
  double panelWidth_ = -1;
};

}  // namespace
}  // namespace gesso::desktop

int gesso::detail::runOnPlatform(int argc, char** argv, const RunOptions& options, GameFactory makeGame) {
  return runProgram(argc, argv, options, makeGame, desktop::Desktop::open, [] { return desktop::openHeadlessGpu(); });
}
