// Prints the milliseconds of CPU time that hashing, saving, loading and a step of 10,000 circles take. `against` builds
// it with two revisions.

#include "bodies.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>

namespace {

template <typename Work>
void printBestOf(int rounds, Work work) {
  std::clock_t best = std::numeric_limits<std::clock_t>::max();
  for (; rounds > 0; --rounds) {
    const std::clock_t start = std::clock();
    const bool worked = work();
    best = std::min(best, std::clock() - start);
    GESSO_ASSERT(worked, "the work failed");
  }
  std::printf("%.3f ", 1000.0 * static_cast<double>(best) / CLOCKS_PER_SEC);
}

}  // namespace

int main() {
  using namespace gesso;
  const World world = bench::makeBodies();
  const std::uint64_t hash = hashState(world);
  const std::string text = serializeState(world);
  printBestOf(15, [&] { return hashState(world) == hash; });
  printBestOf(3, [&] { return serializeState(world).size() == text.size(); });
  printBestOf(3, [&] { return deserializeState<World>(text, "text")->bodies.size() == world.bodies.size(); });

  World gas({.restitution = 1});
  Random random(1);
  const Rect area{0, 0, 2000, 2000};
  for (int i = 0; i < 10'000; ++i) {
    const Vec2 position = random.inside(area.grown(-4));
    gas.add({.position = position, .velocity = random.inside({-100, -100, 200, 200}), .radius = 4});
  }
  printBestOf(600, [&] { return gas.update(1.0 / 60, area), !gas.collisions().empty(); });
  std::puts("");
}
