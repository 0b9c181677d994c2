#include <gmock/gmock.h>

#include "support/tally.hpp"
#include "support/temp_folder.hpp"

namespace gesso {
namespace {

using test::Tally;
using testing::HasSubstr;

constexpr NetworkConditions ordinary{.roundTrip = 0.08, .loss = 0.03, .jitter = 0.005};

void fire(MatchHarnessBase& match, int peer) {
  match.hold("fire", peer);
  match.step(2);
  match.release("fire", peer);
  match.step(2);
}

TEST(Membership, OwnInputShowsAfterTheInputDelayHoweverSlowTheLine) {
  MatchHarness<Tally> match(Tally::options(), {}, {.roundTrip = 0.2});
  match.step(120);
  const std::int64_t pressedAt = match.status(1).steps;
  match.hold("fire", 1);
  while (match.game(1).scores[1].shots == 0) match.step();
  EXPECT_EQ(match.status(1).steps - pressedAt, Tally::multiplayer.inputDelay + 1);
  EXPECT_EQ(match.game(0).scores[1].shots, 0);
}

TEST(Membership, ALateJoinerGetsASnapshotWithWhatIsHeldAndPlaying) {
  MatchHarness<Tally> match(Tally::options(), {}, ordinary);
  match.step(10);
  match.hold("right", 0);
  match.send(InputEvent::tilt(PadAxis::RightY, 0.7), 1);
  match.send(InputEvent::move({12.5, 40}), 1);
  match.step(100);
  const int late = match.join();
  for (int shot = 0; shot < 30; ++shot) fire(match, 0);
  fire(match, late);
  ASSERT_TRUE(match.finish());
  EXPECT_TRUE(match.status(late).hadSnapshot);
  EXPECT_EQ(match.game(late).scores[1].pointer, Vec2(12.5, 40));
  EXPECT_EQ(match.game(0).scores[2].shots, 1);
  EXPECT_EQ(match.game(0).scores[2].joins, 1);
  EXPECT_EQ(match.status(0).stalls, 0);
}

/// Nothing can say where its picture came from.
struct Homemade : Tally {
  Image picture{};
  GESSO_FIELDS(GESSO_BASE(Tally), picture)

  void update(Step& step) {
    Tally::update(step);
    if (step.index() == 20) picture = Canvas(4, 4).toImage();
  }
};

TEST(Membership, AGameThatCannotBeSentIsPlayedFromItsStart) {
  MatchHarness<Homemade> match(Tally::options(), {}, ordinary);
  for (int shot = 0; shot < 200; ++shot) fire(match, shot % 2);
  const int late = match.join();
  match.step(90);
  ASSERT_TRUE(match.finish());
  EXPECT_FALSE(match.status(late).hadSnapshot);
  EXPECT_EQ(match.status(late).player, 2);
  EXPECT_LT(match.takeSounds(late).size(), 10U);
}

TEST(Membership, ASpectatorFollowsWithoutASeatAGuessOrAVoice) {
  MatchHarness<Tally> match(Tally::options(), {}, ordinary);
  const int spectator = match.watch();
  for (int shot = 0; shot < 60; ++shot) fire(match, shot % 3);
  EXPECT_EQ(match.picture(spectator).pixel(5, 195), Color("blue"));
  EXPECT_EQ(match.picture(1).pixel(5, 195), Color("blue"));
  EXPECT_EQ(match.picture(1).pixel(15, 195), Color("red"));
  match.cut(spectator, 4);
  match.step(300);
  ASSERT_TRUE(match.finish());
  EXPECT_EQ(match.status(spectator).player, -1);
  EXPECT_EQ(match.status(spectator).rollbacks, 0);
  EXPECT_EQ(match.status(0).stalls, 0);
  EXPECT_EQ(match.game(spectator).shotsByAll, 40);
}

TEST(Membership, TheOthersPlayOnWithoutOneWhoIsCutOffAndReleaseTheirKeys) {
  for (const double seconds : {5.0, 8.0}) {  // The longer takes a new connection.
    MatchHarness<Tally> match(Tally::options(), {}, ordinary);
    match.step(5);
    match.hold("right", 1);
    match.step(60);
    match.cut(1, seconds);
    match.step(180);
    const double stoppedAt = match.game(0).scores[1].position.x;
    match.step(60);
    EXPECT_EQ(match.game(0).scores[1].position.x, stoppedAt);
    EXPECT_GT(match.game(0).scores[1].stepsAway, 60);
    match.step(400);
    ASSERT_TRUE(match.finish());
    EXPECT_GT(match.game(0).scores[1].position.x, stoppedAt + 60);
    EXPECT_EQ(match.game(0).scores[1].joins, 1);
    EXPECT_EQ(match.status(1).player, 1);
  }
}

TEST(Membership, ItSurvivesACutOfEverybodyAtOnce) {
  MatchHarness<Tally> match(Tally::options(), {.players = 3}, ordinary);
  match.step(60);
  for (int peer = 0; peer < 3; ++peer) match.cut(peer, 5);
  match.step(400);
  for (int peer = 0; peer < 3; ++peer) fire(match, peer);
  ASSERT_TRUE(match.finish());
  for (int player = 0; player < 3; ++player) EXPECT_EQ(match.game(0).scores[player].shots, 1);
}

TEST(Membership, TheMatchOutlivesItsHostAndANewcomerTakesTheSeat) {
  MatchHarness<Tally> match(Tally::options(), {}, ordinary);
  match.step(60);
  match.leave(0);
  match.step(60);
  const int newcomer = match.join();
  match.step(90);
  ASSERT_TRUE(match.finish());
  EXPECT_EQ(match.status(newcomer).player, 0);
  EXPECT_EQ(match.game(1).scores[0].leaves, 1);
  EXPECT_EQ(match.game(1).scores[0].joins, 2);
  EXPECT_EQ(match.game(1).scores[0].stepsAway, 0);
}

TEST(Membership, AFifthPlayerIsToldThatTheSeatsAreTaken) {
  MatchHarness<Tally> match(Tally::options(), {.players = 4}, ordinary);
  const int fifth = match.join();
  match.step(90);
  EXPECT_THAT(match.status(fifth).failure, HasSubstr("all 4 seats are taken"));
  EXPECT_TRUE(match.status(3).playing);
}

struct Doorman : Tally {
  GESSO_FIELDS(GESSO_BASE(Tally))

  void update(Step& step) {
    Tally::update(step);
    step.allowJoining(step.index() >= 200);
    if (step.player(1).input().pressed(Key::KeyQ)) step.player(1).leave();
  }
};

TEST(Membership, ANewcomerWaitsUntilTheGameAllowsJoiningAndLeaveEndsOnlyThatPeer) {
  MatchHarness<Doorman> match(Tally::options(), {}, ordinary);
  const int late = match.join();
  match.step(150);
  EXPECT_EQ(match.game(late).scores[2].joins, 0);
  match.hold(Key::KeyQ, 1);
  match.step(100);
  EXPECT_TRUE(match.status(1).ended);
  ASSERT_TRUE(match.finish());
  EXPECT_EQ(match.game(late).scores[2].joins, 1);
  EXPECT_EQ(match.game(late).scores[1].leaves, 1);
}

TEST(Membership, ALostRelayEndsTheMatchWithAMessageAndAWholeRecording) {
  MatchHarness<Tally> match(Tally::options(), {}, ordinary);
  for (int shot = 0; shot < 30; ++shot) fire(match, shot % 2);
  match.stopRelay();
  match.step(660);
  const test::TempFolder folder;
  for (int peer = 0; peer < 2; ++peer) {
    EXPECT_TRUE(match.status(peer).ended);
    EXPECT_THAT(match.status(peer).failure, HasSubstr("lost the relay"));
    ASSERT_TRUE(match.writeRecording(peer, folder / "match.replay"));
    Harness<Tally> offline(Tally::options());
    ASSERT_TRUE(offline.verifyReplay(folder / "match.replay"));
    EXPECT_EQ(offline.hash(), match.hash(peer));
    EXPECT_GT(offline.steps(), 100);
  }
}

TEST(Membership, LongTextArrivesWholeOverSeveralSteps) {
  MatchHarness<Tally> match(Tally::options(), {}, ordinary);
  match.step(5);
  std::string text;
  for (int count = 0; count < 700; ++count) text += "日本é";
  match.send({.type = InputEvent::Type::Text, .text = text}, 1);
  match.step(60);
  ASSERT_TRUE(match.finish());
  EXPECT_EQ(match.game(0).scores[1].said, text);
}

}  // namespace
}  // namespace gesso
