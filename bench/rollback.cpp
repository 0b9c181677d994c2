// What online play costs: going back 8 steps against those steps alone, and stalls and bytes on a simulated network.

#include "duel/game.hpp"
#include "engine/runner/run_plan.hpp"
#include "system/process.hpp"
#include "systems/measure.hpp"

#include <algorithm>
#include <cstdio>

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

/// A minute of duel in which four players move both sticks and a button without rest.
bool measureNetwork() {
  constexpr int seconds = 60;
  MatchHarness<duel::Game> match(duel::Game::options(), {.players = 4},
                                 {.roundTrip = 0.1, .loss = 0.05, .jitter = 0.01});
  Random random;
  for (int step = 0; step < 60 * seconds; ++step) {
    for (int peer = 0; peer < 4; ++peer) {
      for (const PadAxis axis : {PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY}) {
        match.send(InputEvent::tilt(axis, random.between(-1, 1)), peer);
      }
      step % 20 < 10 ? match.hold("whirl", peer) : match.release("whirl", peer);
    }
    match.step();
  }
  double stalls = 0;
  double kilobytes = 0;
  for (int peer = 0; peer < 4; ++peer) {
    const MatchStatus status = match.status(peer);
    stalls = std::max(stalls, 100.0 * static_cast<double>(status.stalls) / static_cast<double>(status.frames));
    kilobytes = std::max(kilobytes, static_cast<double>(status.bytesSent) / 1000 / seconds);
  }
  std::puts("duel for four, at 100 ms and 5% loss; the worst player");
  const bool smooth = bench::atMost("  frames that stall, per cent", stalls, 1);
  return bench::atMost("  KB sent each second", kilobytes, 8) && smooth && match.finish();
}

}  // namespace

int main() {
  const bool duel = measure<duel::Game>("duel", duel::Game::options(), 1000);
  const bool bodies = measure<Tumbler>("1,000 rigid bodies", {}, 100);
  return measureNetwork() && duel && bodies ? 0 : 1;
}
