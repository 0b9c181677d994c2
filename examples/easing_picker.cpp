// Pick any of the named curves, or a CSS timing function, and watch it move, grow and turn things.

#include <gesso/gesso.hpp>

using namespace gesso;

/// Three to a row: In, Out and InOut of each family, and then the rest.
const std::vector<std::string_view>& curveNames() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all(easeNames().begin() + 1, easeNames().end());
    all.insert(all.end(), {"linear", "ease", "ease-in-out", "steps(6)", "linear(0,1.2,.8,1)", "steps(3, start)"});
    return all;
  }();
  return names;
}

Rect buttonOf(int index) {
  const int row = index / 3;
  return {24.0 + 124 * (index % 3), 24.0 + 43 * row, 118, 37};
}

struct EasingPicker {
  int chosen = 25;
  Playhead clock{{.duration = 2.4, .repeat = forever}};

  void update(Step& step) {
    const Input& input = step.input();
    const int count = static_cast<int>(curveNames().size());
    const int move = input.pressed("right") - input.pressed("left") + 3 * (input.pressed("down") - input.pressed("up"));
    int wanted = (chosen + move + count) % count;
    for (int index = 0; index < count; ++index) {
      if (input.pressed(Key::MouseLeft) && buttonOf(index).contains(input.pointer())) wanted = index;
    }
    if (wanted != chosen) clock.restart();
    chosen = wanted;
    clock.update(step.dt());
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    int index = 0;
    for (const std::string_view name : curveNames()) {
      const bool lit = index == chosen;
      const Rect button = buttonOf(index++);
      fillBox(canvas, button, Color(lit ? "#4d7cff" : "#1f2447"), 7);
      drawLabel(canvas, name, button.center() + Vec2{0, 4},
                {.size = 12, .color = lit ? "white" : "#aab2dd", .align = TextAlign::Center});
    }

    const Easing curve = *Easing::parse(curveNames()[chosen]);
    const double t = clamp(clock.progress(frame) * 1.5 - 0.15, 0, 1);  // It rests at each end for a moment.
    const double value = curve(t);
    const Rect plot{470, 104, 330, 200};
    drawEasingPlot(canvas, curve, plot,
                   {.curve = "#7ea0ff", .border = "#39406e", .diagonal = "#39406e", .lineWidth = 3});
    fillCircle(canvas, {plot.x + t * plot.width, plot.bottom() - value * plot.height}, 7, Color("#ff6b6b"));

    strokeLine(canvas, {530, 410}, {740, 410}, Color("#1f2447"), 6);
    fillCircle(canvas, {lerp(530, 740, value), 410}, 16, Color("#ff6b6b"));
    fillCircle(canvas, {530, 490}, lerp(12, 34, value), Color("#ffd166"));
    fillBox(canvas, Rect::fromCenter({635, 490}, {52, 52}), lerp(Color("#1f2447"), Color("#c084fc"), value), 10);
    drawHints(canvas, {{"Click", "choose a curve"}, {"Arrows", "go through them"}});
    canvas.translate(740, 490);
    canvas.rotate(value * pi);
    fillBox(canvas, Rect::fromCenter({}, {60, 22}), Color("#4ade80"), 6);
  }
};

int main(int argc, char** argv) {
  return run<EasingPicker>(argc, argv, {.title = "Easing picker", .size = {860, 600}, .background = "#12142b"});
}
