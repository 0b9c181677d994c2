#include "dash.hpp"

#include <cstdio>

int main() {
  gesso::Harness<Dash> run(Dash::options());
  const gesso::Result<void> played = run.playReplay("bug.replay");
  const bool passed = played && run.game().hero.right() <= Dash::wall.x;
  std::puts(passed ? "passed" : played ? "the hero is through the wall" : played.error().message.c_str());
  return passed ? 0 : 1;
}
