// Who gets a seat, and whose each key and pad is.

#include <gmock/gmock.h>

#include "engine/game/couch.hpp"
#include "support/warning_log.hpp"

#include <gesso/engine/testing/harness.hpp>

#include <cmath>

namespace gesso::test {
namespace {

using Type = InputEvent::Type;

class Players : public testing::Test {
 protected:
  const Couch::Notes& seat(int index) { return run.game().seats[index]; }

  void give(const InputEvent& event) {
    run.send(event);
    run.step();
  }
  void press(Key key, int pad = 0) {
    give(InputEvent::down(key, pad));
    give(InputEvent::up(key, pad));
  }
  void rebind(int player, std::string action, std::vector<Key> keys) {
    run.game().rebindings.push_back({player, {std::move(action), std::move(keys)}});
    run.step();
  }
  void allowJoining(bool allowed) {
    run.game().open = allowed;
    run.step();
  }

  Harness<Couch> run{Couch::options()};
};

TEST_F(Players, APressTakesASeatAndDoesNothingElse) {
  run.step(3);
  EXPECT_EQ(run.game().count, 0);
  give(InputEvent::down(Key::Space));
  EXPECT_TRUE(seat(0).joined && seat(0).connected && seat(0).jumping);
  EXPECT_EQ(seat(0).jumps, 0);
  give(InputEvent::up(Key::Space));
  press(Key::Space);
  EXPECT_EQ(seat(0).jumps, 1);
  EXPECT_EQ(seat(0).joins, 1);
  EXPECT_EQ(run.game().count, 1);
}

TEST_F(Players, NobodyJoinsByAKeyWithNoUseOrByAPadAtRest) {
  press(Key::KeyP);
  press(Key::MouseLeft);
  give(InputEvent::move({5, 5}));
  give({.type = Type::PadConnect});
  give(InputEvent::tilt(PadAxis::LeftX, 0.9));
  EXPECT_EQ(run.game().count, 0);
}

TEST_F(Players, EachHalfOfTheKeyboardIsOnePlayers) {
  press(Key::Enter);
  press(Key::KeyW);
  run.hold(Key::ArrowLeft);
  run.hold(Key::KeyS);
  press(Key::Space);
  EXPECT_EQ(run.game().count, 2);
  EXPECT_EQ(seat(0).movement, (Vec2{-1, 0}));
  EXPECT_EQ(seat(1).movement, (Vec2{0, 1}));
  EXPECT_EQ(seat(0).jumps, 0);
  EXPECT_EQ(seat(1).jumps, 1);
  EXPECT_EQ(seat(2).movement, Vec2{});
}

TEST_F(Players, WhileJoiningIsOffALoneTypistHasTheWholeKeyboard) {
  press(Key::Space);
  allowJoining(false);
  press(Key::PadA);
  give(InputEvent::down(Key::ArrowRight));
  EXPECT_EQ(run.game().count, 1);
  EXPECT_EQ(seat(0).movement, (Vec2{1, 0}));
  allowJoining(true);
  press(Key::Enter);
  give(InputEvent::up(Key::ArrowRight));
  EXPECT_EQ(run.game().count, 2);
  EXPECT_EQ(seat(0).movement, Vec2{}) << "a key comes up for whoever it went down for";
}

TEST_F(Players, TheMouseGoesWithTheLeftHalfAndIsWhereItWasBeforeTheyJoined) {
  give(InputEvent::move({30, 40}));
  press(Key::Enter);
  EXPECT_EQ(seat(0).pointer, (Vec2{30, 40}));
  press(Key::Space);
  EXPECT_EQ(seat(1).pointer, (Vec2{30, 40}));
  give(InputEvent::move({50, 60}));
  EXPECT_EQ(seat(0).pointer, (Vec2{30, 40}));
  EXPECT_EQ(seat(1).pointer, (Vec2{50, 60}));
}

TEST_F(Players, EightPadsTakeSeatsInTheOrderOfTheirPresses) {
  for (int pad = 7; pad >= 0; --pad) press(Key::PadStart, pad);
  for (int pad = 0; pad < 8; ++pad) {
    for (int jump = 0; jump < pad; ++jump) press(Key::PadA, pad);
  }
  give(InputEvent::tilt(PadAxis::LeftY, -1, 5));
  press(Key::Space);
  EXPECT_EQ(run.game().count, 8);
  for (int index = 0; index < 8; ++index) {
    EXPECT_EQ(seat(index).jumps, 7 - index);
    EXPECT_EQ(seat(index).movement, (Vec2{0, index == 2 ? -1.0 : 0})) << index;
  }
}

TEST_F(Players, OnePadsHeldButtonDoesNotHideAnothersPress) {
  for (const int pad : {0, 1}) press(Key::PadA, pad);
  give(InputEvent::down(Key::PadA, 0));
  press(Key::PadA, 1);
  EXPECT_EQ(seat(1).jumps, 1);
  EXPECT_TRUE(seat(0).jumping);
  EXPECT_FALSE(seat(1).jumping);
}

TEST_F(Players, AStickThatIsHeldWhileJoiningCounts) {
  give(InputEvent::tilt(PadAxis::LeftX, 1, 3));
  press(Key::PadA, 3);
  EXPECT_EQ(seat(0).movement, (Vec2{1, 0}));
}

TEST_F(Players, AnUnpluggedPadKeepsItsSeatAndComesBackToIt) {
  for (const int pad : {0, 1}) press(Key::PadA, pad);
  run.send(InputEvent::down(Key::PadA, 0));
  give(InputEvent::tilt(PadAxis::LeftX, 1, 0));
  give({.type = Type::PadDisconnect, .device = 0});
  give(InputEvent::up(Key::PadA, 0));
  EXPECT_TRUE(seat(0).joined && seat(1).connected);
  EXPECT_FALSE(seat(0).connected || seat(0).jumping);
  EXPECT_EQ(seat(0).movement, Vec2{});

  allowJoining(false);
  give({.type = Type::PadConnect, .device = 0});
  EXPECT_TRUE(seat(0).connected);
  press(Key::PadA, 0);
  EXPECT_EQ(seat(0).jumps, 2);
  EXPECT_EQ(seat(0).joins, 1);
  EXPECT_EQ(seat(0).leaves, 0);
}

TEST_F(Players, AnotherPadCanReplaceOneThatIsGone) {
  press(Key::PadA, 0);
  allowJoining(false);
  give({.type = Type::PadDisconnect, .device = 0});
  press(Key::PadA, 4);
  EXPECT_TRUE(seat(0).connected);
  give({.type = Type::PadConnect, .device = 0});
  give(InputEvent::tilt(PadAxis::LeftX, 1, 0));
  give(InputEvent::tilt(PadAxis::LeftY, 1, 4));
  EXPECT_EQ(seat(0).movement, (Vec2{0, 1}));
  EXPECT_EQ(run.game().count, 1);
}

TEST_F(Players, LeavingFreesTheSeatAndItsDevice) {
  press(Key::Space);
  press(Key::PadA);
  run.hold(Key::KeyD);
  run.game().leaver = 0;
  run.step(3);
  EXPECT_EQ(seat(0).leaves, 1);
  EXPECT_FALSE(seat(0).joined || seat(0).connected);
  EXPECT_EQ(seat(0).movement, Vec2{});
  press(Key::Enter);
  press(Key::Space);
  EXPECT_EQ(seat(0).joins, 2);
  EXPECT_TRUE(seat(2).joined);
}

TEST_F(Players, SeatsTakenAtTheStartGoToTheFirstDevicesThatArePressed) {
  run = Harness<Couch>(Couch::options(), {.players = 2});
  EXPECT_EQ(run.game().countAtStart, 2);
  allowJoining(false);
  EXPECT_EQ(seat(1).joins, 1);
  press(Key::PadA, 6);
  press(Key::Enter);
  press(Key::Enter);
  EXPECT_EQ(seat(0).jumps, 1);
  EXPECT_EQ(seat(1).jumps, 2);
  EXPECT_EQ(run.game().count, 2);
}

TEST_F(Players, LosingTheFocusReleasesEveryonesKeys) {
  run.hold(Key::Space);
  run.hold(Key::PadA);
  run.step();
  ASSERT_TRUE(seat(0).jumping && seat(1).jumping);
  give({.type = Type::FocusLost});
  EXPECT_FALSE(seat(0).jumping || seat(1).jumping);
  EXPECT_TRUE(seat(0).connected && seat(1).connected);
}

TEST_F(Players, OnePlayersRebindingLeavesTheOthersAlone) {
  for (const int pad : {0, 1}) press(Key::PadStart, pad);
  rebind(0, "jump", {Key::PadX});
  for (const int pad : {0, 1}) press(Key::PadA, pad);
  EXPECT_EQ(seat(0).jumps, 0);
  EXPECT_EQ(seat(1).jumps, 1);
  for (const int pad : {0, 1}) press(Key::PadX, pad);
  EXPECT_EQ(seat(0).jumps, 1);
  EXPECT_EQ(seat(1).jumps, 1);

  rebind(-1, "jump", {Key::PadY});
  for (const int pad : {0, 1}) press(Key::PadY, pad);
  EXPECT_EQ(seat(0).jumps, 2);
  EXPECT_EQ(seat(1).jumps, 2);
}

TEST_F(Players, AKeyThatAPlayerChoosesIsTheirsUnlessTheOtherHalfUsesIt) {
  press(Key::Space);
  rebind(0, "jump", {Key::KeyK, Key::ArrowUp});
  press(Key::ArrowUp);
  EXPECT_EQ(run.game().count, 1) << "it is not a newcomer's press";
  EXPECT_EQ(seat(0).jumps, 1);

  press(Key::Enter);
  press(Key::KeyK);
  EXPECT_EQ(seat(0).jumps, 2);
  give(InputEvent::down(Key::ArrowUp));
  EXPECT_EQ(seat(0).jumps, 2);
  EXPECT_EQ(seat(1).movement, (Vec2{0, -1}));
}

TEST_F(Players, APlayerMayMoveWithTheRightStick) {
  for (const int pad : {0, 1}) press(Key::PadStart, pad);
  rebind(0, "right", {Key::PadRightStickRight});
  for (const int pad : {0, 1}) {
    run.send(InputEvent::tilt(PadAxis::RightX, 1, pad));
    give(InputEvent::tilt(PadAxis::LeftY, 1, pad));
  }
  EXPECT_EQ(seat(0).movement, (Vec2{1, 0}));
  EXPECT_EQ(seat(1).movement, (Vec2{0, 1}));
}

TEST_F(Players, APlayerCannotMakeAnActionOfTheirOwn) {
  const WarningLog log;
  rebind(0, "somersault", {Key::KeyX});
  EXPECT_THAT(log.messages(), testing::ElementsAre(testing::HasSubstr("somersault")));
}

TEST_F(Players, TheStepsOwnInputIsEveryonesWhetherOrNotTheyHaveJoined) {
  allowJoining(false);
  press(Key::Space);
  allowJoining(true);
  press(Key::Enter);
  press(Key::PadA, 2);
  EXPECT_EQ(run.game().all.jumps, 3);
  run.hold(Key::KeyA);
  give(InputEvent::tilt(PadAxis::LeftY, 1, 2));
  EXPECT_NEAR(run.game().all.movement.x, -std::sqrt(0.5), 1e-12);
  EXPECT_NEAR(run.game().all.movement.y, std::sqrt(0.5), 1e-12);
}

TEST_F(Players, AHarnessAddressesAPlayerByTheirOwnBindings) {
  run = Harness<Couch>(Couch::options(), {.players = 3});
  rebind(2, "jump", {Key::KeyJ});
  run.hold("jump", 0);
  run.hold("jump", 1);
  run.tap("jump", 2);
  run.release("jump", 0);
  run.step();
  for (const int index : {0, 1, 2}) {
    EXPECT_EQ(seat(index).jumps, 1);
    EXPECT_EQ(seat(index).jumping, index == 1);
  }
  EXPECT_TRUE(run.game().all.jumping) << "one of them still holds it";
  run.tap("jump", 5);
  EXPECT_TRUE(seat(5).joined);
  EXPECT_EQ(seat(5).jumps, 0);
}

TEST_F(Players, OneWhoComesWhileJoiningIsOffWaitsUntilItIsOn) {
  allowJoining(false);
  give({.type = Type::PlayerJoin, .player = 3});
  EXPECT_FALSE(seat(3).joined);
  allowJoining(true);
  run.step();
  EXPECT_EQ(seat(3).joins, 1);
}

TEST_F(Players, ACopyOfTheRunKeepsEachDevicesSeat) {
  press(Key::Enter);
  press(Key::PadA, 4);
  Harness<Couch> copy = run;
  copy.send(InputEvent::down(Key::PadA, 4));
  copy.step();
  run.step();
  EXPECT_EQ(copy.game().seats[1].jumps, 1);
  EXPECT_EQ(seat(1).jumps, 0);
}

TEST_F(Players, ARumbleIsBroughtIntoRangeAndReplacesTheOneBeforeIt) {
  const WarningLog log;
  run.game().rumbles = {{1, 0.2, 1}, {1, 7, 99}, {-1, -1, 0.5}, {2, std::nan(""), 1}};
  run.step(2);
  EXPECT_THAT(run.takeRumbles(), testing::ElementsAre(RumbleRequest{-1, 0, 0.5}, RumbleRequest{1, 1, 10}));
  EXPECT_THAT(run.takeRumbles(), testing::IsEmpty());
  EXPECT_EQ(log.messages().size(), 1U);
}

}  // namespace
}  // namespace gesso::test
