// Squares that go back and forth for ever. Their periods divide 40 seconds and tweens do not drift, so the whole row
// lines up again every 40 seconds, however long it runs.

#include <gesso/gesso.hpp>

using namespace gesso;

struct Shuttle {
  std::vector<Tween<double>> squares;

  Shuttle() {
    for (const int trips : {8, 9, 10, 12, 14, 15, 16, 18}) {
      squares.push_back({{.from = 70,
                          .to = 730,
                          .duration = 20.0 / trips,
                          .easing = Ease::InOutSine,
                          .repeat = forever,
                          .yoyo = true}});
    }
  }

  void update(Step& step) {
    const bool skip = step.input().pressed("skip");
    for (Tween<double>& square : squares) {
      if (step.input().pressed("align")) square.restart();
      square.update(skip ? 365 * 24 * 3600 : step.dt());
    }
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    double y = 60;
    for (const Tween<double>& square : squares) {
      const Color color = Color::hsl(200 + 0.4 * y, 0.85, 0.65);
      strokeLine(canvas, {70, y}, {730, y}, color.withAlpha(0.16), 4);
      const Vec2 center{square.at(frame), y};
      drawGlow(canvas, center, 70, color.withAlpha(0.35));
      fillBox(canvas, Rect::fromCenter(center, {32, 32}), color, 6);
      y += 46;
    }
    drawHints(canvas, {{"skip", "skip a year: nothing drifts"}, {"align", "line up"}});
  }
};

int main(int argc, char** argv) {
  return run<Shuttle>(argc, argv,
                      {.title = "Shuttle",
                       .size = {800, 470},
                       .background = "#12142b",
                       .actions = {{"skip", {Key::Space, Key::PadA}}, {"align", {Key::KeyR, Key::PadB}}}});
}
