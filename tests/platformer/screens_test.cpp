#include "platformer/game.hpp"
#include "platformer/sounds.hpp"

#include <gesso/engine/testing/harness.hpp>

#include "support/warning_log.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace platformer {
namespace {

using Saves = std::vector<std::pair<std::string, std::string>>;

Harness<Game> atTitle(const Saves& saves = {}) {
  Harness<Game> game(runOptions(), {.saves = saves});
  game.step(10);
  return game;
}

Harness<Game> atFirstLevel(Harness<Game> game = atTitle(), Key start = Key::Enter) {
  game.tap(start);
  EXPECT_TRUE(game.stepUntil([](const Game& now) { return now.screens.is<Play>(); }, 60));
  game.step(30);
  return game;
}

Play& playOf(Harness<Game>& game) { return *game.game().screens.find<Play>(); }

void press(Harness<Game>& game, std::initializer_list<Key> keys) {
  for (const Key key : keys) {
    game.tap(key);
    game.step();
  }
}

/// Encloses the pixels of `area` that are exactly `color`.
Rect inkOf(const ImageData& picture, const Rect& area, Color color) {
  Vec2 least{1e9, 1e9};
  Vec2 most{};
  for (int y = static_cast<int>(area.y); y < area.bottom(); ++y) {
    for (int x = static_cast<int>(area.x); x < area.right(); ++x) {
      if (picture.pixel(x, y) != color) continue;
      least = {std::min(least.x, 1.0 * x), std::min(least.y, 1.0 * y)};
      most = {std::max(most.x, x + 1.0), y + 1.0};
    }
  }
  return {least.x, least.y, most.x - least.x, most.y - least.y};
}

TEST(Platformer, TheReplayFinishesEveryLevelWithEveryGem) {
  const test::WarningLog log;
  Harness<Game> game(runOptions());
  const Result<void> played = game.verifyReplay(GESSO_REPLAY);
  ASSERT_TRUE(played) << played.error().message << "\nIf the change is meant, run scripts/record_platformer.";
  const Ending* ending = game.game().screens.find<Ending>();
  ASSERT_TRUE(ending && ending->won && ending->isBest);
  EXPECT_EQ(playOf(game).number, 2);
  const std::vector<Playback> sounds = game.takeSounds();
  EXPECT_EQ(std::ranges::count(sounds, SoundGroup::Music, [](const Playback& each) { return each.options.group; }), 5);
  EXPECT_GT(ending->score, 9 * 500);

  game.tap(Key::Enter);
  game.send({.type = InputEvent::Type::Text, .text = "小狐"});
  game.step();
  const BestScore best = atTitle(game.saves()).game().shared.profile.best;
  EXPECT_EQ(best.score, ending->score);
  EXPECT_EQ(best.name, "Fox小狐");
  EXPECT_TRUE(log.messages().empty());
}

TEST(Platformer, TheRecordingFromTheFirstReleaseStillFinishesIt) {
  Harness<Game> game(runOptions());
  ASSERT_TRUE(game.playReplay(GESSO_OLD_REPLAY));
  const Ending* ending = game.game().screens.find<Ending>();
  ASSERT_TRUE(ending && ending->won);
  EXPECT_GT(ending->score, 9 * 500);
}

TEST(Platformer, TheBetterScoreOfTwoWindowsStays) {
  Harness<Game> game = atTitle({{"best", serializeState(BestScore{500, "Own"})}});
  game.changeSave("best", serializeState(BestScore{20, "Worse"}));
  game.step();
  EXPECT_EQ(atTitle(game.saves()).game().shared.profile.best.name, "Own");
  game.changeSave("best", serializeState(BestScore{900, "Better"}));
  game.step();
  EXPECT_EQ(game.game().shared.profile.best.score, 900);
}

TEST(Platformer, TheTitleAndThePromptAreCentredInEitherLanguage) {
  Harness<Game> game = atTitle();
  const ImageData english = game.picture();
  press(game, {Key::ArrowUp, Key::Enter});
  const ImageData chinese = atTitle(game.saves()).picture();
  EXPECT_EQ(english.pixel(200, 324), Color("#2c3e50"));
  std::vector<double> widths;
  for (const ImageData& picture : {english, chinese}) {
    const Rect title = inkOf(picture, {400, 220, 352, 80}, "#ecf0f1");
    const Rect prompt = inkOf(picture, {400, 310, 352, 50}, "#ecf0f1");
    EXPECT_NEAR(title.center().x, 576, 4);
    EXPECT_NEAR(title.bottom(), 324 - 50, 7);
    EXPECT_NEAR(title.height, 40, 8);
    EXPECT_NEAR(prompt.center().x, 576, 4);
    EXPECT_NEAR(prompt.bottom(), 324 + 20, 4);
    widths.push_back(title.width);
  }
  EXPECT_NEAR(widths[1], 2 * 48, 8);
  EXPECT_GT(widths[0], 140);
}

TEST(Platformer, KeysAndAPadBothPlayIt) {
  for (const bool pad : {false, true}) {
    Harness<Game> game = atFirstLevel(atTitle(), pad ? Key::PadA : Key::Enter);
    const Vec2 start = playOf(game).level.hero.feet();
    game.send(pad ? InputEvent::tilt(PadAxis::LeftX, 1) : InputEvent::down(Key::ArrowRight));
    game.hold(pad ? Key::PadA : Key::Space);
    game.step(20);
    const Vec2 moved = playOf(game).level.hero.feet() - start;
    EXPECT_TRUE(moved.x > 25 && moved.y < -48);
    EXPECT_GT(game.game().entityCount(), 20);
  }
}

TEST(Platformer, PauseFreezesTheLevelAndItsEffects) {
  Harness<Game> game = atFirstLevel();
  game.tap("jump");
  game.hold("pause");
  game.step();
  const std::uint64_t frozen = hashState(playOf(game));
  game.step(100);
  ASSERT_TRUE(game.game().screens.is<Pause>());
  game.release("pause");
  game.tap("pause");
  EXPECT_TRUE(game.game().screens.is<Play>());
  EXPECT_EQ(hashState(playOf(game)), frozen);
  game.step();
  EXPECT_NE(hashState(playOf(game)), frozen);
}

TEST(Platformer, LosingEveryHeartEndsTheGameAndOffersTheLevelAgain) {
  Harness<Game> game = atFirstLevel();
  game.hold("right");
  ASSERT_TRUE(game.stepUntil([](const Game& now) { return now.screens.is<Ending>(); }));
  EXPECT_FALSE(game.game().screens.find<Ending>()->won);
  game.release("right");
  game.step(5);
  game = atFirstLevel(game);
  EXPECT_EQ(playOf(game).level.hero.hearts, 3);
  EXPECT_EQ(playOf(game).score(), 0);
}

TEST(Platformer, OptionsTakeEffectAndAreThereInTheNextRun) {
  Harness<Game> first = atTitle();
  press(first, {Key::ArrowDown, Key::Enter, Key::ArrowDown, Key::ArrowLeft, Key::ArrowLeft});
  press(first, {Key::Tab, Key::Tab, Key::Tab, Key::Tab, Key::Tab, Key::Enter, Key::KeyJ, Key::Escape});
  EXPECT_FALSE(first.game().screens.find<Title>()->options);
  EXPECT_EQ(first.audio().volume(SoundGroup::Music), 0.25);

  Harness<Game> second = atFirstLevel(atTitle(first.saves()));
  EXPECT_EQ(second.audio().volume(SoundGroup::Music), 0.25);
  second.tap(Key::Space);
  EXPECT_TRUE(playOf(second).level.hero.body.onGround());
  second.tap(Key::KeyJ);
  EXPECT_FALSE(playOf(second).level.hero.body.onGround());
}

TEST(Platformer, ADamagedSaveIsReportedAndTheGameStarts) {
  const test::WarningLog log;
  EXPECT_TRUE(atTitle({{"best", std::string(40, '\0')}}).game().screens.is<Title>());
  EXPECT_EQ(log.messages().size(), 1u);
}

TEST(Platformer, EachTuneIsAudibleNeverClipsAndLoopsWithoutAClick) {
  for (const Tune tune : {Tune::Meadow, Tune::Ridge, Tune::Peaks, Tune::Title}) {
    const std::vector<float> samples = music(tune).samples();
    const float peak = std::abs(*std::max_element(samples.data(), samples.data() + samples.size()));
    EXPECT_TRUE(peak > 0.2 && peak < 0.9) << peak;
    EXPECT_NEAR(samples.front(), samples[samples.size() - 2], 0.02);
  }
}

TEST(Platformer, SurvivesAnyKeysOnAnyScreen) {
  constexpr Key keys[] = {Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp,  Key::ArrowDown,
                          Key::Enter,     Key::Escape,     Key::PadStart, Key::MouseLeft};
  const test::WarningLog log;
  Harness<Game> game = atTitle();
  Random random(1);
  int visits[4] = {};
  for (int step = 0; step < 30000; ++step) {
    const Key key = random.pick(keys);
    random.chance(0.2) ? game.hold(key) : game.release(key);
    if (random.chance(0.02)) game.send(InputEvent::move(random.inside({300, 0, 500, 648})));
    if (game.game().screens.is<Play>() && random.chance(0.01)) playOf(game).level.outcome = Level::Outcome::Lost;
    game.step();
    if (step % 1500 == 0) game.picture();
    ++visits[game.game().screens.stack().back().index()];
  }
  EXPECT_GT(std::ranges::min(visits), 100);
  EXPECT_TRUE(log.messages().empty());
}

}  // namespace
}  // namespace platformer
