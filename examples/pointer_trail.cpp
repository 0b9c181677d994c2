// Every move of the pointer sheds three particles, in a hue that turns with time.

#include <gesso/gesso.hpp>

using namespace gesso;

struct PointerTrail {
  Particles particles;
  bool untouched = true;
  bool glowing = false;

  void update(Step& step) {
    const ParticleStyle style{.speed = {20, 50},
                              .radius = {3, 8},
                              .lifetime = {0.5, 1},
                              .gravity = 50,
                              .color = Color::hsl(50 * step.time(), 0.7, 0.6)};
    particles.update(step.dt());
    for (const Vec2 point : step.input().pointerMoves()) {
      particles.burst(step.random(), point, 3, style);
      untouched = false;
    }
    if (step.input().pressed(Key::Space)) glowing = !glowing;

    // Until the pointer first moves, it draws by itself.
    for (int move = 0; untouched && move < 4; ++move) {
      const double t = step.time() + move * step.dt() / 4;
      particles.burst(step.random(), {400 + 300 * math::sin(2.6 * t), 280 + 190 * math::sin(3.9 * t + 1)}, 3, style);
    }
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawParticles(canvas, particles, frame, {.additive = glowing});
    drawHints(canvas, {{"Pointer", "draw"}, {"Space", "glow"}});
  }
};

int main(int argc, char** argv) {
  return run<PointerTrail>(argc, argv, {.title = "Pointer trail", .background = "#0b0c1d"});
}
