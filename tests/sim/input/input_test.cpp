#include <gesso/sim/input/input.hpp>

#include "support/warning_log.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace gesso {
namespace {

using Type = InputEvent::Type;

TEST(Keys, NamesMatchTheEnumeratorsAtTheEndOfEveryRun) {
  for (const auto& [key, name] : {std::pair{Key::Backslash, "Backslash"},
                                  {Key::ContextMenu, "ContextMenu"},
                                  {Key::NonConvert, "NonConvert"},
                                  {Key::MetaRight, "MetaRight"},
                                  {Key::MouseForward, "MouseForward"},
                                  {Key::PadGuide, "PadGuide"}}) {
    EXPECT_EQ(keyName(key), name);
    EXPECT_EQ(keyNamed(name), key);
  }
  EXPECT_EQ(keyNamed(""), std::nullopt);
  EXPECT_EQ(keyName(Key{50}), "");
}

TEST(Input, TapBetweenStepsShowsBothEdgesOnce) {
  for (const Key key : {Key::Space, Key::MouseLeft, Key::PadA}) {
    Input input;
    input.apply(InputEvent::down(key));
    input.apply(InputEvent::up(key));
    EXPECT_TRUE(input.pressed(key) && input.released(key) && !input.down(key));
    input.endStep();
    EXPECT_FALSE(input.pressed(key) || input.released(key));
  }
}

TEST(Input, AutoRepeatIsAStrokeButNotAPress) {
  Input input;
  for (int i = 0; i < 3; ++i) input.apply(InputEvent::down(Key::Backspace));
  EXPECT_EQ(input.presses(Key::Backspace), 1);
  EXPECT_EQ(input.strokes(Key::Backspace), 3);
}

TEST(Input, LosingFocusReleasesEverythingOnce) {
  Input input;
  input.apply(InputEvent::down(Key::AltLeft));
  input.apply(InputEvent::down(Key::KeyD));
  input.endStep();
  input.apply({.type = Type::FocusLost});
  EXPECT_TRUE(input.released(Key::AltLeft) && input.released(Key::KeyD) && input.released("right"));
  EXPECT_FALSE(input.released(Key::KeyA));
  input.endStep();
  EXPECT_FALSE(input.released(Key::KeyD) || input.down(Key::KeyD));
}

TEST(Actions, StayDownUntilTheLastKeyIsReleased) {
  Input input;
  input.bind("jump", {Key::Space, Key::PadA});
  input.apply(InputEvent::down(Key::Space));
  input.endStep();
  input.apply(InputEvent::down(Key::PadA));
  input.apply(InputEvent::up(Key::Space));
  EXPECT_TRUE(input.down("jump"));
  EXPECT_FALSE(input.pressed("jump") || input.released("jump"));
  input.apply(InputEvent::up(Key::PadA));
  EXPECT_TRUE(input.released("jump"));
}

TEST(Actions, UnknownNameIsReportedAndReadsAsUp) {
  const test::WarningLog log;
  EXPECT_FALSE(Input().down("jmup"));
  EXPECT_EQ(log.messages(), std::vector<std::string>{"there is no action or key named \"jmup\""});
}

TEST(Actions, OppositesCancelAndDiagonalsAreNoFaster) {
  Input input;
  input.apply(InputEvent::down(Key::ArrowRight));
  input.apply(InputEvent::down(Key::KeyS));
  EXPECT_DOUBLE_EQ(length(input.movement() * 200), 200);
  input.apply(InputEvent::down(Key::KeyA));
  EXPECT_EQ(input.movement(), (Vec2{0, 1}));
}

TEST(Gamepad, UnpluggingReleasesItAndReplugsAsTheSamePlayer) {
  Input input;
  input.bind("fire", {Key::PadX});
  input.apply(InputEvent::tilt(PadAxis::LeftX, 1, 1));
  input.apply(InputEvent::down(Key::PadX, 1));
  EXPECT_TRUE(input.pad(1).justConnected());
  EXPECT_FALSE(input.pad(0).down(Key::PadX));
  input.endStep();
  input.apply({.type = Type::PadDisconnect, .device = 1});
  EXPECT_TRUE(input.pad(1).justDisconnected() && input.pad(1).released(Key::PadX) && input.released("fire"));
  EXPECT_EQ(input.pad(1).axis(PadAxis::LeftX), 0);
  input.endStep();
  input.apply(InputEvent::down(Key::PadX, 1));
  EXPECT_TRUE(input.pad(1).pressed(Key::PadX) && input.pressed("fire"));
}

TEST(Gamepad, AbsentPadsButtonsAndAxesReadAsRest) {
  Input input;
  input.apply(InputEvent::down(Key::PadA, 99));
  input.apply(InputEvent::tilt(PadAxis{77}, 1));
  input.apply(InputEvent::tilt(PadAxis::LeftX, NAN));
  EXPECT_FALSE(input.down(Key::PadA) || input.pad(99).connected() || input.pad(-1).down(Key::PadA));
  EXPECT_FALSE(input.pad().down(Key::Space));
  EXPECT_EQ(input.pad().axis(PadAxis{77}), 0);
  EXPECT_EQ(input.movement(), Vec2{});
}

Gamepad pushed(Vec2 raw) {
  Input input;
  input.apply(InputEvent::tilt(PadAxis::LeftX, raw.x));
  input.apply(InputEvent::tilt(PadAxis::LeftY, raw.y));
  return input.pad();
}

TEST(Gamepad, DeadZoneIsFlatForAnAxisAndRoundForAStick) {
  EXPECT_EQ(pushed({-0.1, 0}).axis(PadAxis::LeftX), 0);
  EXPECT_EQ(pushed({0.11, 0}).axis(PadAxis::LeftX), 0.11);
  EXPECT_EQ(pushed({0.1, 0.1}).leftStick(), Vec2{});
  EXPECT_GT(pushed({0.15, 0.98}).leftStick().x, 0.1);
  EXPECT_NEAR(length(pushed({1, 1}).leftStick()), 1, 1e-12);
  for (int i = 0; i < 32; ++i) EXPECT_NEAR(length(pushed(fromPolar(i * tau / 32)).leftStick()), 1, 1e-12);
}

TEST(Input, MovesWheelTextAndTouchesLastOneStep) {
  Input input;
  input.apply(InputEvent::move({1, 2}));
  input.apply(InputEvent::move({3, 4}));
  input.apply({.type = Type::Wheel, .value = {0, 2}});
  input.apply({.type = Type::Text, .text = "你"});
  input.apply({.type = Type::Text, .text = "好"});
  input.apply({.type = Type::TouchStart, .device = 4, .value = {5, 5}});
  input.apply({.type = Type::TouchStart, .device = 7, .value = {6, 6}});
  input.apply({.type = Type::TouchEnd, .device = 4, .value = {8, 8}});
  EXPECT_EQ(input.pointerMoves().size(), 2U);
  EXPECT_EQ(input.wheel().y, 2);
  EXPECT_EQ(input.text(), "你好");
  ASSERT_EQ(input.touches().size(), 2U);
  EXPECT_TRUE(input.touches()[0].started && input.touches()[0].ended);

  input.endStep();
  EXPECT_EQ(input.pointer(), (Vec2{3, 4}));
  EXPECT_TRUE(input.pointerMoves().empty() && input.text().empty() && input.wheel() == Vec2{});
  ASSERT_EQ(input.touches().size(), 1U);
  EXPECT_EQ(input.touches()[0].id, 7);
  EXPECT_FALSE(input.touches()[0].started);
}

TEST(Input, CatchingUpMatchesTheStateWithoutAPress) {
  Input behind;
  behind.apply(InputEvent::down(Key::KeyA));
  behind.apply(InputEvent::down(Key::PadA, 2));
  behind.endStep();
  Input live;
  live.apply(InputEvent::down(Key::KeyD));
  live.apply(InputEvent::tilt(PadAxis::RightY, -0.5));
  for (const InputEvent& event : behind.catchUpWith(live)) behind.apply(event);
  EXPECT_TRUE(behind.released(Key::KeyA) && behind.down("right") && behind.pad(2).justDisconnected());
  EXPECT_FALSE(behind.pressed(Key::KeyD) || behind.pressed("right"));
  EXPECT_EQ(behind.pad().axis(PadAxis::RightY), -0.5);
  EXPECT_TRUE(behind.catchUpWith(live).empty());
}

TEST(Input, TheLeapToAFirstFingerIsNoMotion) {
  Input input;
  input.apply(InputEvent::move({100, 120}));
  input.apply(InputEvent::move({400, 100}));
  input.apply({.type = InputEvent::Type::TouchStart, .value = {400, 100}});
  input.apply(InputEvent::move({403, 104}));
  input.apply({.type = InputEvent::Type::TouchStart, .device = 1, .value = {9, 9}});
  EXPECT_EQ(input.pointerMotion(), (Vec2{3, 4}));
}

TEST(CatchingUp, MovesThePointerWithoutMotion) {
  Input behind;
  behind.apply(InputEvent::move({5, 5}));
  Input live = behind;
  live.apply(InputEvent::move({300, 9}));
  for (const InputEvent& event : behind.catchUpWith(live)) behind.apply(event);
  EXPECT_EQ(behind.pointer(), (Vec2{300, 9}));
  EXPECT_EQ(behind.pointerMotion(), Vec2{});
}

}  // namespace
}  // namespace gesso
