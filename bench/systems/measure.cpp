#include "measure.hpp"

#include "support/heap_counter.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <string>

namespace gesso::bench {
namespace {

/// Counted at the C library, so that it includes what Box2D and Chipmunk take.
std::size_t heapInUse() {
  const struct mallinfo2 info = mallinfo2();
  return info.uordblks + info.hblkhd;
}

bool verdict(std::string_view name, double figure, const char* relation, double target, bool met) {
  std::printf("  %-58s %8.2f   %s %g%s\n", std::string(name).c_str(), figure, relation, target, met ? "" : "   MISSED");
  return met;
}

}  // namespace

Contestant warmUp(const std::function<Stepper()>& make, int steps) {
  const std::size_t before = heapInUse();
  Stepper step = make();
  for (int i = 0; i < steps; ++i) step();
  return {std::move(step), heapInUse() - before};
}

std::vector<double> race(const std::vector<Contestant>& contestants, int stepsPerTurn, int turns) {
  std::vector<std::vector<double>> samples(contestants.size());
  for (int turn = 0; turn < turns; ++turn) {
    for (std::size_t i = 0; i < contestants.size(); ++i) {
      const std::clock_t start = std::clock();
      for (int step = 0; step < stepsPerTurn; ++step) contestants[i].step();
      samples[i].push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / stepsPerTurn);
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& times : samples) {
    std::ranges::sort(times);
    medians.push_back(times[times.size() / 2]);
  }
  return medians;
}

std::int64_t countAllocations(const Stepper& step, int steps) {
  return test::allocationsIn([&] {
    for (int i = 0; i < steps; ++i) step();
  });
}

void printRow(std::string_view name, double seconds, std::size_t bytes, double count) {
  std::printf("  %-40s %9.3f ms a step %8.1f bytes each\n", std::string(name).c_str(), seconds * 1000,
              static_cast<double>(bytes) / count);
}

bool atLeast(std::string_view name, double figure, double target) {
  return verdict(name, figure, "at least", target, figure >= target);
}

bool atMost(std::string_view name, double figure, double target) {
  return verdict(name, figure, "at most", target, figure <= target);
}

}  // namespace gesso::bench
