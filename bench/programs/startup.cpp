// Times the hello example, from its start until its first frame is saved, against an empty program that loads the same
// libraries. Exits with 1 if it is too slow.

#include <algorithm>

#include "child.hpp"
#include "support/temp_folder.hpp"
#include "systems/measure.hpp"

int main() {
  using namespace gesso::bench;
  const gesso::test::TempFolder folder;
  std::vector<Cost> empty;
  std::vector<Cost> game;
  for (int round = 0; round < 41; ++round) {
    empty.push_back(runChild({GESSO_EMPTY}));
    game.push_back(runChild({GESSO_HELLO, "--headless", "--steps", "1", "--screenshot", folder / "first.png"}));
    GESSO_ASSERT(empty.back().status == 0 && game.back().status == 0, "a program failed");
  }

  bool met = true;
  for (const auto& [name, time] : {std::pair{"CPU", &Cost::cpuSeconds}, {"wall", &Cost::wallSeconds}}) {
    const auto median = [member = time](std::vector<Cost>& costs) {
      std::ranges::sort(costs, {}, member);
      return costs[costs.size() / 2].*member;
    };
    std::printf("%s time: %.1f ms empty, %.1f ms to a first frame with Latin and Chinese text\n", name,
                median(empty) * 1000, median(game) * 1000);
    met &= atMost("game / empty program", median(game) / median(empty), 5);
  }
  return met ? 0 : 1;
}
