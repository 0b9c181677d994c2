#include <gmock/gmock.h>
#include <gesso/canvas/image/image_file.hpp>
#include <gesso/engine/game/background_work.hpp>

#include "engine/runner/run_plan.hpp"
#include "support/listening.hpp"
#include "support/temp_folder.hpp"
#include "support/walker.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using testing::HasSubstr;

TEST(Harness, HoldsAndTapsActions) {
  Harness<Walker> run(Walker::options());
  run.hold("right");
  EXPECT_TRUE(run.stepUntil([](const Walker& game) { return game.position.x >= 140; }));
  EXPECT_EQ(run.steps(), 60);
  run.release("right");
  run.tap("jump");
  run.tap("jump");
  EXPECT_EQ(run.game().jumps, 2);
  EXPECT_FALSE(run.stepUntil([](const Walker& game) { return game.position.x > 140; }, 10));
  run.tap(Key::KeyQ);
  run.step(100);
  EXPECT_TRUE(run.hasQuit());
  EXPECT_EQ(run.steps(), 73);
}

TEST(Harness, ACopyPlaysOnByItselfWithTheSameRandomNumbers) {
  Harness<Walker> original(Walker::options(), {.seed = 5});
  original.hold("down");
  original.step(10);
  Harness<Walker> copy = original;
  copy.step(10);
  EXPECT_EQ(original.game().position.y, 40);
  original.step(10);
  EXPECT_EQ(original.dump(), copy.dump());
  EXPECT_EQ(original.hash(), copy.hash());
}

TEST(Harness, TheHashCoversRandomOnceItHasBeenDrawnFrom) {
  struct Dice {
    int steps = 0;
    void update(Step& step) {
      if (++steps == 2) step.random().next();
    }
    void draw(Canvas& /*canvas*/) const {}
  };
  Harness<Dice> one({}, {.seed = 1});
  Harness<Dice> other({}, {.seed = 2});
  for (Harness<Dice>* run : {&one, &other}) run->step();
  EXPECT_EQ(one.hash(), hashState(other.game()));
  for (Harness<Dice>* run : {&one, &other}) run->step();
  EXPECT_NE(one.hash(), other.hash());
}

TEST(Harness, TellsWhichSoundsWereAskedForAndHowTheySound) {
  Harness<Walker> run(Walker::options());
  run.tap("jump");
  const std::vector<float> heard = run.listen(6);
  EXPECT_EQ(heard.size(), 2U * 4800);
  EXPECT_NEAR(amplitudeAt(side(heard, 0), 1000), 0.4, 0.02);
  const std::vector<Playback> sounds = run.takeSounds();
  ASSERT_EQ(sounds.size(), 1U);
  EXPECT_TRUE(sounds[0].sound == Walker::beep());
  EXPECT_TRUE(run.takeSounds().empty());
}

TEST(Harness, AGoldenThatDiffersLeavesTheActualPictureAndADiff) {
  const TempFolder folder;
  Harness<Walker> run(Walker::options());
  EXPECT_THAT(run.matchGolden(folder / "start.png").error().message, HasSubstr("GESSO_UPDATE_GOLDEN=1"));
  setVariable("GESSO_UPDATE_GOLDEN", "1");
  EXPECT_TRUE(run.matchGolden(folder / "start.png"));
  setVariable("GESSO_UPDATE_GOLDEN", "");
  EXPECT_TRUE(run.matchGolden(folder / "start.png"));

  run.tap("right");
  EXPECT_THAT(run.matchGolden(folder / "start.png").error().message, HasSubstr("40 pixels differ"));
  EXPECT_TRUE(loadImage(folder / "start.actual.png")->toImageData() == run.picture());
  const ImageData diff = loadImage(folder / "start.diff.png")->toImageData();
  EXPECT_EQ(diff.pixel(20, 20), Color("red"));
  EXPECT_NE(diff.pixel(25, 20), Color("red"));
  EXPECT_TRUE(run.matchGolden(folder / "start.png", {.differentPixels = 40}));
  EXPECT_THAT(Harness<Walker>().matchGolden(folder / "start.png").error().message, HasSubstr("is 320 x 180, but"));
}

struct Work final : BackgroundWork {
  int total() const override { return 5; }
  int done() const override { return finished; }
  void waitUntil(int count) const override { finished = std::max(finished, count); }
  mutable int finished = 2;
};

struct Loader {
  Work work;
  int seen = 0;
  void update(Step& step) { seen = step.observe(work); }
  void draw(Canvas& canvas) const { canvas.fillRect(0, 0, seen, 1); }
};

TEST(Loading, IsTakenAsItIsLiveAwaitedHeadlessAndRepeatedInAReplay) {
  const RunPlan plan(detail::GameModel<Loader>::factory(), {});
  const auto after = [&](StepInput input, Loading loading) {
    Simulation simulation = plan.start();
    simulation.step(input, {.loading = loading});
    const Loader& game = static_cast<detail::GameModel<Loader>&>(simulation.game()).game;
    return std::vector{game.seen, game.work.finished, input.progress.at(0)};
  };
  EXPECT_THAT(after({}, Loading::Live), testing::Each(2));
  EXPECT_THAT(after({}, Loading::Wait), testing::Each(5));
  EXPECT_THAT(after({.progress = {3}}, Loading::Recorded), testing::Each(3));
}

/// Runs any code inside an update.
struct Scripted {
  std::function<void(Step&)> action;
  void update(Step& step) const { action(step); }
  void draw(Canvas& /*canvas*/) const {}
};

using SavedTexts = std::vector<std::pair<std::string, std::string>>;

SavedTexts withStep(const SavedTexts& saves, std::function<void(Step&)> action) {
  Harness<Scripted> run({}, {.saves = saves});
  run.game().action = std::move(action);
  run.step();
  return run.saves();
}

struct OldProgress {
  int level = 0;
  int lives = 0;
  std::vector<std::string> items{};
};

struct NewProgress {
  double volume = 0.8;
  std::vector<std::string> items{};
  int level = 0;
};

TEST(Saves, AnOlderOneLoadsAfterTheGameGainsAndLosesFields) {
  const SavedTexts saves = withStep({}, [](Step& step) { step.save("slot", OldProgress{4, 2, {"key", "一\n"}}); });
  NewProgress loaded;
  withStep(saves, [&](Step& step) { loaded = *step.load<NewProgress>("slot"); });
  EXPECT_EQ(dumpState(loaded), dumpState(NewProgress{0.8, {"key", "一\n"}, 4}));
}

TEST(Saves, AnAbsentOneGivesTheFallbackAndADamagedOneAnError) {
  const SavedTexts saves{{"cut", "gesso state 1\nvalue = 1"}, {"empty", ""}, {"zeros", std::string(99, '\0')}};
  const SavedTexts left = withStep(saves, [&](Step& step) {
    EXPECT_EQ(*step.load("absent", 7), 7);
    for (const auto& [slot, text] : saves) {
      EXPECT_TRUE(step.hasSave(slot));
      EXPECT_THAT(step.load(slot, 7).error().message, testing::StartsWith(slot + ".save: "));
      step.eraseSave(slot);
    }
  });
  EXPECT_TRUE(left.empty());
}

TEST(Saves, FailUntilTheSlotIsSavedAgain) {
  const WarningLog log;
  withStep({}, [](Step& step) {
    step.save("world", std::string(maxSaveBytes, 'x'));
    step.save("other", 1);
    EXPECT_TRUE(step.saveFailed());
    step.save("world", 1);
    EXPECT_FALSE(step.saveFailed());
  });
  EXPECT_THAT(log.messages(), testing::ElementsAre(HasSubstr("32 MiB")));
}

TEST(Saves, OneOverALimitIsReportedAndNotMade) {
  const WarningLog log;
  const SavedTexts saves = withStep({}, [](Step& step) {
    EXPECT_FALSE(step.saveFailed());
    step.save("", 1);
    EXPECT_TRUE(step.saveFailed());
    step.save(std::string(65, 'a'), 1);
    for (int slot = 0; slot <= 1000; ++slot) step.save(std::to_string(slot), 1);
  });
  EXPECT_EQ(saves.size(), 1000U);
  EXPECT_EQ(log.messages().size(), 3U);
}

}  // namespace
}  // namespace gesso::test
