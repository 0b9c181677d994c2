// What going back costs: a copy of the confirmed game and 8 steps on it, against those steps alone.

#include "duel/game.hpp"
#include "engine/runner/run_plan.hpp"
#include "systems/measure.hpp"

#include <algorithm>
#include <cstdio>

#include "system/process.hpp"

namespace {

using namespace gesso;

constexpr int depth = 8;

/// A drum keeps all its bodies awake.
struct Tumbler {
  static constexpr MultiplayerOptions multiplayer{};
  World world{{.gravity = 980, .restitution = 0.1}};

  void start(Step& /*step*/) {
    const Shape drum = Shape::chain({{-280, -280}, {280, -280}, {280, 280}, {-280, 280}, {-280, -280}}, 10);
    world.add({.position = {400, 400}, .mass = immovable, .shape = drum, .spin = 0.6});
    for (int row = 0; row < 25; ++row) {
      for (int column = 0; column < 40; ++column) {
        world.add({.position = {160.0 + 12 * column, 250.0 + 12 * row}, .size = {10, 10}, .turns = true});
      }
    }
  }
  void update(Step& step) { world.update(step.dt()); }
  void draw(Canvas& /*canvas*/) const {}
};

void stepWithInput(Simulation& simulation) {
  constexpr Key keys[] = {Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::Space};
  Random random(simulation.steps());
  StepInput input;
  const auto type = random.chance(0.5) ? InputEvent::Type::KeyDown : InputEvent::Type::KeyUp;
  const Key key = random.pick(keys);
  input.events.push_back({.type = type, .key = key, .player = random.integer(0, 1)});
  simulation.step(input, {});
}

/// Both games run the very same steps, turn about.
template <typename Game>
bool measure(const char* name, const RunOptions& options, int turns) {
  RunPlan plan(detail::GameModel<Game>::factory(), options);
  plan.setup.players = plan.maxPlayers();
  plan.setup.online = true;
  Simulation confirmed = plan.start();
  while (confirmed.steps() < 300) stepWithInput(confirmed);
  Simulation predicted = *confirmed.copy();
  std::vector<double> ratios;
  double alone = 0;
  for (int turn = 0; turn < turns; ++turn) {
    const double start = os::monotonicSeconds();
    predicted.assign(confirmed);
    for (int step = 0; step < depth; ++step) stepWithInput(predicted);
    const double middle = os::monotonicSeconds();
    for (int step = 0; step < depth; ++step) stepWithInput(confirmed);
    const double end = os::monotonicSeconds();
    ratios.push_back((middle - start) / (end - middle));
    alone += end - middle;
  }
  std::ranges::sort(ratios);
  std::printf("%s: %d steps take %.3f ms\n", name, depth, 1000 * alone / turns);
  const bool same = predicted.hash() == confirmed.hash();
  return bench::atMost("  with a rollback, times those steps", ratios[ratios.size() / 2], 1.3) && same;
}

}  // namespace

int main() {
  const bool duel = measure<duel::Game>("duel", duel::Game::options(), 1000);
  const bool bodies = measure<Tumbler>("1,000 rigid bodies", {}, 100);
  return duel && bodies ? 0 : 1;
}
