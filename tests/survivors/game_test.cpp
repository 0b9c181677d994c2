#include "survivors/game.hpp"

#include "support/warning_log.hpp"

#include <gmock/gmock.h>

namespace survivors {
namespace {

using Type = InputEvent::Type;
using Saves = std::vector<std::pair<std::string, std::string>>;

Harness<Game> nightOf(int players, int minute = 0) {
  Harness<Game> run(Game::options(), {.flags = {{"minute", std::to_string(minute)}}, .players = players});
  run.step(2);
  return run;
}

Harness<Game> titleWith(const Saves& saves) {
  Harness<Game> run(Game::options(), {.saves = saves});
  run.step(5);
  return run;
}

void press(Harness<Game>& run, std::initializer_list<Key> keys) {
  for (const Key key : keys) {
    run.tap(key);
    run.step(2);
  }
}

TEST(Survivors, TheRecordedNightGoesFromTheTitleToTheDawn) {
  const test::WarningLog log;
  Harness<Game> run(Game::options());
  const Result<void> played = run.verifyReplay(GESSO_REPLAY);
  ASSERT_TRUE(played) << played.error().message;
  EXPECT_EQ(run.game().screen, Screen::Ending);
  EXPECT_EQ(run.game().night.outcome, Outcome::Won);
  EXPECT_EQ(run.game().night.partySize(), 2);
  EXPECT_GT(run.game().night.time, lichTime);
  EXPECT_EQ(titleWith(run.saves()).game().record.dawns, 1);
  EXPECT_THAT(log.messages(), testing::IsEmpty());
}

TEST(Survivors, ASavedNightGoesOnExactlyAsItWouldHave) {
  Harness<Game> first = nightOf(1, 8);
  first.step(90);
  ASSERT_GT(first.game().night.enemies.size(), 1900U);
  press(first, {Key::Escape});
  ASSERT_EQ(first.game().screen, Screen::Paused);

  Harness<Game> second = titleWith(first.saves());
  press(second, {Key::Enter, Key::Enter});
  second.tap(Key::Enter);
  first.tap(Key::Escape);
  for (Harness<Game>* run : {&first, &second}) {
    ASSERT_EQ(run->game().screen, Screen::Playing);
    run->hold("left", 0);
    run->step(120);
  }
  EXPECT_GT(second.game().night.time, 8 * 60 + 3);
  EXPECT_EQ(hashState(second.game().night), hashState(first.game().night));
}

TEST(Survivors, ClosingTheWindowSavesTheNightAndLosingItErasesThat) {
  Harness<Game> first = nightOf(1, 1);
  first.send({.type = Type::CloseRequest});
  first.step();
  Harness<Game> second = titleWith(first.saves());
  ASSERT_NEAR(second.game().savedTime.value_or(0), 60, 0.1);
  press(second, {Key::Enter, Key::Enter, Key::Enter});
  second.game().night.heroes.at(0).health = 0;
  ASSERT_TRUE(second.stepUntil([](const Game& game) { return game.screen == Screen::Ending; }));
  EXPECT_FALSE(titleWith(second.saves()).game().savedTime);
}

TEST(Survivors, ADamagedSaveIsNamedOnTheTitleAndNotOffered) {
  Night odd = nightOf(1).game().night;
  odd.heroes.at(0).character = 9;
  for (const std::string& text : {std::string("nonsense"), serializeState(odd)}) {
    const test::WarningLog log;
    const Harness<Game> run = titleWith({{"night", text}});
    EXPECT_FALSE(run.game().savedTime);
    EXPECT_THAT(run.game().notice, testing::HasSubstr("night"));
  }
}

TEST(Survivors, VolumeFullScreenAndKeysOutlastTheProgram) {
  using enum Key;
  Harness<Game> first = titleWith({});
  press(first, {ArrowDown, ArrowDown, Enter, ArrowDown, ArrowLeft, ArrowLeft, KeyE});
  first.tap(Enter);
  ASSERT_EQ(first.window().fullScreen, true);
  first.send({.type = Type::WindowChange, .device = 1, .value = {1280, 720}});
  press(first, {KeyE, ArrowDown, Enter, KeyI, Escape});

  Harness<Game> second(Game::options(), {.saves = first.saves()});
  EXPECT_NEAR(second.audio().masterVolume(), 0.8 - 2 * 0.05, 1e-9);
  EXPECT_EQ(second.window().fullScreen, true);
  second.step(5);
  press(second, {Enter, Enter, Enter});
  second.hold(KeyI);
  second.step(10);
  EXPECT_NEAR(second.game().night.heroes.at(0).body.position.y, second.game().yard.start.y - 72.0 / 6, 1e-6);
}

TEST(Survivors, TimeStandsStillUntilEveryPlayerHasChosenACard) {
  Harness<Game> run = nightOf(2);
  Night& night = run.game().night;
  night.experience = night.experienceNeeded();
  run.step(3);
  const double time = night.time;
  run.tap("dash", 1);
  EXPECT_EQ(night.heroes[1].offer.size(), 3U) << "a dash must not choose a card unseen";
  run.step(30);
  const Gift gift = night.heroes[1].offer.at(0);
  const int rank = night.heroes[1].rank(gift);
  run.tap("dash", 1);
  run.step(30);
  EXPECT_EQ(night.heroes[1].rank(gift), rank + 1);
  EXPECT_EQ(night.time, time);
  run.tap("dash", 0);
  run.step(30);
  EXPECT_NEAR(night.time, time + 0.5, 1e-9);
}

TEST(Survivors, AFriendRaisesTheFallenInTwoSeconds) {
  Harness<Game> run = nightOf(2);
  Hero& hero = run.game().night.heroes[0];
  hero.health = 0;
  run.step(118);
  EXPECT_FALSE(hero.standing());
  run.step(4);
  EXPECT_GE(hero.health, 50);
}

TEST(Survivors, TheDeadFindTheirWayRoundACrypt) {
  Harness<Game> run = nightOf(1);
  Game& game = run.game();
  Hero& hero = game.night.heroes[0];
  hero.ranks = {};
  hero.body.position = game.yard.start + Vec2{160, -70};
  const Vec2 behind = hero.body.position + Vec2{0, -95};
  ASSERT_TRUE(game.yard.walls.raycast(behind, hero.body.position));
  game.night.enemies.clear();
  game.night.spawn(Breed::Skeleton, behind);
  EXPECT_TRUE(run.stepUntil(
      [&](const Game& now) {
        const Vec2 at = now.night.enemies[0].body.position;
        EXPECT_EQ(now.yard.walls.kindAt(now.yard.walls.cellAt(at)), 0);
        return distance(at, hero.body.position) < 12;
      },
      9 * 60));
}

TEST(Survivors, EveryScreenAndEveryPictureIsDrawnWithoutAWarning) {
  const test::WarningLog log;
  Harness<Game> run = nightOf(4, 9);
  for (Hero& hero : run.game().night.heroes) hero.ranks.fill(3);
  for (int breed = 0; breed < std::ssize(breeds) - 1; ++breed)
    run.game().night.spawn(static_cast<Breed>(breed), run.game().yard.start + Vec2{130, 0});
  for (int turn = 0; turn < 8; ++turn) {
    run.step(25);
    run.picture();
  }
  for (const Screen screen : {Screen::Title, Screen::Lobby, Screen::Muster, Screen::Paused, Screen::Ending}) {
    run.game().screen = screen;
    run.picture();
  }
  const SpriteSheet& sheet = *run.game().assets.find<SpriteSheet>("sprites");
  for (const GiftInfo& gift : gifts) EXPECT_TRUE(sheet.findTag(gift.icon)) << gift.icon;
  EXPECT_THAT(log.messages(), testing::IsEmpty());
}

TEST(Survivors, AMatchOnABadLineTakesInALatecomerAndEndsOnOneState) {
  MatchHarness<Game> match(Game::options(), {.flags = {{"minute", "2"}}, .players = 2},
                           {.roundTrip = 0.1, .loss = 0.05, .jitter = 0.01});
  match.hold("right", 1);
  match.step(180);
  const int late = match.join();
  match.step(400);
  EXPECT_EQ(match.game(late).night.partySize(), 3);
  EXPECT_GT(match.game(late).night.heroAt(1)->body.position.x, match.game(late).yard.start.x + 30);
  EXPECT_TRUE(match.game(late).night.choosing()) << "the latecomer is owed cards";
  const Result<void> finished = match.finish();
  EXPECT_TRUE(finished) << finished.error().message;
}

}  // namespace
}  // namespace survivors
