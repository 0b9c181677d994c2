// A game in a web page. The loop is the browser's: page/ sends a message for each frame and each event.

#include <emscripten/emscripten.h>
#include <gesso/app/run.hpp>
#include <gesso/engine/ui/menu.hpp>
#include <gesso/sim/core/warning.hpp>

#include <map>

#include "app/web/events.hpp"
#include "app/web/webgl.hpp"
#include "engine/host/interactive_loop.hpp"
#include "engine/host/program.hpp"
#include "engine/host/touch_layout.hpp"

namespace gesso::web {
namespace {

/// Null while the CPU draws.
std::shared_ptr<gpu::Gpu> pageGpu;

/// The run that the page shows. It outlives `main`.
class Playing {
 public:
  explicit Playing(std::unique_ptr<InteractiveLoop> loop)
      : loop_(std::move(loop)),
        layout_(options(), loop_->run().simulation().input(), loop_->run().plan().maxPlayers() > 0) {
    loop_->run().recorder().offerInsteadOfWriting(
        [](const std::string& name, std::span<const std::uint8_t> bytes) { call("download", name, bytes); });
  }

  void announce() const {
    const GameRun& run = loop_->run();
    call("play", options().title, recordingName(), options().pauseKey != Key::None, !options().pauseWhenHidden,
         run.plan().saveFolder ? run.plan().saveFolder->path() : "");
  }

  void receive(std::string_view message, Values values) {
    if (message == "recording") return offerRecording();
    if (message == "mix") return mix(values.integer());
    if (finished_) return;
    if (message == "frame") return frame(values.number());
    if (message == "resize")
      return loop_->resize({{values.number(), values.number()}, {values.number(), values.number()}});
    if (message == "hidden") return loop_->setHidden(values.flag());
    if (message == "fullScreen") return loop_->noteFullScreen(values.flag());
    if (message == "soundStarts") return loop_->mixer()->discard();
    if (message == "webGlRestored") return restoreGpu();
    if (message == "touched") return void(loop_->controls().device = InputDevice::Touch);
    if (message == "pause") return loop_->togglePause();
    if (message == "action") {
      const std::string action = values.text();
      return setAction(action, values.flag());
    }
    if (std::optional<InputEvent> event = readEvent(message, values)) loop_->handle(std::move(*event));
  }

 private:
  const RunOptions& options() const { return loop_->run().plan().options(); }

  const std::string& recordingName() const {
    const CommandLine& line = loop_->run().line();
    return line.ofMatch ? line.ofMatch->record : line.record;
  }

  void frame(double timestamp) {
    const ControlWatch watch(&layout_);
    if (const std::optional<Screen> screen = loop_->frame(timestamp)) present(*screen);
    showButtons(layout_.buttons());
    follow(loop_->takeWishes());
    if (!loop_->done()) return;
    finished_ = true;
    if (loop_->mixer()) loop_->mixer()->silence();
    const Result<void> finished = loop_->finish();
    call("end", finished.error().message, describeEnd());
  }

  void showButtons(TouchControls wanted) {
    TouchControls& buttons = loop_->controls().buttons;
    if (wanted == buttons) return;
    buttons = std::move(wanted);
    for (const auto& [side, actions] : {std::pair{"left", &buttons.left}, {"right", &buttons.right}}) {
      for (const std::string& action : *actions) {
        const std::optional<Key> key = keyNamed(action);
        for (const std::string& value : {std::string(side), action, key ? keyLabel(*key) : action}) push(value);
      }
    }
    call("setTouchButtons");
  }

  void follow(const WindowWishes& wishes) {
    if (std::exchange(icon_, wishes.icon) != wishes.icon) sendImage("setIcon", icon_, {});
    if (std::exchange(cursor_, wishes.cursorImage) != wishes.cursorImage)
      sendImage("setCursor", cursor_, wishes.hotspot);
    if (wishes.copiedText) call("copy", *wishes.copiedText);
    for (int pad = 0; pad < maxGamepads; ++pad) {
      if (const auto& rumble = wishes.rumbles[pad]) call("rumble", pad, rumble->strength, rumble->seconds);
    }
    const Rect typing = wishes.typing.value_or(Rect{});
    call("follow", wishes.fullScreen, loop_->mixer() != nullptr, wishes.title, static_cast<int>(wishes.cursor),
         wishes.cursorScale, wishes.cursorCaptured, wishes.typing.has_value(), typing.x, typing.y);
  }

  static void sendImage(std::string_view function, const Image& image, Vec2 hotspot) {
    const ImageData pixels = image.toImageData();
    call(function, pixels.data(), image.width(), hotspot.x, hotspot.y);
  }

  const char* describeEnd() const {
    const Recording* const recording = loop_->run().plan().recording();
    if (!recording) return "";
    if (loop_->run().hasDiverged())
      return "The recording has ended. The game played differently from when it was made.";
    if (recording->cutShort) return "The recording is cut short. This is as far as it goes.";
    return recording->hashes.empty() ? "The recording has ended." : "The recording has ended, with every hash equal.";
  }

  void present(const Screen& screen) {
    if (pageGpu && pageGpu->failed()) useGpu(nullptr);
    if (pageGpu) {
      const int height = call("showWebGl").integer();
      return pageGpu->present(*screen.picture, screen.overlay, screen.area, height);
    }
    const PixelView view = CanvasAccess::pixels(*screen.picture);
    call("showPixels", rawBytes(std::span(view.pixels, view.stride * view.height)), view.width, view.height,
         screen.area.x, screen.area.y, screen.area.width, screen.area.height);
  }

  void useGpu(std::shared_ptr<gpu::Gpu> gpu) {
    if (loop_->useDevice(gpu)) pageGpu = std::move(gpu);
  }

  void restoreGpu() {
    useGpu(nullptr);  // No frame may have come since it was lost.
    if (const Result<std::shared_ptr<gpu::Gpu>> opened = openWebGl(false)) useGpu(*opened);
  }

  void mix(int frames) {
    samples_.resize(2 * frames);
    loop_->mixer()->mix(samples_);
    call("playSamples", rawBytes(std::span(samples_)));
  }

  /// The game sees only a key, so the recording plays anywhere.
  void setAction(const std::string& action, bool down) {
    Key& key = heldForAction_[action];
    if (down) {
      const std::span<const Key> keys = loop_->simulation().inputOf(loop_->controls().player).keysOf(action);
      key = keys.empty() ? keyNamed(action).value_or(Key::None) : keys.front();
    }
    if (key == Key::None)
      return warnOnce("RunOptions::touchControls: there is no action or key named \"" + action + '"');
    InputEvent event = down ? InputEvent::down(key) : InputEvent::up(key);
    // Its keys may be on both halves of the keyboard, but a screen has one player.
    if (loop_->run().plan().maxPlayers() > 0 && !loop_->inMatch()) event.player = 0;
    loop_->handle(std::move(event));
    loop_->controls().device = InputDevice::Touch;
  }

  void offerRecording() {
    GameRun& run = loop_->recordedRun();
    const std::vector<std::uint8_t> bytes = run.recorder().soFar(run.simulation());
    call("download", recordingName(), std::span(bytes));
  }

  std::unique_ptr<InteractiveLoop> loop_;
  TouchLayout layout_;
  Image icon_;
  Image cursor_;
  bool finished_ = false;
  std::vector<float> samples_;
  std::map<std::string, Key> heldForAction_;
};

std::optional<Playing> playing;

class Page final : public Platform {
 public:
  static Result<std::unique_ptr<Platform>> open(const RunOptions& /*options*/, const CommandLine& line) {
    if (line.renderer != RendererChoice::Cpu) {
      const Result<std::shared_ptr<gpu::Gpu>> opened = openWebGl(line.renderer == RendererChoice::Auto);
      if (!opened && line.renderer == RendererChoice::Gpu) return opened.error();
      if (opened) pageGpu = *opened;
    }
    return {std::make_unique<Page>()};
  }

  std::shared_ptr<Device> device() const override { return pageGpu; }

  std::function<Result<std::shared_ptr<Device>>()> deviceOpener() override {
    return []() -> Result<std::shared_ptr<Device>> {
      const Result<std::shared_ptr<gpu::Gpu>> opened = openWebGl(false);
      if (!opened) return opened.error();
      return {pageGpu = *opened};
    };
  }

  Result<void> play(std::unique_ptr<InteractiveLoop> loop) override {
    playing.emplace(std::move(loop)).announce();
    return {};
  }
};

Result<std::shared_ptr<Device>> openHeadlessGpu() {
  const Result<std::shared_ptr<gpu::Gpu>> opened = openWebGl(false);
  if (!opened) return opened.error();
  return {*opened};
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void gessoReceive() {
  Values values;
  const std::string message = values.text();
  playing->receive(message, values);
}

}  // namespace gesso::web

int gesso::detail::runOnPlatform(int argc, char** argv, const RunOptions& options, GameFactory makeGame) {
  // The page records every run, but a clip that is being recorded would not loop.
  std::vector<const char*> arguments(argv, argv + argc);
  if (makeGame.isClip) std::erase_if(arguments, [](std::string_view each) { return each.starts_with("--record="); });
  return runProgram(static_cast<int>(arguments.size()), arguments.data(), options, makeGame, web::Page::open,
                    web::openHeadlessGpu);
}
