// Firework sparks. A step ages them, removes the dead, adds the newborn, and works out the position, radius and colour
// of each, as drawing needs them.

#include "measure.hpp"

#include <gesso/sim/particles/particles.hpp>

#include <array>
#include <cmath>
#include <cstdio>

namespace gesso::bench {
namespace {

// A mean life of 50 steps, so a fiftieth are born and die in each.
constexpr ParticleStyle sparks{.speed = {100, 300},
                               .radius = {2, 5},
                               .lifetime = {0.5, 7.0 / 6},
                               .gravity = 200,
                               .drag = {1, 1.5},
                               .overLife = {.scale = 0},
                               .gravityScale = {0.75, 1.25}};
constexpr int birthsPerStep(int count) { return count / 50; }

struct Spark {
  float x, y, velocityX, velocityY, gravity, drag, radius, age, lifetime;
  CircleInstance shape;
};

/// The same exact flight, one struct at a time.
Stepper makePlainParticles(int count) {
  return [count, all = std::vector<Spark>(), random = Random()]() mutable {
    const auto pick = [&](ParticleRange range) { return static_cast<float>(random.between(range.low, range.high)); };
    for (int i = 0; i < birthsPerStep(count); ++i) {
      const float angle = pick(sparks.direction);
      const float speed = pick(sparks.speed);
      all.push_back({0, 0, speed * std::cos(angle), speed * std::sin(angle),
                     static_cast<float>(sparks.gravity.y) * pick(sparks.gravityScale), pick(sparks.drag),
                     pick(sparks.radius), static_cast<float>(-dt * i / birthsPerStep(count)), pick(sparks.lifetime),
                     CircleInstance{}});
    }
    for (std::size_t i = 0; i < all.size();) {
      Spark& spark = all[i];
      spark.age += static_cast<float>(dt);
      if (spark.age >= spark.lifetime) {
        spark = all.back();
        all.pop_back();
        continue;
      }
      const float drift = (1 - std::exp(-spark.drag * spark.age)) / spark.drag;
      const float fall = (spark.age - drift) / spark.drag;
      const float left = 1 - spark.age / spark.lifetime;
      spark.shape = {spark.x + spark.velocityX * drift, spark.y + spark.velocityY * drift + spark.gravity * fall,
                     spark.radius * left, Color(255, 255, 255, static_cast<std::uint8_t>(255 * left))};
      ++i;
    }
    keep(all.data());
  };
}

}  // namespace

Stepper makeParticles(int count) {
  const Emitter source({.rate = birthsPerStep(count) / dt, .style = sparks});
  return [emitter = source, particles = Particles(), random = Random()]() mutable {
    particles.update(dt);
    emitter.update(dt, particles, random);
    alignas(64) std::array<CircleInstance, 512> run;  // As in drawParticles.
    for (int first = 0; first < particles.size(); first += std::ssize(run)) {
      particles.shapes({}, first, run);
      keep(run.data());
    }
  };
}

bool compareParticles() {
  constexpr int count = 100'000;
  std::puts("100,000 particles, 2,000 born and dying in each step");
  const std::vector contestants{warmUp([] { return makeParticles(count); }, 200),
                                warmUp([] { return makePlainParticles(count); }, 200)};
  const std::vector<double> seconds = race(contestants, 20, 31);
  printRow("gesso", seconds[0], contestants[0].bytes, count);
  printRow("vector of structs", seconds[1], contestants[1].bytes, count);
  bool met = atLeast("times as fast", seconds[1] / seconds[0], 4);
  met &= atMost("bytes a particle", static_cast<double>(contestants[0].bytes) / count, 64);
  met &= atMost("allocations in 600 steps", static_cast<double>(countAllocations(contestants[0].step, 600)), 0);
  return met;
}

}  // namespace gesso::bench
