// bench_survivors [PLAYERS [PICTURE.png]] prints, as JSON, the processor time of a step and a frame of `survivors`: in
// its last minute, with 2,000 enemies in view, on a split screen of 1920 x 1080 and on one thread.
// `bench/skia --survivors` compares that with Skia.

#include "survivors/game.hpp"

#include "engine/tweaks/tweak_values.hpp"

#include <cstdio>
#include <ctime>

namespace {

using namespace survivors;

double processorMilliseconds() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// Keeps the horde at its full size and all in view, the heroes on their feet and the cards away. It is not timed.
void sustain(Game& game, Random& random) {
  Night& night = game.night;
  const auto viewOf = [&](const Hero& hero) { return game.show.cameras[hero.seat].visibleArea(); };
  while (std::ssize(night.enemies) < mostEnemies) night.raiseOne(game.yard);
  for (Enemy& enemy : night.enemies) {
    const auto sees = [&](const Hero& hero) { return viewOf(hero).contains(enemy.body.position); };
    if (std::ranges::none_of(night.heroes, sees))
      enemy.body.position = random.inside(viewOf(random.pick(night.heroes)));
  }
  night.experience = 0;
  std::erase_if(night.pickups, [](const Pickup& pickup) { return pickup.loot == Loot::Chest; });
  for (Hero& hero : night.heroes) hero.health = hero.fullHealth();
}

/// One that two views show counts twice.
double enemiesInView(const Game& game) {
  double count = 0;
  for (const Hero& hero : game.night.heroes) {
    const Rect view = game.show.cameras[hero.seat].visibleArea();
    for (const Enemy& enemy : game.night.enemies) count += view.contains(enemy.body.position);
  }
  return count;
}

}  // namespace

int main(int argc, char** argv) {
  constexpr int warmUpSteps = 400;  // In which the heroes part.
  constexpr int frames = 300;
  const int players = argc > 1 ? std::clamp(std::atoi(argv[1]), 1, seatCount) : seatCount;
  const RunOptions options = Game::options();
  Harness<Game> harness(options, {.flags = {{"minute", "8"}}, .players = players});
  Game& game = harness.game();
  Random random;
  if (!harness.stepUntil([](const Game& loaded) { return loaded.screen == Screen::Playing; }, 10)) return 1;
  constexpr std::string_view ways[] = {"left", "right", "up", "down"};
  for (int step = 0; step < warmUpSteps; ++step) {
    for (int seat = 0; seat < players; ++seat) {
      if (step == 0) harness.hold(ways[seat], seat);
      if (step == 280) harness.release(ways[seat], seat);
    }
    sustain(game, random);
    harness.step();
  }

  Canvas canvas(640, 360, {.scale = 3, .threads = 1});
  const TweakValues untouched;
  const TweakScope tweaks(untouched, TweakScope::Use::Look);  // As the runner has around `draw`.
  double stepping = 0;
  double drawing = 0;
  double shown = 0;
  for (int frame = -10; frame < frames; ++frame) {
    sustain(game, random);
    harness.takeSounds();
    const double start = processorMilliseconds();
    harness.step();
    const double stepped = processorMilliseconds();
    canvas.save();
    fillBox(canvas, screenArea, options.background);
    game.draw(canvas, {.alpha = 0.5, .time = game.night.time});
    canvas.restore();
    canvas.flush();
    if (frame < 0) continue;
    drawing += processorMilliseconds() - stepped;
    stepping += stepped - start;
    shown += enemiesInView(game);
  }
  if (game.screen != Screen::Playing || game.night.choosing()) return std::fputs("The game has stopped\n", stderr), 1;
  std::printf("{\"step\": %.3f, \"draw\": %.3f, \"inView\": %.0f}\n", stepping / frames, drawing / frames,
              shown / frames);
  return argc > 2 && !savePng(canvas.toImage().toImageData(), argv[2]);
}
