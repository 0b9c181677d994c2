// A playground: an emitter to drag about, bursts, and styles whose settings change while it runs.

#include <gesso/gesso.hpp>

#include <cmath>

using namespace gesso;

struct Preset {
  std::string_view name;
  double rate;
  ParticleStyle style;
  bool soft = false;
};

const Preset& preset(int index) {
  constexpr double up = -pi / 2;
  static const Preset presets[] = {{"fountain",
                                    4000,
                                    {.speed = {380, 560},
                                     .direction = {up - 0.26, up + 0.26},
                                     .radius = {0.8, 2.2},
                                     .lifetime = {1.6, 2.6},
                                     .gravity = 440,
                                     .color = "#bff4ff",
                                     .overLife = {.middleColor = "#3d8bff", .endColor = "#b23dff"}}},
                                   {"fire",
                                    700,
                                    {.speed = {10, 70},
                                     .offsetX = {-34, 34},
                                     .radius = {16, 40},
                                     .lifetime = {0.5, 1.4},
                                     .gravity = -440,
                                     .drag = 1,
                                     .color = "#ffb04080",
                                     .overLife = {.scale = 0.2, .middleColor = "#ff400080", .endColor = "#40000080"},
                                     .gravityScale = {0.6, 1.4}},
                                    true},
                                   {"stardust",
                                    50'000,
                                    {.speed = {20, 620},
                                     .radius = {0.4, 0.9},
                                     .lifetime = {1.5, 2.5},
                                     .drag = {1, 2},
                                     .color = "#ff7ad940",
                                     .otherColor = "#50c8ff80"}},
                                   {"radial preset", 50, radialParticles},
                                   {"shrinking preset", 50, shrinkingParticles}};
  return presets[index];
}

struct Playground {
  Particles particles;
  Emitter emitter{{.position = {400, 430}, .rate = preset(0).rate, .style = preset(0).style}};
  int chosen = 0;
  bool additive = true;

  void update(Step& step) {
    const Input& input = step.input();
    int index = 0;
    for (const Key key : {Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5}) {
      if (input.pressed(key)) choose(index);
      ++index;
    }
    if (input.down(Key::MouseLeft)) emitter.position = input.pointer();
    if (input.pressed(Key::KeyE)) emitter.emitting = !emitter.emitting;
    if (input.pressed(Key::KeyB)) additive = !additive;
    emitter.rate = clamp(emitter.rate * math::exp(2 * input.axis("left", "right") * step.dt()), 1, 100'000);
    const double heavier = 500 * input.axis("up", "down") * step.dt();
    emitter.style.gravity.y += heavier;

    particles.update(step.dt());
    emitter.update(step.dt(), particles, step.random());
    if (input.pressed(Key::Space)) {
      ParticleStyle ring = emitter.style;
      ring.direction = {0, tau};
      ring.evenlySpaced = true;
      particles.burst(step.random(), emitter.position, 100 + static_cast<int>(emitter.rate / 4), ring);
    }
  }

  void choose(int index) {
    chosen = index;
    emitter.rate = preset(index).rate;
    emitter.style = preset(index).style;
  }

  int entityCount() const { return particles.size(); }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawParticles(canvas, particles, frame, {.additive = additive, .image = preset(chosen).soft ? softDot() : Image()});
    strokeCircle(canvas, emitter.position, 9, Color(emitter.emitting ? "#ffffff80" : "#ff6b6b"), 2);

    drawLabel(canvas, preset(chosen).name, {24, 44}, {.size = 24, .bold = true});
    double y = 52;
    for (const auto& [name, value] : {std::pair{"alive    ", static_cast<double>(particles.size())},
                                      {"a second ", emitter.rate},
                                      {"gravity  ", emitter.style.gravity.y}}) {
      drawLabel(canvas, name + std::to_string(std::lround(value)), {24, y += 20},
                {.color = "#9aa3d0", .family = "monospace"});
    }
    drawHints(canvas, {{"1-5", "style"},
                       {"Drag", "move"},
                       {"Space", "burst"},
                       {"← →", "rate"},
                       {"↑ ↓", "gravity"},
                       {"E", "emit"},
                       {"B", "blend"}});
  }
};

int main(int argc, char** argv) { return run<Playground>(argc, argv, {.title = "Particles", .background = "#0b0c1d"}); }
