// One tween carries a ball from 50 to 500, and its end starts another that brings in the word "Done".

#include <gesso/gesso.hpp>

#include <cmath>

using namespace gesso;

struct BallTween {
  Tween<double> x{{.from = 50, .to = 500, .duration = 2, .easing = Ease::OutBounce}};
  std::optional<Tween<double>> banner;

  void update(Step& step) {
    if (step.input().pressed(Key::Space) || step.input().pressed(Key::MouseLeft)) *this = {};
    x.update(step.dt());
    if (x.justFinished()) banner = Tween<double>({.to = 1, .duration = 0.5, .easing = Ease::OutBack});
    if (banner) banner->update(step.dt());
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    strokeLine(canvas, {50, 200}, {500, 200}, Color("#dfe4f2"), 4);
    fillBox(canvas, {530, 150, 10, 100}, Color("#2c3e50"), 3);

    // A tween is a value, so a copy can be sent to any moment: here, to leave a ring for each tenth of a second.
    Tween<double> past = x;
    for (int tenth = 0; tenth < 20 * x.progress(); ++tenth) {
      past.seek(tenth / 10.0);
      strokeCircle(canvas, {past.value(), 200}, 29, Color("#4d7cff38"), 2);
    }
    fillCircle(canvas, {x.at(frame), 200}, 30, Color("#4d7cff"));

    drawProgressBar(canvas, {50, 290, 490, 6}, x.progress(frame));
    drawLabel(canvas, "easeOutBounce, 2 s", {50, 280}, {.color = "#667"});
    drawLabel(canvas, "x = " + std::to_string(std::lround(x.value())), {540, 280},
              {.color = "#667", .align = TextAlign::Right, .family = "monospace"});
    drawHints(canvas, {{"Space", "play again"}});

    if (!banner) return;
    canvas.translate(300, 90);
    canvas.scale(banner->at(frame), banner->at(frame));
    drawLabel(canvas, "Done!", {0, 16}, {.size = 48, .color = "#2c3e50", .align = TextAlign::Center, .bold = true});
  }
};

int main(int argc, char** argv) { return run<BallTween>(argc, argv, {.title = "Tween", .size = {600, 380}}); }
