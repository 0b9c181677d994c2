// What it costs to copy, hash, save and rewind a state. Exits with 1 if a target is missed.

#include "bodies.hpp"
#include "engine/devtools/history.hpp"
#include "engine/runner/run_plan.hpp"
#include "systems/measure.hpp"

#include <cstdio>

namespace gesso::bench {
namespace {

bool compareWalks() {
  std::puts("100,000 bodies");
  const World world = makeBodies();
  const std::string text = serializeState(world);
  const std::vector<std::uint8_t> snapshot = *snapshotState(world);
  const auto run = [](auto work) {
    return Contestant{[work] {
      const auto result = work();
      keep(&result);
    }};
  };
  const std::vector<double> seconds =
      race({run([&] { return World(world); }), run([&] { return hashState(world); }),
            run([&] { return snapshotState(world); }), run([&] { return restoreState<World>(snapshot, "snapshot"); }),
            run([&] { return serializeState(world); }), run([&] { return deserializeState<World>(text, "text"); })},
           1, 11);
  const char* const names[] = {"copy", "hash", "write a snapshot", "read a snapshot", "write text", "load text"};
  for (std::size_t i = 0; i < seconds.size(); ++i) std::printf("  %-44s %9.2f ms\n", names[i], seconds[i] * 1000);
  std::printf("  a snapshot is %.1f MB, and the text %.1f MB\n", 1e-6 * static_cast<double>(snapshot.size()),
              1e-6 * static_cast<double>(text.size()));
  const bool writes = atMost("times a copy, to write a snapshot", seconds[2] / seconds[0], 10);
  return atMost("times a copy, to read one", seconds[3] / seconds[0], 10) && writes;
}

struct SmallGame {
  std::vector<Vec2> trail = std::vector<Vec2>(64);
  void update(Step& step) { trail[step.index() % 64] = step.input().pointer(); }
  void draw(Canvas& /*canvas*/) const {}
};

/// Steps a game whose pointer never rests, and keeps its history.
Stepper makeRewind() {
  const RunPlan plan(detail::GameModel<SmallGame>::factory(), {});
  const auto simulation = std::make_shared<Simulation>(plan.start());
  const auto history = std::make_shared<History>(plan.options().rewindBytes);
  history->restart(*simulation);
  return [simulation, history] {
    StepInput input{.events = {InputEvent::move({static_cast<double>(simulation->steps() % 800), 0})}};
    simulation->step(input, {});
    history->add(*simulation, input);
  };
}

bool compareHours() {
  std::puts("Keeping the past of a small game, for each step");
  constexpr int hour = 60 * 60 * 60;
  constexpr int turns = 60;
  const std::vector<double> seconds = race({warmUp(makeRewind, 0), warmUp(makeRewind, 9 * hour)}, hour / turns, turns);
  std::printf("  %-44s %9.0f ns\n  %-44s %9.0f ns\n", "in the first hour", seconds[0] * 1e9, "in the tenth",
              seconds[1] * 1e9);
  return atMost("times the time", seconds[1] / seconds[0], 1.25);
}

}  // namespace
}  // namespace gesso::bench

int main() {
  const bool walks = gesso::bench::compareWalks();
  return gesso::bench::compareHours() && walks ? 0 : 1;
}
