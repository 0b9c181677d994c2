#pragma once

#include <gtest/gtest.h>

#include "engine/host/interactive_loop.hpp"
#include "support/walker.hpp"

namespace gesso::test {

/// A run as in a window, driven with made-up events and timestamps.
template <typename Game = Walker>
class Watched {
 public:
  explicit Watched(const RunOptions& options = Walker::options(), const CommandLine& line = {})
      : loop(*GameRun::start(planFor(options, line), line)) {
    frames(1);
  }

  void frames(int count, double rate = 60) {
    for (; count > 0; --count) screen = loop.frame(now += 1 / rate);
  }
  void down(Key key) { loop.handle(InputEvent::down(key)); }
  void up(Key key) { loop.handle(InputEvent::up(key)); }
  void tap(Key key) { down(key), up(key); }

  const Simulation& simulation() const { return loop.run().simulation(); }
  const Game& game() const { return static_cast<detail::GameModel<Game>&>(simulation().game()).game; }
  Color pixel(int x, int y) const { return screen->picture->toImage().toImageData().pixel(x, y); }

  InteractiveLoop loop;
  std::optional<Screen> screen;
  double now = 0;

 private:
  static RunPlan planFor(const RunOptions& options, const CommandLine& line) {
    RunPlan plan(detail::GameModel<Game>::factory(), options);
    EXPECT_TRUE(line.replay.empty() || plan.follow(*loadRecording(line.replay)));
    if (!line.saves.empty()) plan.saveFolder = std::make_shared<SaveFolder>(line.saves);
    return plan;
  }
};

}  // namespace gesso::test
