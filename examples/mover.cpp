// A square that crosses at 200 pixels a second on any display, because it moves by time and not by frames.

#include <gesso/gesso.hpp>

#include <cmath>

using namespace gesso;

struct Mover {
  Body square{{.position = {25, 125}, .velocity = {200, 0}, .size = {50, 50}, .edges = EdgePolicy::Wrap}};
  bool blended = true;

  void update(Step& step) {
    if (step.input().pressed("blend")) blended = !blended;
    square.update(step);
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    fillBox(canvas, {0, 90, 800, 70}, Color("#1c2040"));
    for (int x = 0; x < 800; x += 20) {
      const bool wholeSecond = x % 200 == 0;
      fillBox(canvas, {x + 0.0, 160, 1, wholeSecond ? 28.0 : 8.0}, Color("#59608f"));
      if (wholeSecond) drawLabel(canvas, std::to_string(x / 200) + " s", {x + 8.0, 188}, {.color = "#9aa3d0"});
    }

    // `at` lies between the last two steps, which keeps motion smooth on displays that are not 60 Hz.
    const Vec2 center = blended ? square.at(frame) : square.position;
    CanvasGradient wake = Canvas::createLinearGradient(center.x - 200, 0, center.x, 0);
    wake.addColorStop(0, "#4d7cff00");
    wake.addColorStop(1, "#4d7cff60");
    fillBox(canvas, {center.x - 200, 100, 200, 50}, wake);
    fillBox(canvas, Rect::fromCenter(center, square.size), Color("#4d7cff"));

    drawLabel(canvas, std::to_string(std::lround(frame.fps)) + " FPS", {24, 52}, {.size = 28, .bold = true});
    drawLabel(canvas, blended ? "drawn between steps" : "drawn at the latest step", {776, 50},
              {.size = 16, .color = "#9aa3d0", .align = TextAlign::Right});
    drawHints(canvas, {{"blend", "blend between steps"}, {"Esc", "pause"}, {"F3", "debug overlay"}});
  }
};

int main(int argc, char** argv) {
  return run<Mover>(
      argc, argv,
      {.title = "Mover", .size = {800, 280}, .background = "#12142b", .actions = {{"blend", {Key::Space, Key::PadA}}}});
}
