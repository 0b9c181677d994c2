#include "pinball/game.hpp"

#include <gesso/engine/testing/harness.hpp>

#include "support/warning_log.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace pinball {
namespace {

class Pinball : public ::testing::Test {
 protected:
  Pinball() {
    harness.tap("launch");
    harness.step(30);
  }

  void plunge() {
    harness.hold("launch");
    harness.step(40);
    harness.release("launch");
    harness.step();
  }
  /// Moves the ball in play, and gives it a moment to hit something.
  void shoot(Vec2 from, Vec2 velocity, int steps = 4) {
    Body& ball = *match.table.world.bodies.begin();
    ball.teleport(from);
    ball.velocity = velocity;
    harness.step(steps);
  }
  void lose() { shoot({middle, 880}, {0, 900}); }
  bool happens(Happening what, int steps) {
    return harness.stepUntil([&](auto&) { return std::ranges::count(match.events, what, &Event::what) > 0; }, steps);
  }

  Harness<Game> harness{runOptions()};
  Match& match = harness.game().match;
};

TEST(PinballReplay, PlaysAWholeGameAndSavesItsScore) {
  const test::WarningLog log;
  Harness<Game> harness(runOptions());
  const Result<void> played = harness.verifyReplay(GESSO_REPLAY);
  ASSERT_TRUE(played) << played.error().message;
  const Game& game = harness.game();
  EXPECT_TRUE(game.match.over && !game.playing && game.match.ball == 3);
  EXPECT_GE(game.match.planets, 4);
  EXPECT_GT(game.lastScore, 20'000 * (1 + 2 + 3 + 4));
  EXPECT_EQ(Harness<Game>(runOptions(), {.saves = harness.saves()}).game().records.best, game.lastScore);
  harness.picture();
  EXPECT_TRUE(log.messages().empty());
}

TEST(PinballRecords, TheBetterScoreOfTwoWindowsStays) {
  Harness<Game> game(runOptions(), {.saves = {{"records", serializeState(Records{500})}}});
  game.changeSave("records", serializeState(Records{0, false}));
  game.step();
  const Records saved = Harness<Game>(runOptions(), {.saves = game.saves()}).game().records;
  EXPECT_EQ(saved.best, 500);
  EXPECT_FALSE(saved.music);
}

TEST(PinballDemo, PlaysByItselfInSilenceAndSavesNothing) {
  Harness<Game> harness(runOptions());
  harness.step(1800);
  EXPECT_GT(harness.game().match.score, 0);
  EXPECT_TRUE(harness.takeSounds().empty() && harness.saves().empty());
}

TEST(PinballDemo, ADamagedSaveIsReportedAndTheGameStarts) {
  const test::WarningLog log;
  EXPECT_EQ(Harness<Game>(runOptions(), {.saves = {{"records", "junk"}}}).game().records.best, 0);
  EXPECT_EQ(log.messages().size(), 1U);
}

TEST_F(Pinball, TheBallWaitsOnThePlungerAndThenReachesTheTopLanes) {
  harness.step(600);
  EXPECT_FALSE(match.table.laneIsEmpty());
  EXPECT_EQ(match.score, 0);
  plunge();
  EXPECT_TRUE(harness.stepUntil([&](auto&) { return std::ranges::count(match.lanesLit, true) == 1; }, 240));
}

TEST_F(Pinball, FromACradleEachFlipperCanMakeItsShotsByTimingAlone) {
  const std::vector<Part> shots[] = {{Part::Bumper, Part::Hole, Part::Shield, Part::RightOrbit},
                                     {Part::Bumper, Part::Target, Part::LeftOrbit}};
  for (const int side : {0, 1}) {
    Table rolling;
    rolling.flipper(side).raised = true;
    rolling.addBall(onSide(side, {165, 765}));
    for (int step = 0; step < 200; ++step) rolling.world.update(1.0 / 60);
    rolling.flipper(side).raised = false;
    std::vector<Part> made;
    for (int wait = 0; wait < 40; ++wait) {
      rolling.world.update(1.0 / 60);
      Table shot = rolling;
      shot.flipper(side).raised = true;
      for (int step = 0; step < 40; ++step) {
        shot.world.update(1.0 / 60);
        for (const WallHit& hit : shot.world.wallHits()) made.push_back(partOf(hit.tag));
      }
    }
    for (const Part part : shots[side]) EXPECT_GT(std::ranges::count(made, part), 0) << side << " " << tagOf(part);
  }
}

TEST_F(Pinball, AFlipperAnswersItsKeyWithAThudOnItsOwnSide) {
  harness.tap(Key::KeyM);
  harness.step(60);
  harness.hold(Key::ArrowLeft);
  const std::vector<float> heard = harness.listen(6);
  EXPECT_LT(match.table.flipper(0).tip().y, match.table.flipper(1).tip().y - 50);
  double loudness[2] = {};
  for (std::size_t i = 0; i < heard.size(); ++i) loudness[i % 2] += std::abs(heard[i]);
  EXPECT_GT(loudness[0], 1.1 * loudness[1]);
  EXPECT_GT(loudness[1], 1);
}

TEST_F(Pinball, AnEarlyLossIsSavedOnceAndThreeLostBallsEndTheGame) {
  plunge();
  lose();
  ASSERT_TRUE(happens(Happening::Launch, 120));
  for (const int ball : {1, 2, 3}) {
    EXPECT_EQ(match.ball, ball);
    EXPECT_FALSE(match.over);
    lose();
    harness.step(140);
  }
  EXPECT_TRUE(match.over);
}

TEST_F(Pinball, TheTargetsLightTheHoleWhichStartsAMultiballWithJackpots) {
  for (int i = 0; i < targetCount; ++i) {
    EXPECT_FALSE(match.multiballLit);
    shoot(lerp(dropTarget(i).from, dropTarget(i).to, 0.5) + Vec2{15, 20}, {-300, -400});
    EXPECT_FALSE(match.table.targetIsUp(i));
  }
  shoot(blackHole + Vec2{-12, 30}, {200, -500});
  EXPECT_TRUE(match.multiball && !match.table.laneIsEmpty());
  EXPECT_TRUE(harness.stepUntil([&](auto&) { return match.table.world.bodies.size() == 3; }, 150));
  shoot({45, 320}, {0, -900}, 0);
  EXPECT_TRUE(happens(Happening::Jackpot, 4));
}

TEST_F(Pinball, ThreeLanesRaiseTheMultiplierAndTheFlippersMoveTheirLights) {
  shoot(lanes[0] - Vec2{0, 20}, {0, 300});
  harness.tap("right");
  EXPECT_EQ(match.lanesLit, (std::array{false, true, false}));
  shoot(lanes[0] - Vec2{0, 20}, {0, 300});
  shoot(lanes[2] - Vec2{0, 20}, {0, 300});
  EXPECT_EQ(match.multiplier, 2);
}

TEST_F(Pinball, AShieldKicksOneBallBackIntoPlay) {
  shoot(outlane - Vec2{0, 40}, {0, 300}, 40);
  EXPECT_LT(match.table.world.bodies.begin()->position.y, 640);
  shoot(outlane - Vec2{0, 40}, {0, 300});
  EXPECT_TRUE(happens(Happening::Drain, 120));
}

TEST_F(Pinball, TooManyNudgesTiltTheTableUntilTheNextBall) {
  plunge();
  for (int nudges = 0; nudges < 3; ++nudges) {
    EXPECT_FALSE(match.tilted);
    harness.tap("nudge");
  }
  harness.hold("left");
  EXPECT_TRUE(happens(Happening::Bonus, 1800));
  EXPECT_TRUE(match.score == 0 && !match.table.flipper(0).raised);
  harness.step(140);
  EXPECT_TRUE(match.ball == 2 && match.table.flipper(0).raised);
}

}  // namespace
}  // namespace pinball
