#include <gtest/gtest.h>

#include "support/tally.hpp"
#include "support/temp_folder.hpp"

namespace gesso {
namespace {

using test::Tally;

/// Every peer that there is presses, steers and points at random.
void fidget(MatchHarnessBase& match, int peers, Random& random, int steps) {
  constexpr const char* actions[] = {"left", "right", "up", "down", "fire"};
  for (; steps > 0; --steps) {
    for (int peer = 0; peer < peers; ++peer) {
      const char* const action = random.pick(actions);
      if (random.chance(0.1)) random.chance(0.5) ? match.hold(action, peer) : match.release(action, peer);
      if (random.chance(0.1)) match.send(InputEvent::tilt(PadAxis::RightX, random.between(-1, 1)), peer);
      if (random.chance(0.05)) match.send(InputEvent::move(random.inside({0, 0, 320, 200})), peer);
    }
    match.step();
  }
}

class BadNetworks : public testing::TestWithParam<int> {};

TEST_P(BadNetworks, FiftyMatchesWithACutAndARejoinEndAsTheirInputsDoOffline) {
  const test::TempFolder folder;
  for (int number = 50 * GetParam(); number < 50 * (GetParam() + 1); ++number) {
    SCOPED_TRACE("match " + std::to_string(number));
    Random random(number);
    const int players = 2 + number % 3;
    const double badness = number % 4 == 0 ? 1 : random.unit();
    const double roundTrip = number % 4 == 0 ? 0.25 : random.between(0, 0.25);
    MatchHarness<Tally> match(
        Tally::options(), {.seed = random.next(), .players = players},
        {.roundTrip = roundTrip, .loss = 0.2 * badness, .jitter = 0.04 * badness, .duplicates = 0.1});
    fidget(match, players, random, random.integer(10, 90));
    match.cut(random.integer(0, players - 1), 5);
    fidget(match, players, random, 420);

    const int crashed = random.integer(0, players - 1);
    match.kill(crashed);
    fidget(match, players, random, 150);
    const int rejoined = match.join();
    for (int wait = 0; match.status(rejoined).player < 0 && wait < 900; ++wait) fidget(match, players + 1, random, 1);
    fidget(match, players + 1, random, 60);
    const Result<void> finished = match.finish();
    ASSERT_TRUE(finished) << finished.error().message;

    EXPECT_TRUE(match.status(rejoined).hadSnapshot);
    EXPECT_EQ(match.status(rejoined).player, crashed);
    EXPECT_GT(match.game(rejoined).scores[crashed].stepsAway, 0);
    ASSERT_TRUE(match.writeRecording(number % 2 == 0 ? rejoined : (crashed + 1) % players, folder / "match.replay"));
    Harness<Tally> offline(Tally::options());
    ASSERT_TRUE(offline.verifyReplay(folder / "match.replay"));
    for (int peer = 0; peer <= players; ++peer) {
      if (peer == crashed) continue;
      ASSERT_EQ(match.hash(peer), offline.hash()) << "peer " << peer;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(FiveHundred, BadNetworks, testing::Range(0, 10));

TEST(OrdinaryNetworks, UnderOnePercentOfFramesStallAndTheGameKeepsTime) {
  for (int players = 2; players <= 4; ++players) {
    MatchHarness<Tally> match(Tally::options(), {.players = players}, {.roundTrip = 0.1, .loss = 0.05, .jitter = 0.01});
    Random random(players);
    fidget(match, players, random, 3600);
    for (int peer = 0; peer < players; ++peer) {
      const MatchStatus status = match.status(peer);
      EXPECT_LT(100 * status.stalls, status.frames);
      EXPECT_NEAR(status.steps, 3600, 20);
      EXPECT_GT(status.rollbacks, 100);
    }
  }
}

TEST(OrdinaryNetworks, APlayerWhoMovesBothSticksWithoutRestSendsUnder8KilobytesASecond) {
  for (const NetworkConditions network :
       {NetworkConditions{.roundTrip = 0.1, .loss = 0.05}, {.roundTrip = 0.25, .loss = 0.2}}) {
    MatchHarness<Tally> match(Tally::options(), {.players = 4}, network);
    Random random;
    for (int step = 0; step < 1800; ++step) {
      for (int axis = 0; axis < 4; ++axis)
        match.send(InputEvent::tilt(static_cast<PadAxis>(axis), random.between(-1, 1)), 1);
      match.step();
    }
    EXPECT_LT(match.status(1).bytesSent, 30 * 8000);
  }
}

TEST(OrdinaryNetworks, NoPressIsLostOrDoubled) {
  MatchHarness<Tally> match(Tally::options(), {.players = 3},
                            {.roundTrip = 0.2, .loss = 0.2, .jitter = 0.05, .duplicates = 0.3});
  match.step(5);
  for (int shot = 0; shot < 300; ++shot) {
    match.hold("fire", shot % 3);
    match.step(shot % 2);
    match.release("fire", shot % 3);
  }
  ASSERT_TRUE(match.finish());
  for (int player = 0; player < 3; ++player) EXPECT_EQ(match.game(0).scores[player].shots, 100);
  EXPECT_EQ(match.game(2).shotsByAll, 300);
}

}  // namespace
}  // namespace gesso
