#pragma once

#include <gmock/gmock.h>
#include <gesso/engine/tweaks/tweak.hpp>

#include "engine/workbench/native/workbench.hpp"
#include "support/temp_folder.hpp"

namespace gesso::test {

/// It moves `speed` pixels in each step that has the right arrow down.
template <int Speed>
struct Runner {
  double x = 0;
  int jumps = 0;
  int best = 0;
  double luck = 0;

  void start(Step& step) {
    const Result<int> saved = step.load<int>("best");
    best = saved ? *saved : 0;
  }
  void update(Step& step) {
    const double speed = tweak("speed", 1.0 * Speed, 0, 100);
    if (step.input().down(Key::ArrowRight)) x += speed;
    if (step.input().pressed(Key::Space)) step.save("best", best + ++jumps);
    luck = step.random().unit();
  }
  void draw(Canvas& canvas) const {
    canvas.setFillStyle(tweak("sky", "blue"));
    canvas.fillRect(0, 0, 400, 300);
  }
};

/// A developer's window, driven with made-up events and timestamps. With `runFolder`, it is a run of `gesso dev`.
template <typename Game>
class Bench {
 public:
  explicit Bench(const TempFolder& project, const std::string& runFolder = "", RunOptions options = {}) {
    static std::uint64_t seed = 0;
    knownTweaks().clear();
    options.size = {400, 300};
    RunPlan plan(detail::GameModel<Game>::factory(), options);
    plan.setup.seed = ++seed;
    plan.saveFolder = std::make_shared<SaveFolder>(project / "saves");
    CommandLine line;
    if (!runFolder.empty()) link = std::make_unique<dev::Link>(project / runFolder);
    EXPECT_TRUE(!link || link->prepare(plan, line));
    loop = std::make_unique<InteractiveLoop>(*GameRun::start(std::move(plan), line));
    bench = std::make_unique<Workbench>(*loop, project / "game.tweaks", link.get());
    EXPECT_TRUE(!link || link->resume(*loop));
    frames(1);
  }

  void frames(int count) {
    for (; count > 0; --count) {
      const Vec2 size{400 + bench->panelWidth(), 300};
      bench->resize({size, size});
      screen = bench->frame(now += 1.0 / 60);
      EXPECT_TRUE(!link || link->exchange(*loop, {.focused = true}, now));
    }
  }
  void down(Key key) { bench->handle(InputEvent::down(key)); }
  void up(Key key) { bench->handle(InputEvent::up(key)); }
  void tap(Key key) {
    down(key);
    up(key);
  }
  void hold(Key key, int steps) {
    down(key);
    frames(steps);
    up(key);
  }
  /// `point` is within the panel.
  void pointAt(Vec2 point) { bench->handle(InputEvent::move(point + Vec2{400, 0})); }
  overlay::TweakPanel::Row row(std::string_view name) const {
    const auto rows = bench->panel().rows();
    return *std::ranges::find(rows, name, &overlay::TweakPanel::Row::name);
  }

  std::int64_t steps() const { return loop->simulation().steps(); }
  const Game& game() const { return static_cast<detail::GameModel<Game>&>(loop->simulation().game()).game; }
  Color pixel(int x, int y) const { return screen->picture->toImage().toImageData().pixel(x, y); }

  std::unique_ptr<dev::Link> link;
  std::unique_ptr<InteractiveLoop> loop;
  std::unique_ptr<Workbench> bench;
  std::optional<Screen> screen;
  double now = 1;
};

}  // namespace gesso::test
