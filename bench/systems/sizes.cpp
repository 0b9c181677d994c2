// How the cost of a step grows with the number of objects.

#include "measure.hpp"

#include <gesso/sim/anim/tween.hpp>
#include <gesso/sim/math/random.hpp>
#include <gesso/sim/pool/pool.hpp>

#include <cstdio>
#include <string>

namespace gesso::bench {
namespace {

Stepper makeTweens(int count) {
  Random random;
  std::vector<Tween<double>> all;
  all.reserve(count);
  for (int i = 0; i < count; ++i) {
    all.push_back({{.to = 100, .duration = random.between(0.5, 2), .easing = Ease::InOutCubic, .repeat = forever}});
  }
  return [tweens = std::move(all)]() mutable {
    double sum = 0;
    for (Tween<double>& tween : tweens) {
      tween.update(dt);
      sum += tween.value();
    }
    keep(&sum);
  };
}

struct Bullet {
  Vec2 position;
  Vec2 velocity;
  int stepsLeft = 0;
};

/// Every bullet moves, and about a fiftieth are removed and replaced.
Stepper makePool(int count) {
  return [count, pool = Pool<Bullet>(count), random = Random()]() mutable {
    pool.removeIf([](Bullet& bullet) {
      bullet.position += bullet.velocity * dt;
      return --bullet.stepsLeft == 0;
    });
    while (pool.size() < count) pool.add({.position = {}, .velocity = {100, 50}, .stepsLeft = random.integer(1, 99)});
  };
}

}  // namespace

bool compareSizes() {
  std::puts("Ten times the objects at the same density");
  const std::pair<std::string, Stepper (*)(int)> kinds[] = {
      {"particles", makeParticles}, {"circles", makeCircles}, {"tweens", makeTweens}, {"pooled objects", makePool}};
  bool met = true;
  for (const auto& kind : kinds) {
    constexpr int counts[] = {1'000, 10'000, 100'000};
    std::vector<Contestant> contestants;
    for (const int count : counts) contestants.push_back(warmUp([&] { return kind.second(count); }, 90));
    const std::vector<double> seconds = race(contestants, 10, 21);
    for (std::size_t i = 0; i < contestants.size(); ++i) {
      printRow(std::to_string(counts[i]) + " " + kind.first, seconds[i], contestants[i].bytes, counts[i]);
    }
    met &= atMost("times the time, from 1,000 to 10,000", seconds[1] / seconds[0], 13);
    met &= atMost("times the time, from 10,000 to 100,000", seconds[2] / seconds[1], 13);
  }
  return met;
}

}  // namespace gesso::bench
