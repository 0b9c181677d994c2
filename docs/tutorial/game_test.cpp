#include "game.hpp"

namespace {

bool isLow(const firefly::Game& game) {
  const gesso::Vec2 at = game.fly.body.position;
  for (const firefly::Gate& gate : game.course.gates) {
    if (at.x < gate.gap.right() + 8) return at.y > gate.gap.bottom() - 24;
  }
  return false;
}

}  // namespace

int main() {
  gesso::Harness<firefly::Game> run(firefly::options());
  while (run.game().score.points < 10) {
    run.tap("flap");
    GESSO_ASSERT(run.stepUntil(isLow, 120) && run.game().fly.body.alive, "a careful pilot passes ten gates");
  }

  const bool restarted = run.stepUntil([](const firefly::Game& game) { return game.score.points == 0; }, 300);
  GESSO_ASSERT(restarted, "left alone, the firefly crashes and the game starts again");

  const gesso::Harness<firefly::Game> nextDay(firefly::options(), {.saves = run.saves()});
  GESSO_ASSERT(nextDay.game().score.best == 10, "the best score is kept");
}
