// The directions of a stick, as keys.

#include <gesso/sim/input/input.hpp>

#include <gtest/gtest.h>

namespace gesso {
namespace {

TEST(StickKeys, PressBeyondAHalfAndLetGoBelowTwoFifths) {
  Input input;
  input.bind("fire", {Key::PadRightStickUp});
  for (const double tilt : {-0.45, -0.55, -0.45, -0.55, -0.41}) input.apply(InputEvent::tilt(PadAxis::RightY, tilt));
  EXPECT_EQ(input.presses("fire"), 1);
  EXPECT_TRUE(input.down("fire"));
  input.apply(InputEvent::tilt(PadAxis::RightY, -0.39));
  EXPECT_TRUE(input.released("fire"));
}

TEST(StickKeys, AFlickAcrossReleasesOneAndPressesTheOther) {
  Input input;
  input.apply(InputEvent::tilt(PadAxis::LeftX, -1, 2));
  input.endStep();
  input.apply(InputEvent::tilt(PadAxis::LeftX, 1, 2));
  EXPECT_TRUE(input.released(Key::PadLeftStickLeft));
  EXPECT_TRUE(input.pressed(Key::PadLeftStickRight));
  EXPECT_TRUE(input.pad(2).down(Key::PadLeftStickRight));
  EXPECT_FALSE(input.pad(0).down(Key::PadLeftStickRight));
}

TEST(StickKeys, TheValueGrowsFromTheRimOfTheDeadZoneAndAKeyGivesAllOfIt) {
  Input input;
  input.bind("gas", {Key::KeyG, Key::PadRightStickRight});
  for (const auto& [tilt, value] : {std::pair{-1.0, 0.0}, {0.2, 0}, {0.4, 0.25}, {0.6, 0.5}, {1, 1}, {0.4, 0.25}}) {
    input.apply(InputEvent::tilt(PadAxis::RightX, tilt));
    EXPECT_NEAR(input.value("gas"), value, 1e-12) << tilt;
    EXPECT_NEAR(input.axis(Key::PadRightStickRight, "PadRightStickLeft"), tilt < 0 ? 1 : -value, 1e-12) << tilt;
  }
  input.apply(InputEvent::down(Key::KeyG));
  EXPECT_EQ(input.value("gas"), 1);
}

TEST(StickKeys, AStickBoundToTheDirectionsReplacesTheLeftOneInMovement) {
  Input input;
  input.apply(InputEvent::tilt(PadAxis::LeftX, 1));
  input.apply(InputEvent::tilt(PadAxis::RightY, 0.6));
  EXPECT_EQ(input.movement(), (Vec2{1, 0}));
  input.bind("down", {Key::PadRightStickDown});
  EXPECT_EQ(input.movement().x, 0);
  EXPECT_NEAR(input.movement().y, 0.5, 1e-12);
}

TEST(StickKeys, ComeUpWhenThePadIsUnplugged) {
  Input input;
  input.apply(InputEvent::tilt(PadAxis::LeftY, 1));
  input.apply({.type = InputEvent::Type::PadDisconnect});
  EXPECT_FALSE(input.down(Key::PadLeftStickDown));
  EXPECT_EQ(input.value(Key::PadLeftStickDown), 0);
}

TEST(StickKeys, CatchingUpPressesNone) {
  Input paused;
  Input live;
  live.apply(InputEvent::tilt(PadAxis::RightX, 1));
  for (const InputEvent& event : paused.catchUpWith(live)) paused.apply(event);
  EXPECT_TRUE(paused.down(Key::PadRightStickRight));
  EXPECT_FALSE(paused.pressed(Key::PadRightStickRight));
}

}  // namespace
}  // namespace gesso
