// A game in a web page. The loop is the browser's: page/ sends a message for each frame and each event.

#include <emscripten/emscripten.h>
#include <gesso/base/warning.hpp>
#include <gesso/runner/run.hpp>

#include <map>

#include "platform/web/events.hpp"
#include "platform/web/webgl.hpp"
#include "runner/live.hpp"
#include "runner/program.hpp"

namespace gesso::web {
namespace {

/// The run that the page shows. It outlives `main`.
class Playing {
 public:
  Playing(std::unique_ptr<Live> live, std::shared_ptr<gpu::Gpu> gpu) : live_(std::move(live)), gpu_(std::move(gpu)) {}

  void announce() const {
    const Run& run = live_->run();
    for (const auto& [side, actions] :
         {std::pair{"left", options().touchControls.left}, {"right", options().touchControls.right}}) {
      for (const std::string& action : actions) call("addTouchButton", side, action);
    }
    call("play", options().title, run.line().record, options().pauseKey != Key::None, !options().pauseWhenHidden);
  }

  void receive(std::string_view message, Values values) {
    if (message == "recording") return offerRecording();
    if (message == "mix") return mix(values.integer());
    if (finished_) return;
    if (message == "frame") return frame(values.number());
    if (message == "resize")
      return live_->resize({{values.number(), values.number()}, {values.number(), values.number()}});
    if (message == "hidden") return live_->setHidden(values.flag());
    if (message == "fullScreen") return live_->noteFullScreen(values.flag());
    if (message == "soundStarts") return catchUpSound();
    if (message == "webGlRestored") return restoreGpu();
    if (message == "pause") return tap(options().pauseKey);
    if (message == "action") {
      const std::string action = values.text();
      return setAction(action, values.flag());
    }
    if (std::optional<InputEvent> event = readEvent(message, values)) live_->handle(std::move(*event));
  }

 private:
  const RunOptions& options() const { return live_->run().plan().options(); }

  void frame(double timestamp) {
    if (const std::optional<Screen> screen = live_->frame(timestamp)) present(*screen);
    call("follow", live_->wantsFullScreen(), live_->wantsText(), live_->mixer() != nullptr);
    if (!live_->done()) return;
    finished_ = true;
    if (live_->mixer()) live_->mixer()->silence();
    call("end", live_->finish().error().message);
  }

  void present(const Screen& screen) {
    if (gpu_ && gpu_->failed()) useGpu(nullptr);
    if (gpu_) {
      const int height = call("showWebGl").integer();
      return gpu_->present(*screen.picture, screen.overlay, screen.area, height, screen.time);
    }
    const PixelView view = CanvasAccess::pixels(*screen.picture);
    call("showPixels", rawBytes(std::span(view.pixels, view.stride * view.height)), view.width, view.height,
         screen.area.x, screen.area.y, screen.area.width, screen.area.height);
  }

  void useGpu(std::shared_ptr<gpu::Gpu> gpu) {
    if (live_->useDevice(gpu)) gpu_ = std::move(gpu);
  }

  void restoreGpu() {
    useGpu(nullptr);  // No frame may have come since it was lost.
    if (const Result<std::shared_ptr<gpu::Gpu>> opened = openWebGl(false)) useGpu(*opened);
  }

  void mix(int frames) {
    samples_.resize(2 * frames);
    live_->mixer()->mix(samples_);
    call("playSamples", rawBytes(std::span(samples_)));
  }

  /// Drops what the mixer was given while it could not be heard. At the next step it takes up what is still playing.
  void catchUpSound() {
    live_->mixer()->silence();
    samples_.resize(2 * Mixer::rate / 10);
    live_->mixer()->mix(samples_);
  }

  void tap(Key key) {
    live_->handle(InputEvent::down(key));
    live_->handle(InputEvent::up(key));
  }

  /// The game sees only a key, so the recording plays anywhere.
  void setAction(const std::string& action, bool down) {
    Key& key = heldForAction_[action];
    if (down) {
      const std::span<const Key> keys = live_->run().session().input().keysOf(action);
      key = keys.empty() ? keyNamed(action).value_or(Key::None) : keys.front();
    }
    if (key == Key::None)
      return warnOnce("RunOptions::touchControls: there is no action or key named \"" + action + '"');
    live_->handle(down ? InputEvent::down(key) : InputEvent::up(key));
  }

  void offerRecording() {
    const Result<std::vector<std::uint8_t>> bytes = live_->run().recordingSoFar();
    if (bytes) call("download", live_->run().line().record, std::span(*bytes));
  }

  std::unique_ptr<Live> live_;
  std::shared_ptr<gpu::Gpu> gpu_;  ///< Null while the CPU draws.
  bool finished_ = false;
  std::vector<float> samples_;
  std::map<std::string, Key> heldForAction_;
};

std::optional<Playing> playing;

class Page final : public Platform {
 public:
  static Result<std::unique_ptr<Platform>> open(const RunOptions& /*options*/, const CommandLine& line) {
    auto page = std::make_unique<Page>();
    if (line.renderer != RendererChoice::Cpu) {
      const Result<std::shared_ptr<gpu::Gpu>> opened = openWebGl(line.renderer == RendererChoice::Auto);
      if (!opened && line.renderer == RendererChoice::Gpu) return opened.error();
      if (opened) page->gpu_ = *opened;
    }
    return {std::move(page)};
  }

  std::shared_ptr<Device> device() const override { return gpu_; }

  Result<void> play(std::unique_ptr<Live> live) override {
    playing.emplace(std::move(live), gpu_).announce();
    return {};
  }

 private:
  std::shared_ptr<gpu::Gpu> gpu_;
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
