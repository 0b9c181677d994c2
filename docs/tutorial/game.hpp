#pragma once

#include <gesso/engine.hpp>

namespace firefly {
using namespace gesso;

inline RunOptions options() {
  return {.title = "Firefly", .size = {640, 360}, .actions = {{"flap", {Key::Space, Key::MouseLeft, Key::PadA}}}};
}

inline void drawNight(Canvas& canvas, double scroll) {
  CanvasGradient sky = canvas.createLinearGradient(0, 0, 0, 300);
  sky.addColorStop(0, "#0f0b38");
  sky.addColorStop(0.55, "#5b2a86");
  sky.addColorStop(1, "#ff8e6e");
  fillBox(canvas, {0, 0, 640, 360}, sky);

  Random stars(7);  // The same stars in every frame.
  for (int i = 0; i < 90; ++i) {
    const Vec2 at = stars.inside({0, 0, 640, 190});
    fillCircle(canvas, at, stars.between(0.3, 1.2), Color("#fffb"));
  }
  drawGlow(canvas, {470, 80}, 120, "#ffd9c060");
  fillCircle(canvas, {470, 80}, 26, Color("#fff3dc"));

  for (int range = 1; range <= 3; ++range) {
    canvas.beginPath();
    canvas.moveTo(0, 360);
    for (int x = 0; x <= 640; x += 8) {
      const double along = (x + scroll * range / 6) / 70 + range * 9;
      canvas.lineTo(x, 230 + 30 * range + 15 * math::sin(along) + 7 * math::sin(along * 2.3));
    }
    canvas.lineTo(640, 360);
    canvas.setFillStyle(Color::hsl(320 - 20 * range, 0.45, 0.52 - 0.12 * range));
    canvas.fill();
  }
}

struct Firefly {
  static constexpr ParticleStyle glitter{.speed = {4, 26},
                                         .radius = {2, 6},
                                         .lifetime = {0.4, 1.1},
                                         .color = {255, 240, 130},
                                         .otherColor = {{255, 120, 60}}};

  Body body{{.position = {0, 170}, .radius = 7}};
  Particles sparks;
  Sound flutter = synthesize({.wave = Waveform::Triangle, .frequency = 240, .endFrequency = 520, .duration = 0.1});
  Sound thud = synthesize({.wave = Waveform::Noise, .frequency = 900, .endFrequency = 60, .duration = 0.5});

  void update(Step& step) {
    if (body.alive && step.input().pressed("flap")) {
      body.velocity = {170, -280};
      body.gravity = {0, 900};
      step.audio().play(flutter);
    }
    body.update(step.dt());
    sparks.update(step.dt());
    if (body.alive) sparks.burst(step.random(), body.position, 3, glitter);
  }

  void crash(Step& step) {
    body.alive = false;
    body.velocity = body.gravity = {};
    ParticleStyle blast = glitter;
    blast.speed = {30, 260};
    sparks.burst(step.random(), body.position, 200, blast);
    step.audio().play(thud);
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawParticles(canvas, sparks, frame, {.additive = true, .image = softDot()});
    if (!body.alive) return;
    const Vec2 at = body.at(frame);
    drawGlow(canvas, at, 56, "#ffe04a70");
    for (const double wing : {-2.4, -1.9}) {
      strokeLine(canvas, at, at + fromPolar(wing + 0.4 * math::sin(40 * frame.time), 16), Color("#cffafec0"), 6);
    }
    fillCircle(canvas, at, body.radius, Color("#fff08a"));
    fillCircle(canvas, at + Vec2{6, -2}, 5, Color("#2a1548"));
    fillCircle(canvas, at + Vec2{8, -3}, 1.5, Color("white"));
  }
};

struct Gate {
  Rect gap;
  bool passed = false;

  Rect upper() const { return {gap.x, gap.y - 400, gap.width, 400}; }
  Rect lower() const { return {gap.x, gap.bottom(), gap.width, 400}; }
};

struct Course {
  std::vector<Gate> gates;
  Rect next{300, 100, 44, 140};

  void update(Step& step, double x) {
    std::erase_if(gates, [&](const Gate& gate) { return gate.gap.x < x - 300; });
    if (next.x > x + 480) return;
    gates.push_back({next});
    next.x += 210;
    next.height = moveToward(next.height, 90, 3);
    next.y = clamp(next.y + step.random().between(-90, 90), 40, 310 - next.height);
  }

  bool stops(const Body& body) const {
    for (const Gate& gate : gates) {
      if (overlaps(body, gate.upper()) || overlaps(body, gate.lower())) return true;
    }
    return body.position.y < 0 || body.position.y > 360;
  }

  void draw(Canvas& canvas) const {
    for (const Gate& gate : gates) {
      const Color lamp = gate.passed ? "#ffd24a" : "#5eead4";
      for (const Rect& pillar : {gate.upper(), gate.lower()}) fillBox(canvas, pillar, Color("#170e30"), 10);
      for (const double y : {gate.gap.y - 10, gate.gap.bottom() + 10}) {
        drawGlow(canvas, {gate.gap.center().x, y}, 44, lamp.withAlpha(0.5));
        strokeLine(canvas, {gate.gap.x + 12, y}, {gate.gap.right() - 12, y}, lamp, 4);
      }
    }
  }
};

struct Score {
  int points = 0;
  int best = 0;
  Tween<double> size{{.from = 64, .to = 36, .duration = 0.5, .easing = Ease::OutBack}};

  void add(Step& step) {
    constexpr int scale[] = {72, 74, 76, 79, 81, 84, 86, 88};
    step.audio().play(
        synthesize({.wave = Waveform::Sine, .frequency = noteFrequency(scale[points % 8]), .duration = 0.5}));
    size.restart();
    if (++points <= best) return;
    best = points;
    step.save("best", best);
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawLabel(canvas, std::to_string(points), {320, 60},
              {.size = size.at(frame), .align = TextAlign::Center, .bold = true});
    drawLabel(canvas, "Best " + std::to_string(best), {16, 28}, {.size = 16, .color = "#ffd24a"});
  }
};

struct Game {
  Firefly fly;
  Course course;
  Score score;

  void start(Step& step) {
    if (const Result<int> saved = step.load<int>("best")) score.best = *saved;
  }

  void update(Step& step) {
    fly.update(step);
    course.update(step, fly.body.position.x);
    score.size.update(step.dt());
    for (Gate& gate : course.gates) {
      if (gate.passed || fly.body.position.x < gate.gap.right()) continue;
      gate.passed = true;
      score.add(step);
    }
    if (fly.body.alive && course.stops(fly.body)) fly.crash(step);
    if (fly.sparks.empty()) *this = {.fly = {}, .course = {}, .score = {.best = score.best}};
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    const double scroll = fly.body.at(frame).x - 200;
    drawNight(canvas, scroll);
    canvas.translate(-scroll, 0);
    course.draw(canvas);
    fly.draw(canvas, frame);
    canvas.translate(scroll, 0);
    score.draw(canvas, frame);
    if (fly.body.position.x == 0) drawHints(canvas, {{"Space", "flap"}, {"Esc", "pause"}});
  }
};

}  // namespace firefly
