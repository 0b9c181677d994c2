// Prints the keys of a whole game of pinball, in the form that --input takes. The player is the table's own autopilot,
// with slow hands. It tries one player after another until a game is short and has a multiball and an extra ball.

#include "pinball/game.hpp"

#include <gesso/engine/testing/harness.hpp>

#include <algorithm>
#include <cstdio>

namespace {

using namespace gesso;

/// The script, or nothing if the game was dull or long.
std::optional<std::string> playGame(Random random) {
  Harness<pinball::Game> harness(pinball::runOptions());
  const pinball::Match& match = harness.game().match;
  std::string script;
  std::vector<Key> held;
  const auto set = [&](Key key, bool down) {
    if ((std::ranges::count(held, key) > 0) == down) return;
    down ? held.push_back(key) : void(std::erase(held, key));
    down ? harness.hold(key) : harness.release(key);
    script += std::to_string(harness.steps()) + (down ? " down " : " up ") + std::string(keyName(key)) + "\n";
  };

  set(Key::Enter, true);
  harness.step();
  set(Key::Enter, false);
  harness.step(30);
  bool hadMultiball = false;
  std::int64_t pressAt[2] = {-99, -99};
  while (harness.game().playing) {
    const std::int64_t now = harness.steps();
    if (now > std::int64_t{200} * 60) return std::nullopt;
    const pinball::Controls controls = pinball::autopilot(match, random);
    for (const int side : {0, 1}) {
      constexpr int holdSteps = 12;
      if (controls.flippers[side] && now > pressAt[side] + holdSteps) pressAt[side] = now + random.integer(0, 5);
      set(side == 0 ? Key::ArrowLeft : Key::ArrowRight, now >= pressAt[side] && now < pressAt[side] + holdSteps);
    }
    set(Key::Space, controls.plunger);
    harness.step();
    hadMultiball |= match.multiball;
    if (!harness.game().playing && (!hadMultiball || match.planets < 4)) return std::nullopt;
  }
  return script + std::to_string(harness.steps()) + " up Enter\n";
}

}  // namespace

int main() {
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    if (const std::optional<std::string> script = playGame(Random(seed)))
      return std::fputs(script->c_str(), stdout) < 0;
  }
  std::fputs("None of 100 games would do\n", stderr);
  return 1;
}
