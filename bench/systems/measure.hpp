#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace gesso::bench {

inline constexpr double dt = 1.0 / 60;

/// One simulation, which a call advances by a step.
using Stepper = std::function<void()>;

struct Contestant {
  Stepper step;
  std::size_t bytes = 0;  ///< Of the heap, once warm.
};

/// Makes a simulation and runs it for `steps` steps.
Contestant warmUp(const std::function<Stepper()>& make, int steps);

/// The median CPU seconds of a step of each. They take turns, so that changes in the machine's speed hit all alike.
std::vector<double> race(const std::vector<Contestant>& contestants, int stepsPerTurn, int turns);

/// How many times `step` calls `operator new` in `steps` steps.
std::int64_t countAllocations(const Stepper& step, int steps);

/// Keeps the compiler from dropping the work that wrote `data`.
inline void keep(const void* data) { asm volatile("" : : "r"(data) : "memory"); }

void printRow(std::string_view name, double seconds, std::size_t bytes, double count);
// These print a figure beside its target, and return whether it is met.
bool atLeast(std::string_view name, double figure, double target);
bool atMost(std::string_view name, double figure, double target);

// The scenes.
Stepper makeParticles(int count);
Stepper makeCircles(int count);

// The benchmarks. Each returns whether it met its targets.
bool compareParticles();
bool compareCircles();
bool compareSizes();

}  // namespace gesso::bench
