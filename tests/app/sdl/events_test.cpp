// The events that a virtual X server cannot make.

#include <gtest/gtest.h>

#include "app/sdl/events.hpp"
#include "app/sdl/window.hpp"

namespace gesso::test {
namespace {

class SdlEvents : public testing::Test {
 protected:
  void give(const SDL_Event& event) {
    for (const InputEvent& each : translator.translate(event, {800, 600})) input.apply(each);
  }

  void finger(SDL_EventType type, SDL_FingerID id, float x, float y) {
    SDL_Event event{};
    event.tfinger.type = type;
    event.tfinger.fingerId = id;
    event.tfinger.x = x;
    event.tfinger.y = y;
    give(event);
  }

  desktop::EventTranslator translator;
  Input input;
};

TEST_F(SdlEvents, EachFingerKeepsItsIdAndIsPlacedInPoints) {
  finger(SDL_FINGERDOWN, 9'000'000'000, 0.25F, 0.5F);
  finger(SDL_FINGERDOWN, 7, 0, 0);
  const int second = input.touches()[1].id;
  EXPECT_EQ(input.touches()[0].position, (Vec2{200, 300}));
  finger(SDL_FINGERUP, 9'000'000'000, 0.25F, 0.5F);
  input.endStep();
  finger(SDL_FINGERMOTION, 7, 1, 0.75F);
  ASSERT_EQ(input.touches().size(), 1U);
  EXPECT_EQ(input.touches()[0].id, second);
  EXPECT_EQ(input.touches()[0].position, (Vec2{800, 450}));
}

TEST_F(SdlEvents, APointerThatLeavesIsOutsideByTheNearestEdge) {
  for (const auto& [last, outside] : {std::pair<Vec2, Vec2>{{3, 200}, {-1, 200}}, {{400, 590}, {400, 601}}}) {
    SDL_Event event{};
    event.motion.type = SDL_MOUSEMOTION;
    event.motion.x = static_cast<int>(last.x);
    event.motion.y = static_cast<int>(last.y);
    give(event);
    event.window.type = SDL_WINDOWEVENT;
    event.window.event = SDL_WINDOWEVENT_LEAVE;
    give(event);
    EXPECT_EQ(input.pointer(), outside);
  }
}

TEST(StartingSize, IsAWholeMultipleOfASmallGameAndNeverBeyondTheDesktop) {
  const Vec2 screen{1920, 1080};
  EXPECT_EQ(desktop::startingSize({.size = {320, 180}}, {}, screen), (Vec2{1280, 720}));
  EXPECT_EQ(desktop::startingSize({.size = {320, 180}}, 1, screen), (Vec2{320, 180}));
  EXPECT_EQ(desktop::startingSize({.size = {800, 600}}, {}, screen), (Vec2{800, 600}));
  EXPECT_EQ(desktop::startingSize({.size = {3840, 2160}}, {}, screen), screen);
}

TEST_F(SdlEvents, AWheelTurnedAwayScrollsUp) {
  SDL_Event event{};
  event.wheel.type = SDL_MOUSEWHEEL;
  event.wheel.preciseY = 1.5;
  give(event);
  EXPECT_EQ(input.wheel(), (Vec2{0, -1.5}));
}

TEST_F(SdlEvents, LosingTheFocusReleasesKeys) {
  SDL_Event event{};
  event.key.type = SDL_KEYDOWN;
  event.key.keysym.scancode = SDL_SCANCODE_LALT;
  give(event);
  EXPECT_TRUE(input.down(Key::AltLeft));
  event.window.type = SDL_WINDOWEVENT;
  event.window.event = SDL_WINDOWEVENT_FOCUS_LOST;
  give(event);
  EXPECT_TRUE(input.released(Key::AltLeft));
}

}  // namespace
}  // namespace gesso::test
