// Fireworks over fading trails: one bursts each second, and a click launches another.

#include <gesso/gesso.hpp>

using namespace gesso;

struct Fireworks {
  static constexpr double gravity = 200;

  struct Rocket {
    Emitter exhaust;
    Vec2 from;
    Vec2 to;
    Timer fuse;
  };

  Particles sparks;
  std::vector<Rocket> rockets;
  Timer nextLaunch = Timer::every(1);

  void start(Step& step) {
    burst(step.random(), somewhereInTheSky(step));
    launch(step, somewhereInTheSky(step), 1);
  }

  void update(Step& step) {
    sparks.update(step.dt());
    for (Rocket& rocket : rockets) {
      rocket.fuse.update(step.dt());
      // The way left falls with the square of the time left, as for anything thrown to the top of its arc.
      const double left = rocket.fuse.remaining();
      rocket.exhaust.position = lerp(rocket.to, rocket.from, left * left);
      rocket.exhaust.update(step.dt(), sparks, step.random());
      if (rocket.fuse.justFired()) burst(step.random(), rocket.to);
    }
    std::erase_if(rockets, [](const Rocket& rocket) { return !rocket.fuse.running(); });

    if (nextLaunch.update(step.dt())) launch(step, somewhereInTheSky(step), 1);
    if (step.input().pressed(Key::MouseLeft)) launch(step, step.input().pointer(), 0.3);
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    fadeTrails(canvas, frame);
    drawParticles(canvas, sparks, frame);
  }

  int entityCount() const { return sparks.size(); }

 private:
  static Vec2 somewhereInTheSky(Step& step) {
    return step.random().inside({100, 100, step.size().x - 200, step.size().y / 2});
  }

  void launch(Step& step, Vec2 to, double seconds) {
    const Vec2 ground{to.x + step.random().between(-60, 60), step.size().y};
    const ParticleStyle embers{.speed = {0, 25},
                               .radius = {0.8, 1.8},
                               .lifetime = {0.1, 0.45},
                               .gravity = gravity,
                               .color = "#fff1c2",
                               .overLife = {.endColor = "#ff7a1a"}};
    rockets.push_back({.exhaust = Emitter({.position = ground, .rate = 200 / seconds, .style = embers}),
                       .from = lerp(to, ground, 1 / (seconds * seconds)),
                       .to = to,
                       .fuse = Timer::after(seconds)});
  }

  void burst(Random& random, Vec2 at) {
    const Color color = Color::hsl(random.between(0, 360), 0.7, 0.6);
    const int count = random.integer(100, 150);
    sparks.burst(random, at, count,
                 {.speed = {100, 300},
                  .evenlySpaced = true,
                  .radius = {2, 5},
                  .lifetime = {1, 2},
                  .gravity = gravity,
                  .drag = 1.21216,
                  .color = color});
  }
};

int main(int argc, char** argv) {
  return run<Fireworks>(argc, argv, {.title = "Fireworks", .background = "black", .persistent = true});
}
