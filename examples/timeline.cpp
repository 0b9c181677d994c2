// A ten-second title sequence. The picture is a pure function of one number, so the clip can be scrubbed.

#include <gesso/gesso.hpp>

#include <array>

using namespace gesso;

constexpr Vec2 middle{480, 250};
constexpr const char* palette[] = {"#ff6b6b", "#ffd166", "#4ade80", "#4dc9ff", "#c084fc"};

/// The word "gesso", as one stroke for each letter.
const std::array<PathMeasure, 5>& letters() {
  const auto stroke = [](const char* svg) { return PathMeasure(Path2D(svg)); };
  static const std::array all{stroke("M-166 0a42 42 0 1 0 -84 0a42 42 0 1 0 84 0v48a42 42 0 0 1 -76 24"),
                              stroke("M-124 0h78a42 42 0 1 0 -11 28"),
                              stroke("M48 -30c-14 -19 -58 -15 -56 9c2 27 60 13 60 42c0 25 -46 28 -62 7"),
                              stroke("M146 -30c-14 -19 -58 -15 -56 9c2 27 60 13 60 42c0 25 -46 28 -62 7"),
                              stroke("M226 -42a42 42 0 1 0 0 84a42 42 0 1 0 0 -84")};
  return all;
}

const PathMeasure& flight() {
  static const PathMeasure path(
      Path2D("M-60 400C200 460 330 380 300 300S130 280 190 380S620 440 780 330S800 70 640 110S860 240 1040 60"));
  return path;
}

struct TitleSequence {
  Timeline timeline;
  Cue drop = timeline.then({.duration = 1, .easing = Ease::OutBounce});
  Cue split = timeline.then({.duration = 0.7, .easing = Ease::OutBack, .count = 5, .stagger = 0.05});
  Cue orbit = timeline.with({.duration = 1.6, .easing = Ease::InOutCubic});
  Cue gather = timeline.then({.duration = 0.5, .easing = Ease::InOutCubic, .delay = -0.4, .count = 5, .stagger = 0.05});
  double titleTime = timeline.label("title");
  Cue write = timeline.then({.duration = 1.1, .easing = Ease::InOutSine, .count = 5, .stagger = 0.15});
  Cue fly = timeline.from("title", {.duration = 4.6, .easing = "cubic-bezier(.3, .1, .6, .9)", .delay = 1});
  Cue words =
      timeline.from("title", {.duration = 0.7, .easing = Ease::OutCubic, .delay = 1.7, .count = 3, .stagger = 0.4});
  Cue hop = timeline.from(6.6, {.duration = 0.6, .count = 5, .stagger = 0.1});
  Cue erase = timeline.from(8.7, {.duration = 0.8, .easing = Ease::InCubic, .count = 5, .stagger = 0.125});
  Keyframes<Color> sky{
      {0, "#0b0c1d"}, {2.5, "#1a1440"}, {5, "#122a52", Ease::InOutSine}, {8.5, "#2a1445"}, {10, "#0b0c1d"}};

  double duration() const { return timeline.duration(); }

  void draw(Canvas& canvas, const Frame& frame) const {
    const double time = frame.time;
    fillBox(canvas, {0, 0, 960, 540}, sky(time));
    Random stars(5);  // The same stars in every frame.
    for (int i = 0; i < 120; ++i) {
      const Vec2 place = stars.inside({0, 0, 960, 540});
      const double twinkle = math::sin(tau * (time / 5 + stars.unit()));
      fillCircle(canvas, place, 1.1, Color("white").withAlpha(0.25 + 0.2 * twinkle));
    }
    drawPlane(canvas, time);

    canvas.save();
    canvas.translate(middle.x, middle.y);
    for (int i = 0; i < 5; ++i) drawLetter(canvas, time, i);
    int index = 0;
    for (const char* word : {"draw", "animate", "play"}) {
      const double shown = words(time, index) * (1 - erase(time, index));
      drawLabel(canvas, word, {-20 + 126.0 * index++ - 60, 118 - 18 * shown},
                {.size = 24, .color = Color("#ecf0f1").withAlpha(shown), .align = TextAlign::Center});
    }
    canvas.restore();
  }

  /// A dot drops, splits in five and whirls. Then each goes to its letter and writes it.
  void drawLetter(Canvas& canvas, double time, int index) const {
    const PathMeasure& letter = letters()[index];
    const Color color = lerp(Color("white"), Color(palette[index]), clamp(split(time, index), 0, 1));
    const double written = write(time, index) * letter.length();
    const Vec2 whirling = Vec2{0, drop.between(-320.0, 0.0, time)} +
                          fromPolar(tau * (index / 5.0 + 1.4 * orbit(time)), 120 * split(time, index));
    const Vec2 pen = gather.between(whirling, letter.at(written).position, time, index);

    canvas.save();
    canvas.translate(0, -26 * math::sin(pi * hop(time, index)));
    drawGlow(canvas, pen, 90, color.withAlpha(0.5 * (1 - write(time, index))));
    strokePath(canvas, letter.part(erase(time, index) * letter.length(), written), color, 20);
    fillCircle(canvas, pen, gather.between(17.0, 10.0, time, index) * (1 - erase(time, index)), color);
    canvas.restore();
  }

  void drawPlane(Canvas& canvas, double time) const {
    const double flown = fly(time) * (flight().length() + 500);
    canvas.save();
    canvas.setLineDash({2, 12});
    for (int piece = 0; piece < 10; ++piece) {
      const double from = std::max(0.0, flown - 50 * (piece + 1));
      canvas.setLineDashOffset(from);
      strokePath(canvas, flight().part(from, flown - 50 * piece), Color("white").withAlpha(0.6 - 0.06 * piece), 2.5);
    }
    canvas.transform(flight().at(flown).transform());
    canvas.setFillStyle("white");
    canvas.fill(Path2D("M24 0L-16 -15L-7 0Z"));
    canvas.setFillStyle("#aab2dd");
    canvas.fill(Path2D("M24 0L-16 15L-7 0Z"));
    canvas.restore();
  }
};

int main(int argc, char** argv) { return run<TitleSequence>(argc, argv, {.title = "Timeline", .size = {960, 540}}); }
