// What a game asks of its window, and what it learns.

#include <gmock/gmock.h>

#include "engine/host/watched.hpp"
#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using Type = InputEvent::Type;

struct WindowUser {
  Vec2 size;
  Vec2 motion;
  bool fullScreen = false;
  bool focused = true;
  int blurs = 0;
  int closes = 0;

  void start(Step& step) {
    step.window().setTitle("Begun");
    step.window().setSize({800, 450});
  }
  void update(Step& step) {
    WindowControl& window = step.window();
    const Input& input = step.input();
    if (input.pressed(Key::KeyF)) window.setFullScreen(!window.fullScreen());
    if (input.pressed(Key::KeyC)) window.setCursorCaptured(true);
    if (input.pressed(Key::KeyV)) window.setVsync(false);
    if (input.down(Key::Tab)) step.captureText({100, 50, 80, 10});
    size = window.size();
    motion += input.pointerMotion();
    fullScreen = window.fullScreen();
    focused = window.focused();
    if (window.justLostFocus()) step.save("blurs", ++blurs);
    if (window.closeRequested() && ++closes == 1) window.keepOpen();
  }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(WindowControl, WhatStartAsksForComesBeforeTheWindowShows) {
  Watched<WindowUser> run;
  const WindowWishes wishes = run.loop.takeWishes();
  EXPECT_EQ(wishes.title, "Begun");
  EXPECT_EQ(wishes.size, (Vec2{800, 450}));
  EXPECT_FALSE(run.loop.takeWishes().size) << "the player may resize it afterwards";
}

TEST(WindowControl, TheGameAndF11ShareFullScreen) {
  Watched<WindowUser> run;
  run.tap(Key::KeyF);
  run.frames(3);
  EXPECT_TRUE(run.loop.takeWishes().fullScreen);
  run.loop.resize({{1920, 1080}, {1920, 1080}});
  run.frames(2);
  EXPECT_TRUE(run.game().fullScreen);
  EXPECT_EQ(run.game().size, (Vec2{320, 180})) << "the size to save is that of the window";
  run.tap(Key::F11);
  run.frames(3);
  EXPECT_FALSE(run.game().fullScreen);
  EXPECT_FALSE(run.loop.takeWishes().fullScreen);
}

TEST(WindowControl, APauseGivesTheCursorBack) {
  Watched<WindowUser> run;
  run.tap(Key::KeyC);
  run.tap(Key::KeyV);
  run.frames(2);
  EXPECT_TRUE(run.loop.takeWishes().cursorCaptured);
  EXPECT_FALSE(run.loop.takeWishes().vsync);
  run.tap(Key::Escape);
  EXPECT_FALSE(run.loop.takeWishes().cursorCaptured);
}

TEST(WindowControl, AGameMayRefuseToCloseEvenWhilePaused) {
  Watched<WindowUser> run;
  run.frames(2);
  run.tap(Key::Escape);
  run.loop.handle({.type = Type::CloseRequest});
  EXPECT_EQ(run.game().closes, 1);
  EXPECT_FALSE(run.loop.done());
  EXPECT_FALSE(run.loop.idle()) << "its question must be answerable";
  run.loop.handle({.type = Type::CloseRequest});
  EXPECT_TRUE(run.loop.done());
}

TEST(WindowControl, AGameThatNeverAsksClosesWithNoFurtherStep) {
  Watched run;
  run.frames(2);
  const std::int64_t steps = run.simulation().steps();
  run.loop.handle({.type = Type::CloseRequest});
  EXPECT_TRUE(run.loop.done());
  EXPECT_EQ(run.simulation().steps(), steps);
}

TEST(WindowControl, AGameSavesAsItIsMinimised) {
  const TempFolder folder;
  CommandLine line;
  line.saves = folder.path();
  Watched<WindowUser> run(Walker::options(), line);
  run.frames(2);
  run.loop.setHidden(true);
  run.loop.handle({.type = Type::FocusLost});
  EXPECT_EQ(folder.read("blurs.save"), serializeState(1));
  run.loop.setHidden(false);
  run.loop.handle({.type = Type::FocusGained});
  run.frames(4);
  EXPECT_TRUE(run.game().focused);
  EXPECT_EQ(run.game().blurs, 1);
}

TEST(WindowControl, AllThatComesInIsRecorded) {
  const TempFolder folder;
  CommandLine line;
  line.record = folder / "a.replay";
  Watched<WindowUser> played(Walker::options(), line);
  played.loop.resize({{640, 360}, {640, 360}});
  played.loop.handle({.type = Type::PointerMotion, .value = {10, -4}});
  played.frames(2);
  played.tap(Key::F11);
  played.loop.handle({.type = Type::FocusLost});
  played.frames(2);
  played.loop.handle({.type = Type::CloseRequest});
  played.frames(2);
  ASSERT_TRUE(played.loop.finish());
  EXPECT_EQ(played.game().motion, (Vec2{5, -2}));
  EXPECT_EQ(played.game().size, (Vec2{640, 360}));

  line.replay = std::exchange(line.record, "");
  Watched<WindowUser> watched(Walker::options(), line);
  watched.frames(20);
  EXPECT_EQ(dumpState(watched.game()), dumpState(played.game()));
  EXPECT_FALSE(watched.loop.takeWishes().size) << "the window is the watcher's";
}

TEST(WindowControl, ComposedTextShowsUnderItsFieldWhereTheCandidatesGo) {
  Watched<WindowUser> run;
  run.loop.resize({{640, 400}, {640, 400}});
  run.down(Key::Tab);
  run.frames(2);
  const Rect box = run.loop.takeWishes().typing.value_or(Rect{});
  EXPECT_EQ((Vec2{box.x, box.y}), (Vec2{200, 140}));
  const Color plain = run.pixel(204, 124);
  run.loop.setComposition("nihao");
  run.frames(1);
  EXPECT_NE(run.pixel(204, 124), plain);
  EXPECT_EQ(run.pixel(204, 110), plain);
}

TEST(WindowControl, HeadlessItsRequestsChangeNothing) {
  Harness<WindowUser> harness(Walker::options());
  harness.tap(Key::KeyF);
  harness.step(2);
  EXPECT_EQ(harness.window().title, "Begun");
  EXPECT_FALSE(harness.game().fullScreen);
  EXPECT_EQ(harness.game().size, (Vec2{320, 180}));
}

TEST(WindowControl, ARequestPastItsLimitIsNamedAndIgnored) {
  const WarningLog log;
  WindowControl window;
  window.setSize({0, std::nan("")});
  window.setCursor(Canvas(129, 8).toImage());
  window.setIcon(Canvas(8, 1025).toImage());
  window.setTitle(std::string(1025, 'a'));
  window.copyText(std::string((1 << 20) + 1, 'a'));
  EXPECT_EQ(log.messages().size(), 5U);
  const WindowRequests& asked = window.requests();
  EXPECT_TRUE(!asked.size && asked.cursorImage.empty() && asked.icon.empty() && asked.title.empty() &&
              !asked.copiedText);
}

}  // namespace
}  // namespace gesso::test
