// A twenty-second film, in which a dot leads from shot to shot. The picture is a pure function of the time, and picture
// and music share one grid: a beat is half a second, and a shot is eight beats. Try `--export explainer.mp4 --scale 2`.

#include <gesso/gesso.hpp>

using namespace gesso;

constexpr Color ink{20, 20, 43}, paper{247, 240, 227}, red{255, 84, 54}, yellow{255, 196, 61}, blue{61, 90, 254};

// MIDI notes: a root for each bar, and the tune in half beats, where 0 is a rest.
constexpr int roots[] = {48, 48, 53, 55, 45, 53, 50, 55, 53, 48};
constexpr int tune[5][16] = {{0, 0, 72, 0, 74, 0, 76, 0, 79, 0, 84, 0, 0, 0, 0, 0},
                             {81, 0, 77, 79, 81, 0, 84, 81, 79, 0, 74, 76, 79, 0, 0, 0},
                             {0, 0, 64, 69, 72, 69, 76, 72, 77, 81, 79, 84, 0, 0, 0, 0},
                             {74, 77, 81, 77, 84, 86, 0, 0, 83, 0, 79, 0, 74, 0, 0, 0},
                             {69, 72, 74, 77, 79, 81, 0, 0, 84, 0, 0, 0, 0, 0, 0, 0}};

struct Explainer {
  Assets assets;
  Sound bell = synthesize({.wave = Waveform::Sine, .duration = 1.6, .volume = 0.18, .sustain = 0});
  Sound pad = synthesize({.wave = Waveform::Triangle, .duration = 2, .volume = 0.07, .attack = 0.2, .sustain = 0.6});
  Sound kick = synthesize({.wave = Waveform::Sine, .frequency = 150, .endFrequency = 40, .duration = 0.2});
  Sound hat = synthesize({.wave = Waveform::Noise, .frequency = 9000, .duration = 0.05, .volume = 0.05});
  Sound rush = synthesize({.wave = Waveform::Noise, .endFrequency = 6000, .duration = 0.5, .attack = 3, .sustain = 1});

  Timeline shot;  // Its cues count from the start of whichever shot uses them.
  Cue rise = shot.from(0, {.duration = 0.8, .easing = Ease::OutQuint, .count = 24, .stagger = 0.025});
  Cue pop = shot.from(0, {.duration = 0.7, .easing = Ease::OutQuint, .count = 12, .stagger = 0.25});
  Cue morph = shot.from(0.45, {.duration = 0.4, .easing = Ease::OutQuart, .count = 6, .stagger = 0.5});
  Cue trace = shot.from(0, {.duration = 1.1, .easing = Ease::InOutSine, .count = 7, .stagger = 0.13});
  Cue fade = shot.from(2.8, {.duration = 0.8, .easing = Ease::InOutSine});
  Cue flood = shot.from(3.5, {.duration = 0.5, .easing = Ease::InCubic});

  double duration() const { return 20; }

  void start(Step&) {
    assets.load({{"logo", "assets/explainer/logo.svg", loadSvg}, {"scene", "assets/explainer/scene.svg", loadSvg}});
  }

  void update(Step& step) {
    assets.update(step);
    const auto tick = step.index() / 15;  // Half a beat is 15 steps.
    if (step.index() % 15 != 0 || tick >= 80) return;
    Audio& audio = step.audio();
    const int note = tune[tick / 16][tick % 16], root = roots[tick / 8];
    if (note != 0) audio.play(bell, {.pitch = noteFrequency(note) / 440, .pan = (note - 76) / 24.0});
    for (const int interval : {0, 7, 12, 19}) {
      if (tick % 8 == 0) audio.play(pad, {.pitch = noteFrequency(root + interval) / 440});
    }
    if (tick % 16 == 14 && tick < 48) audio.play(rush);
    if ((tick >= 16 && tick < 60) || tick == 72) audio.play(tick % 2 == 0 ? kick : hat);
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    const double time = frame.time;
    const Svg *scene = assets.find<Svg>("scene"), *logo = assets.find<Svg>("logo");
    canvas.setLang("zh-Hans");
    if (time < 4) drawDot(canvas, time);
    if (time >= 4 && time < 8) drawShapes(canvas, time - 4);
    if (time >= 8 && time < 12) drawChart(canvas, time - 8);
    if (time >= 12 && time < 16 && scene) drawScene(canvas, *scene, time - 12);
    if (time >= 15.4 && logo) drawLogo(canvas, *logo, time - 16);
  }

  /// Each letter rises from behind its own line. `pause` holds back each word after the first.
  TextShapes drawTitle(Canvas& canvas, const char* text, Vec2 at, int size, Color color, double t,
                       double pause = 0) const {
    canvas.setFont("bold " + std::to_string(size) + "px sans-serif");
    canvas.setLetterSpacing(size > 40 ? "-0.035em" : "0.06em");
    TextShapes title = canvas.textShapes(text, at);
    canvas.save();
    canvas.beginPath();
    canvas.rect(title.box.grown(size / 10.0));
    canvas.clip();
    for (int i = 0; const TextShape& letter : title.clusters) {
      const double sunk = 1.3 * size * (1 - rise(t - pause * letter.word, i++));
      fillPath(canvas, letter.outline.transformed(Transform::translation({0, sunk})), color);
    }
    canvas.restore();
    return title;
  }

  /// The dot bounces along `route`, squashing as it lands, and at last swells into the next shot's background.
  void drawBall(Canvas& canvas, const Keyframes<Vec2>& route, double period, Color color, double t) const {
    const double air = std::abs(math::sin(pi * t / period)), late = std::max(0.0, t - route.duration());
    const double squash = late > 0 ? math::exp(-8 * late) * math::cos(24 * late) : 1.4 * math::exp(-4 * air) - 0.4;
    const Vec2 radii = Vec2{1 + 0.35 * squash, 1 - 0.35 * squash} * 13;
    const Vec2 center = route(t) - Vec2{0, radii.y + (late > 0 ? 0 : 300 * period * period * air)};
    Path2D ball;
    ball.ellipse(center.x, center.y, radii.x + 980 * flood(t), radii.y + 980 * flood(t), 0, 0, tau);
    fillCircle(canvas, center, 980 * flood(t + 0.04) * smoothstep(3.5, 3.8, t), yellow);
    fillPath(canvas, ball, color);
  }

  void drawDot(Canvas& canvas, double t) const {
    canvas.translate(480, 270);
    canvas.scale(1 + 0.015 * t, 1 + 0.015 * t);
    canvas.setTextAlign("center");
    const TextShapes title = drawTitle(canvas, "Start with a dot", {-14, 20}, 96, paper, t - 0.12, 0.41);
    drawTitle(canvas, "从一个点开始", {0, 90}, 34, yellow, t - 2);
    Keyframes<Vec2> route{{0, {-420, -300}}, {2.5, {title.box.right() + 20, 21}}};
    for (const TextShape& word : title.words) {
      route.add({0.5 + 0.5 * word.word, {word.box.center().x, word.outline.bounds().y + 6}});
    }
    drawBall(canvas, route, 0.5, red, t);
  }

  void drawShapes(Canvas& canvas, double t) const {
    fillBox(canvas, {0, 0, 960, 540}, red);
    canvas.setFont("bold 330px sans-serif");
    const Path2D disc("M0-110a110 110 0 0 1 0 220a110 110 0 0 1 0-220z");
    const Path2D spark("M0-150Q18-18 150 0Q18 18 0 150Q-18 18-150 0Q-18-18 0-150z");
    const Path2D clover(
        "M-62-62a9 9 0 0 1 124 0a9 9 0 0 1 0 124a9 9 0 0 1-124 0a9 9 0 0 1 0-124zM0-40L-40 0 0 40 40 0z");
    const Path2D heart("M0-66C40-150 140-112 130-30C124 30 50 84 0 126C-50 84-124 30-130-30C-140-112-40-150 0-66z");
    const Path2D ampersand = canvas.textShapes("&", {-120, 114}).outline;
    const Path2D poses[] = {disc, spark, clover, heart, ampersand, Path2D("M-84-124L136 0L-84 124z"), disc};
    const int pose = static_cast<int>(clamp(2 * (t - morph.start()), 0, 5));
    const Path2D shape = morph.between(poses[pose], poses[pose + 1], t, pose);
    for (int halo = 4; halo >= 0; --halo) {
      const double late = t - 0.03 * halo;  // Each halo follows the one inside it.
      const double size = pop(late) * (0.94 + 0.08 * math::exp(-6 * wrap(late, 0, 0.5)));
      const Transform sway = Transform::rotation(0.12 * math::cos(tau * late)) * Transform::scaling({size, size});
      const Path2D placed = shape.transformed(Transform::translation({700, 270}) * sway);
      strokePath(canvas, placed, lerp(yellow, red, 0.25 * halo - 0.15), 56 * halo * size);
      if (halo == 0) fillPath(canvas, placed, paper);
    }
    drawTitle(canvas, "Give it", {80, 230}, 84, ink, t);
    drawTitle(canvas, "a shape.", {80, 312}, 84, paper, t - 0.15);
    drawTitle(canvas, "赋予它形状", {82, 380}, 30, ink, t - 0.5);
    fillCircle(canvas, {700, 270}, 760 * flood(t), paper);
  }

  /// The chart is the tune: each bar is as tall as a note's frequency, and lights up as that note sounds.
  void drawChart(Canvas& canvas, double t) const {
    fillBox(canvas, {0, 0, 960, 540}, paper);
    drawTitle(canvas, "Give it", {80, 230}, 84, ink, t);
    drawTitle(canvas, "a tune.", {80, 312}, 84, blue, t - 0.15);
    drawTitle(canvas, "赋予它旋律", {82, 380}, 30, ink, t - 0.5);
    canvas.setLetterSpacing("0px");
    for (int i = 0; i <= 4; ++i) {
      const double y = 440 - 75 * i, shown = rise(t, 3 * i);
      fillBox(canvas, {480, y, 410 * shown, i == 0 ? 2.0 : 1.0}, ink.withAlpha(i == 0 ? 1 : 0.14));
      drawLabel(canvas, std::to_string(250 * i) + (i == 4 ? " Hz" : ""), {470, y + 5},
                {.size = 14, .color = ink.withAlpha(0.6 * shown), .align = TextAlign::Right});
    }
    Keyframes<Vec2> route{{0.25, {460, -20}}};
    for (int i = 2; i < 12; ++i) {
      const double x = 425 + 40 * i, height = 0.3 * noteFrequency(tune[2][i]), grown = height * rise(t, 2 * i);
      const Color lit = lerp(Oklab(yellow), Oklab(red), (i - 2) / 9.0).color();
      fillBox(canvas, {x - 15, 440 - grown, 30, grown}, t < i / 4.0 ? Color("#e4dac6") : pop.between(blue, lit, t, i));
      route.add({i / 4.0, {x, 440 - height}});
    }
    drawBall(canvas, route, 0.25, blue, t);
  }

  /// In a layer, the shot fades as one picture: the sun never shows through the mountains.
  void drawScene(Canvas& canvas, const Svg& scene, double t) const {
    canvas.setGlobalAlpha(1 - fade(t));
    canvas.beginLayer();
    fillBox(canvas, {0, 0, 960, 540}, blue);
    drawTitle(canvas, "Make", {80, 230}, 84, paper, t);
    drawTitle(canvas, "a scene.", {80, 312}, 84, yellow, t - 0.15);
    drawTitle(canvas, "组成一幅画", {82, 380}, 30, paper, t - 0.5);
    canvas.clip(scene.path("arch").transformed(Transform::translation({0, 480 * (1 - pop(t))})));
    canvas.clip(Path2D("M0 0H960V470H0z"));
    scene.draw(canvas, {0, 0, 960, 540}, {.part = "arch"});
    int depth = 0;  // Nearer parts drift faster.
    for (const auto& [id, turn] : {std::pair{"sun", 5}, {"peaks", 1}, {"clouds", 4}, {"fields", 2}, {"trees", 3}}) {
      scene.draw(canvas, {3 * depth++ * (2 - t), 400 * (1 - pop(t, turn)), 960, 540}, {.part = id});
    }
    canvas.endLayer();
    canvas.setGlobalAlpha(1);
  }

  /// A fine pen traces each shape of the file, which then takes its own fill or its full width.
  void drawLogo(Canvas& canvas, const Svg& logo, double t) const {
    canvas.translate(480, 252);
    canvas.scale(1 + 0.02 * t, 1 + 0.02 * t);
    canvas.translate(-logo.size() / 2);
    const Vec2 dot = logo.path("dot").bounds().center();
    strokeCircle(canvas, dot, 90 * pop(t - 2), red, 12 * (1 - pop(t - 2)));
    for (int i = 0; const SvgShape& shape : logo.shapes()) {
      if (shape.id == "dot") continue;
      const PathMeasure outline(shape.path);
      const double inked = rise(t - 1.3, 2 * i), width = lerp(3, shape.stroke ? shape.lineWidth : 0, inked);
      strokePath(canvas, outline.part(0, outline.length() * trace(t + 0.6, i++)), shape.fill.value_or(paper), width);
      canvas.setGlobalAlpha(inked);
      if (shape.fill) fillPath(canvas, shape.path, *shape.fill);
      canvas.setGlobalAlpha(1);
    }
    drawBall(canvas, {{1.5, dot - Vec2{0, 240}}, {2, dot + Vec2{0, 13}, Ease::InQuad}}, 0.5, red, std::min(t, 3.4));
    drawTitle(canvas, "From code to film  从代码到影片", {190, 212}, 24, yellow, t - 2.1);
  }
};

int main(int argc, char** argv) {
  return run<Explainer>(argc, argv, {.title = "Explainer", .size = {960, 540}, .background = ink});
}
