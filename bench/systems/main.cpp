// Times particles, collisions, tweens and pools on one thread. Exits with 1 if a target is missed.

#include "measure.hpp"

#include <algorithm>
#include <cstdio>
#include <span>

int main(int argc, char** argv) {
  using namespace gesso::bench;
  using Benchmark = std::pair<std::string_view, bool (*)()>;
  constexpr Benchmark all[] = {{"particles", compareParticles}, {"circles", compareCircles}, {"sizes", compareSizes}};

  std::vector<Benchmark> chosen;
  for (const std::string_view name : std::span(argv, argc).subspan(1)) {
    const Benchmark* found = std::ranges::find(all, name, &Benchmark::first);
    if (found == std::end(all)) {
      std::fputs("Usage: bench_systems [particles] [circles] [sizes]\n", name == "--help" ? stdout : stderr);
      return name == "--help" ? 0 : 2;
    }
    chosen.push_back(*found);
  }
  if (chosen.empty()) chosen.assign(std::begin(all), std::end(all));

  bool met = true;
  for (const Benchmark& benchmark : chosen) met &= benchmark.second();
  return met ? 0 : 1;
}
