// Plays the game with no window. Any test framework would do; this needs none.

#include "game.hpp"

int main() {
  gesso::Harness<Game> run(Game::options(), {.tweaksOf = "@NAME@"});
  run.hold("right");
  const bool scored = run.stepUntil([](const Game& game) { return game.score == 1; }, 120);
  GESSO_ASSERT(scored, "walking right reaches the first star");
  GESSO_ASSERT(run.takeSounds().size() == 1, "a star chimes");
  GESSO_ASSERT(run.game().assets.find("star"), "the star's picture has loaded");
}
