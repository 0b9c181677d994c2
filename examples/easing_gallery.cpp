// Six easing curves side by side, each with a dot that rides it.

#include <gesso/gesso.hpp>

using namespace gesso;

struct EasingGallery {
  Playhead clock{{.duration = 2.5, .repeat = forever}};

  void update(Step& step) {
    if (step.input().pressed("hold")) clock.running() ? clock.stop() : clock.resume();
    clock.update(step.dt());
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    const double t = clamp(clock.progress(frame) * 1.25, 0, 1);  // It rests at the end for a moment.
    int index = 0;
    for (const char* name :
         {"linear", "easeInQuad", "easeOutQuad", "easeInOutQuad", "easeOutElastic", "easeOutBounce"}) {
      const int column = index % 3;
      const int row = index++ / 3;
      const Rect box{50.0 + 200 * column, 50.0 + 180 * row, 150, 120};
      const Easing curve(name);
      drawEasingPlot(canvas, curve, box);
      drawLabel(canvas, name, {box.center().x, box.bottom() + 20},
                {.size = 12, .color = "#333", .align = TextAlign::Center});

      const Vec2 rider{box.x + t * box.width, box.bottom() - curve(t) * box.height};
      strokeLine(canvas, rider, {box.right() + 14, rider.y}, Color("#ff6b6b50"));
      fillCircle(canvas, rider, 4, Color("#4d7cff"));
      fillBox(canvas, Rect::fromCenter({box.right() + 14, rider.y}, {12, 12}), Color("#ff6b6b"), 3);
    }
    drawHints(canvas, {{"hold", "hold"}});
  }
};

int main(int argc, char** argv) {
  return run<EasingGallery>(
      argc, argv, {.title = "Easing gallery", .size = {660, 440}, .actions = {{"hold", {Key::Space, Key::PadA}}}});
}
