// Games for tests to run as real programs. The first argument chooses one.

#include <gesso/app/run.hpp>
#include <gesso/engine/assets/assets.hpp>

#include "app/sdl/sdl.hpp"
#include "support/walker.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>

namespace gesso::test {
namespace {

void say(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

/// Prints its state whenever that changes, so that a test can wait for it.
struct Talker : Walker {
  std::string said;
  GESSO_FIELDS(GESSO_BASE(Walker))
  GESSO_SKIP(said)

  void update(Step& step) {
    Walker::update(step);
    Walker plain = *this;
    plain.luck = 0;
    if (const std::string now = dumpState(plain); now != said) say(said = now);
  }
};

/// Plugs a virtual pad into SDL, pushes it, unplugs it and plugs it in again.
struct PadDriver : Walker {
  SDL_Joystick* pad = nullptr;
  int stage = 0;
  GESSO_FIELDS(GESSO_BASE(Walker), stage)
  GESSO_SKIP(pad)

  void plugIn() {
    pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0));
  }

  void update(Step& step) {
    Walker::update(step);
    const Input& input = step.input();
    if (stage == 0) {
      plugIn();
    } else if (stage == 1 && input.pad(0).connected()) {
      SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
      SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    } else if (stage == 2 && position.x >= 40 && input.down("jump")) {
      say("moved right at " + std::to_string(std::lround((position.x - previous.x) / step.dt())));
      SDL_JoystickClose(pad);
      SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    } else if (stage == 3 && !input.pad(0).connected()) {
      say(input.down("jump") || input.movement() != Vec2{} ? "stuck" : "released");
      plugIn();
    } else if (stage == 4 && input.pad(0).connected()) {
      say("back as player 0");
      step.quit();
    } else {
      return;
    }
    ++stage;
  }
};

/// Plugs in a virtual pad that says how it is shaken, and shakes it for a moment.
struct Rumbler {
  void update(Step& step) const {
    static bool stopped = false;
    if (step.index() == 0) {
      SDL_VirtualJoystickDesc pad{};
      pad.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
      pad.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
      pad.naxes = SDL_CONTROLLER_AXIS_MAX;
      pad.nbuttons = 15;
      pad.Rumble = [](void* /*data*/, Uint16 low, Uint16 high) {
        say("motors at " + std::to_string(low) + " and " + std::to_string(high));
        stopped = low == 0;
        return 0;
      };
      SDL_JoystickAttachVirtualEx(&pad);
    }
    if (step.input().pad().justConnected()) step.rumble(0.2, 0.1);
    if (!stopped) return;
    say("it stopped by itself");
    step.quit();
  }
  void draw(Canvas& /*canvas*/) const {}
};

/// From step 40 on, it does the one wrong thing that `--fault` names.
struct Faulty {
  struct Inner {
    mutable double value = 0;
    GESSO_FIELDS(value)
  } inner;
  int steps = 0;
  GESSO_FIELDS(steps, inner)

  double* alias = &inner.value;
  std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
  bool drawingChanges = false;
  double forgotten = 0;
  GESSO_SKIP(alias, started, drawingChanges, forgotten)

  void update(Step& step) {
    using namespace std::chrono;
    static int calls = 0;
    static const unsigned processNumber = std::random_device()();
    if (++steps < 40) return;
    const std::string_view fault = step.flagText("fault");
    const auto elapsed = duration_cast<milliseconds>(steady_clock::now() - started);
    if (fault == "clock") inner.value = static_cast<double>(elapsed.count());
    if (fault == "seconds") inner.value = static_cast<double>(std::time(nullptr));
    if (fault == "rand") inner.value = std::rand();
    if (fault == "static") inner.value = ++calls;
    if (fault == "process") inner.value = processNumber;
    if (fault == "crash" && step.input().pressed(Key::Space)) std::_Exit(99);
    if (fault == "pointer") *alias += 1;
    if (fault == "forgotten") forgotten = ++calls;
    drawingChanges = fault == "draw";
  }

  void draw(Canvas& canvas) const {
    inner.value += drawingChanges;
    canvas.fillRect(forgotten, 0, 1, 1);
  }
};

/// Has a private member and no field list, so its state is what it draws.
class Unlisted {
 public:
  void update(Step& step) { x_ += step.flagText("fault") == "rand" ? std::rand() : step.flagNumber("speed"); }
  void draw(Canvas& canvas, const Frame& frame) const { canvas.fillRect(x_ - 1 + frame.alpha, 0, 4, 4); }

 private:
  double x_ = 0;
};

/// A clip of a second and a half with odd sides: a rainbow, and a bar that grows.
struct Film {
  double duration() const { return 1.5; }

  void draw(Canvas& canvas, const Frame& frame) const {
    for (int x = 0; x < 101; ++x) {
      canvas.setFillStyle(Color::hsl(x, 0.6, 0.5));
      canvas.fillRect(x, 0, 1, 51);
    }
    canvas.setFillStyle("white");
    canvas.fillRect(0, 45, frame.time * 60, 6);
  }
};

/// Two seconds on a clear background. From the left: an opaque red square, a half-clear green one, and a clear one. The
/// fourth flashes by the clock and the fifth by the game's state, both from `--at` seconds on, when there is a click.
/// With `--cover`, the flash fills the picture.
struct Clapper {
  double at = 0;
  bool covers = false;
  int stepsLit = 0;

  double duration() const { return 2; }
  void start(Step& step) {
    at = step.flagNumber("at");
    covers = step.flagText("cover") == "true";
  }
  void update(Step& step) {
    if (step.time() >= at && ++stepsLit == 1) step.audio().play(Walker::beep());
  }
  void draw(Canvas& canvas, const Frame& frame) const {
    canvas.setFillStyle("red");
    canvas.fillRect(0, 0, 16, 16);
    canvas.setFillStyle(Color{0, 200, 0, 160});
    canvas.fillRect(16, 0, 16, 16);
    canvas.setFillStyle("white");
    if (frame.time >= at && frame.time < at + 0.1) canvas.fillRect(48, 0, 16, 16);
    if (stepsLit > 0 && stepsLit <= 6) canvas.fillRect(covers ? 0 : 64, 0, 80, 16);
  }
};

/// A red bar, 4 pixels wide, that moves 4 in a sixtieth of a second, above colours that stay still.
/// With `--state`, it is drawn where the last step left it.
struct Slider {
  double x = 0;
  bool byState = false;

  void update(Step& step) {
    x += 240 * step.dt();
    byState = step.flagText("state") == "true";
  }
  void draw(Canvas& canvas, const Frame& frame) const {
    canvas.setFillStyle("red");
    canvas.fillRect(std::round(byState ? x : 240 * frame.time), 0, 4, 4);
    for (int column = 0; column < 100; ++column) {
      canvas.setFillStyle(Color::hsl(7 * column, 0.6, 0.5));
      canvas.fillRect(column, 4, 1, 4);
    }
  }
};

/// Lasts as long as the sound that `--voice` names, once that has loaded.
struct Narrated {
  Assets assets;
  Handle<AssetBatch> batch;
  double seconds = 0;

  double duration() const { return seconds; }
  void start(Step& step) {
    seconds = step.flagNumber("placeholder");
    batch = assets.load({{"voice", std::string(step.flagText("voice")), loadSound}});
  }
  void update(Step& step) {
    assets.update(step);
    if (const Sound* voice = assets.find<Sound>("voice")) seconds = voice->duration();
    if (step.flagOn("mime") && !assets.failures().empty()) seconds = 1;
    if (step.flagOn("unload")) assets.unload(batch);
  }
  void draw(Canvas& /*canvas*/) const {}
};

/// Leaves its drawing state in a mess, on a canvas that is never cleared.
struct Untidy {
  void draw(Canvas& canvas, const Frame& frame) const {
    canvas.restore();
    canvas.fillRect(frame.time * 60, 0, 1, 10);
    canvas.translate(3, 20);
    canvas.save();
    canvas.setFillStyle("#00f8");
    canvas.rect(frame.time * 60, 0, 5, 10);
    canvas.fill();
  }
};

/// Red above white, which its post shader turns to blue above white. Space breaks the GL context.
struct Shaded {
  static constexpr const char* shader = "vec4 effect(vec2 uv) { return texture(picture, uv).bgra; }";

  void update(Step& step) {
    if (step.input().pressed(Key::Space)) reinterpret_cast<void (*)(unsigned)>(SDL_GL_GetProcAddress("glEnable"))(1);
  }
  void draw(Canvas& canvas) const {
    canvas.setFillStyle("red");
    canvas.fillRect(0, 0, 320, 20);
  }
};

/// Has a key for each thing that it can ask of its window, and tells what it learns. It refuses the first close
/// request.
struct Windowed {
  bool typing = false;
  bool refused = false;

  void start(Step& step) {
    step.window().setTitle("Jörg の窓");
    step.window().setSize({400, 300});
  }
  void update(Step& step) {
    WindowControl& window = step.window();
    const Input& input = step.input();
    if (input.pressed(Key::Digit1)) window.setSize({640, 200});
    if (input.pressed(Key::Digit2)) window.setCursorCaptured(true);
    if (input.pressed(Key::Digit3)) window.copyText("two\nlines");
    typing = typing || input.pressed(Key::Digit3);
    if (typing) step.captureText();
    if (!input.text().empty()) say("typed " + std::string(input.text()));
    if (input.pointerMotion().x != 0) say(input.pointerMotion().x > 0 ? "moved right" : "moved left");
    if (input.pointer().x > step.size().x) say("beyond the right edge");
    if (window.justLostFocus()) say("lost the focus");
    if (step.index() % 10 == 0) say("width " + std::to_string(std::lround(window.size().x)));
    if (window.closeRequested() && !std::exchange(refused, true)) {
      window.keepOpen();
      say("refused");
    }
  }
  void draw(Canvas& /*canvas*/) const {}
};

/// Saves on every step, a value whose parts must agree.
struct Hoarder {
  void update(Step& step) {
    step.save("hoard", std::vector<std::int64_t>(5000, step.index()));
    if (step.index() == 1) say("saving");
  }
  void draw(Canvas& /*canvas*/) const {}
};

}  // namespace
}  // namespace gesso::test

int main(int argc, char** argv) {
  using namespace gesso;
  using namespace gesso::test;
  const std::string_view name = argc > 1 ? argv[1] : "";
  RunOptions options = Walker::options();
  if (name == "resizing") options.scaling = Scaling::Resize;
  if (name == "pixels") options.scaling = Scaling::Integer;
  if (name == "retitled") options.title = "Walker II";
  options.variableStep = name == "variable";
  const RunOptions flagged{.size = {32, 32}, .flags = {{"fault", "What to do wrong"}, {"speed", "Per step", "1"}}};

  --argc, ++argv;
  if (name == "talker" || name == "resizing") return run<Talker>(argc, argv, options);
  if (name == "pad") return run<PadDriver>(argc, argv, options);
  if (name == "rumble") return run<Rumbler>(argc, argv, options);
  if (name == "faulty") return run<Faulty>(argc, argv, flagged);
  if (name == "unlisted") return run<Unlisted>(argc, argv, flagged);
  if (name == "film") return run<Film>(argc, argv, {.size = {101, 51}, .id = "film"});
  if (name == "clapper") {
    return run<Clapper>(argc, argv,
                        {.size = {80, 16},
                         .background = "transparent",
                         .flags = {{"at", "Seconds", "1"}, {"cover", "Flash all over", "false"}}});
  }
  if (name.starts_with("slider")) {
    return run<Slider>(argc, argv,
                       {.size = {100, 8},
                        .background = "black",
                        .persistent = name == "slider-trail",
                        .flags = {{"state", "Ignore the frame", "false"}},
                        .variableStep = name == "slider-variable",
                        .postShader = name == "slider-shaded" ? Shaded::shader : ""});
  }
  if (name == "narrated") {
    return run<Narrated>(argc, argv,
                         {.size = {8, 8},
                          .flags = {{"voice", "A file"},
                                    {"placeholder", "Seconds", "0"},
                                    {"mime", "Do without the voice", "false"},
                                    {"unload", "Give the voice back once it is here", "false"},
                                    {"motion-blur", "Its own", "false"}}});
  }
  if (name == "untidy") return run<Untidy>(argc, argv, {.size = {64, 40}, .persistent = true});
  if (name == "shaded") return run<Shaded>(argc, argv, {.size = {320, 180}, .postShader = Shaded::shader});
  if (name == "misshaded") return run<Shaded>(argc, argv, {.postShader = "\nvec4 effect(vec2 uv) { return vu; }"});
  if (name == "windowed") return run<Windowed>(argc, argv, {.size = {400, 300}});
  if (name == "hoarder") return run<Hoarder>(argc, argv, {.size = {8, 8}});
  return run<Walker>(argc, argv, options);
}
