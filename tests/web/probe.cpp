// Prints all that reaches it, for the browser tests to wait for. With --font, it draws a page of text.

#include <gesso/gesso.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

using namespace gesso;

namespace {

void say(const std::string& line) { std::puts(line.c_str()); }

std::string text(Vec2 at) { return std::to_string(std::lround(at.x)) + ',' + std::to_string(std::lround(at.y)); }

Result<std::string> readWithStdio(std::string_view path) {
  std::FILE* const file = std::fopen(std::string(path).c_str(), "rb");
  if (!file) return Error{std::string(path) + ": cannot be opened"};
  std::string contents(100, '\0');
  contents.resize(std::fread(contents.data(), 1, contents.size(), file));
  std::fclose(file);
  return contents;
}

std::string describeSound(std::string_view path) {
  const Result<Sound> sound = loadSound(path);
  const Result<Sound> music = loadMusic(path);
  if (!sound || !music) return sound.error().message;
  return "lasts " + std::to_string(sound->duration()) + " and " + std::to_string(music->duration());
}

void drawTextPage(Canvas& canvas, const std::string& ownFont) {
  const auto line = [&](const std::string& font, const char* words, double y) {
    canvas.setFont(font);
    canvas.fillText(words, 10, y);
  };
  line("20px 'Liberation Sans'", "AVATAR Wavy office, 0123 déjà vu", 24);
  line("italic bold 16px 'Liberation Serif'", "Bold italic Ελληνικά Кириллица", 46);
  line("20px 'WenQuanYi Micro Hei'", "你好，世界。こんにちは", 72);
  line("20px 'DejaVu Sans'", "abc مرحبا بالعالم 123 שלום def 🎮 end of a long line", 98);
  line("20px 'Liberation Sans'", "🙂 👨‍👩‍👧 🇯🇵", 126);
  line(ownFont, "The game's own font", 152);
  canvas.setFont("bold 90px 'Liberation Sans'");
  canvas.setLineWidth(6);
  canvas.strokeText("HEX&", 10, 240);
  canvas.setFont("15px 'Liberation Sans', 'WenQuanYi Micro Hei'");
  canvas.fillParagraph("A well-known paragraph (that wraps), twice.\n中文没有空格，也要换行。标点不在行首。",
                       {330, 110, 140, 150});
}

/// Each cluster has a colour of its own, so the picture shows where they were parted.
void drawShapesPage(Canvas& canvas) {
  const auto show = [&](const TextShapes& shapes) {
    std::string parts = "shapes";
    double hue = 0;
    for (const TextShape& cluster : shapes.clusters) {
      canvas.setFillStyle(Color::hsl(hue += 137, 0.9, 0.4));
      canvas.fillText(cluster);
      parts += ' ' + cluster.text + '/' + std::to_string(cluster.word);
    }
    say(parts);
  };
  canvas.setFont("30px 'DejaVu Serif', 'WenQuanYi Micro Hei'");
  show(canvas.textShapes("AVATAR fin déjà 你好，世 🙂", {10, 36}));
  canvas.setFont("30px 'DejaVu Sans'");
  show(canvas.textShapes("To سلام بالعالم 12 שלום 🎮", {10, 84}));
  show(canvas.textShapesAlong("On a curve", PathMeasure(Path2D("M20 230Q120 90 240 230")), 30));
  canvas.setFont("20px 'Liberation Sans'");
  canvas.setLetterSpacing("2px");
  show(canvas.paragraphShapes("Words that wrap in a box", {300, 130, 150, 120}));
  const Path2D ring("M0 50A50 50 0 1 1 0 51ZM30 50a20 20 0 1 0 0 -1zM120 0q30 40 60 0");
  say("morph " + std::to_string(hashState(lerp(ring, Path2D("M50 0L79 90L2 35C40 9 60 9 98 35L21 90Z"), 0.3))));
}

struct Probe {
  Assets assets{};
  std::string ownFont{};
  Vec2 size{};
  Vec2 stick{};
  int count = 0;
  bool saveFailed = false;
  bool shapes = false;
  GESSO_FIELDS(assets, size, stick, count, saveFailed, shapes)
  GESSO_SKIP(ownFont)

  void start(Step& step) {
    count = *step.load<int>("count");
    say("count " + std::to_string(count));
    shapes = step.flagOn("shapes");
    if (step.flagOn("load")) {
      assets.load({{"picture", "assets/a <b> & #1?.png"},
                   {"notes", "assets/notes.txt", readWithStdio},
                   {"gone", "assets/<i>gone.png"}});
    }
    if (!step.flagText("sound").empty()) say(describeSound(step.flagText("sound")));
    if (step.flagText("font").empty()) return;
    const Result<Font> font = loadFont(step.flagText("font"), {.index = static_cast<int>(step.flagNumber("index"))});
    say(font ? "font " + font->family() : font.error().message);
    if (font) ownFont = font->css(20);
  }

  void update(Step& step) {
    const Input& input = step.input();
    sayInput(input);
    if (std::exchange(size, step.size()) != size) say("size " + text(size));
    if (std::exchange(stick, input.pad().leftStick()) != stick) say("stick " + text(stick * 100));
    if (std::exchange(saveFailed, step.saveFailed()) != saveFailed) say(saveFailed ? "save failed" : "save worked");
    if (step.flagOn("window")) useWindow(step.window(), input);
    if (step.flagOn("type")) step.captureText();
    if (step.flagOn("hum") && step.index() == 0) {
      const Sound hum = synthesize({.wave = Waveform::Sine, .frequency = 750, .duration = 1, .sustain = 1});
      step.audio().play(hum, {.loop = true});
    }
    if (step.saveChanged("count")) say("count is now " + std::to_string(count = *step.load<int>("count")));
    if (input.pressed(Key::Digit4)) step.keepRecording("bug");
    if (input.pressed(Key::Digit1)) step.save("count", ++count);
    if (input.pressed(Key::Digit2)) say("step " + std::to_string(step.index()));
    if (input.pressed(Key::PadY)) step.rumble(0.5, 0.25);
    GESSO_ASSERT(!input.pressed(Key::Digit3), "the probe was asked to fail");

    const bool wasReady = assets.ready();
    assets.update(step);
    if (wasReady || !assets.ready()) return;
    say("picture " + std::to_string(assets.image("picture").width()) + ", notes " + *assets.find<std::string>("notes"));
  }

  static void useWindow(WindowControl& window, const Input& input) {
    if (window.justLostFocus()) say("lost the focus");
    if (window.closeRequested()) say("closing");
    if (input.pointerMotion().x > 0) say("moved right");
    if (input.pressed(Key::KeyT)) window.setTitle("<i>New</i>");
    if (input.pressed(Key::KeyH)) window.setCursor(CursorShape::None);
    if (input.pressed(Key::KeyI)) window.setCursor(Canvas(8, 8).toImage(), {2, 2});
    if (input.pressed(Key::KeyC)) window.copyText("two\nlines");
    if (input.pressed(Key::KeyL)) window.setCursorCaptured(true);
  }

  static void sayInput(const Input& input) {
    if (!input.pointerMoves().empty()) say("pointer " + text(input.pointer()));
    if (input.pad().justConnected()) say("pad connected");
    for (int number = 1; number <= static_cast<int>(Key::PadGuide); ++number) {
      const auto key = static_cast<Key>(number);
      if (input.pressed(key)) say("down " + std::string(keyName(key)));
      if (input.released(key)) say("up " + std::string(keyName(key)));
    }
    if (input.pad().justDisconnected()) say("pad disconnected");
    if (input.wheel() != Vec2{}) say("wheel " + text(input.wheel()));
    if (!input.text().empty()) say("text " + std::string(input.text()));
    for (const Touch& touch : input.touches()) {
      if (touch.started) say("touch " + std::to_string(touch.id) + " starts " + text(touch.position));
      if (touch.ended) say("touch " + std::to_string(touch.id) + " ends " + text(touch.position));
    }
  }

  void draw(Canvas& canvas) const {
    if (shapes) return drawShapesPage(canvas);
    if (!ownFont.empty()) return drawTextPage(canvas, ownFont);
    canvas.setFillStyle("red");
    canvas.fillRect(10, 10, 20.5, 20);
  }
};

}  // namespace

int main(int argc, char** argv) {
  const auto given = [&](std::string_view flag) { return std::count(argv, argv + argc, flag) > 0; };
  const auto toggle = [](const char* name) { return GameFlag{name, "", "false"}; };
  return run<Probe>(argc, argv,
                    {.title = "Probe <b>&",
                     .size = {480, 270},
                     .scaling = given("--resize") ? Scaling::Resize : Scaling::Letterbox,
                     .actions = {{"jump", {Key::Space}}},
                     .flags = {toggle("load"),
                               toggle("shapes"),
                               toggle("type"),
                               toggle("hum"),
                               toggle("resize"),
                               toggle("window"),
                               {"font"},
                               {"sound"},
                               {"index", "", "0"}},
                     .touchControls = {.left = {"left", "right", "up", "down"}, .right = {"jump"}}});
}
