// A watched run, driven with made-up events and timestamps.

#include <gmock/gmock.h>
#include <gesso/engine/ui/menu.hpp>

#include "engine/host/watched.hpp"
#include "support/listening.hpp"
#include "support/temp_folder.hpp"
#include "support/walker.hpp"

namespace gesso::test {
namespace {

RunOptions walkerWith(void (*change)(RunOptions&)) {
  RunOptions options = Walker::options();
  change(options);
  return options;
}

struct Observer : Walker {
  mutable Frame shown;
  GESSO_FIELDS(GESSO_BASE(Walker))
  GESSO_SKIP(shown)
  void draw(Canvas& /*canvas*/, const Frame& frame) const { shown = frame; }
};

TEST(Loop, DrawnMotionIsEvenOnAFastDisplay) {
  Watched<Observer> run;
  run.down(Key::ArrowRight);
  run.frames(3, 144);
  const auto drawnX = [&] { return lerp(run.game().previous, run.game().position, run.game().shown.alpha).x; };
  for (int frame = 0; frame < 300; ++frame) {
    const double before = drawnX();
    run.frames(1, 144);
    ASSERT_NEAR(drawnX() - before, 120.0 / 144, 1e-3);
    ASSERT_NEAR(run.game().shown.dt, 1.0 / 144, 1e-5);
  }
  EXPECT_NEAR(run.game().shown.fps, 144, 1);
}

TEST(Loop, EveryTapIsSeenOnceAtAnyRate) {
  for (const double rate : {4, 60, 240}) {
    Watched<Observer> run(walkerWith([](RunOptions& o) { o.size = {8, 8}; }));
    for (int tap = 0; tap < 1000; ++tap) {
      run.down(Key::Space);
      run.tap(Key::Space);  // Auto-repeat, then the release.
      run.frames(1, rate);
    }
    run.frames(4, rate);
    EXPECT_EQ(run.game().jumps, 1000) << rate;
  }
}

TEST(Loop, TheStateAfterAStepIsTheSameOnAnyJitteryDisplay) {
  const RunOptions options = walkerWith([](RunOptions& o) { o.size = {8, 8}; });
  Random jitter;
  for (const double rate : {30, 60, 144, 240}) {
    Watched run(options);
    Harness<Walker> steady(options);
    run.down(Key::KeyD);
    steady.hold(Key::KeyD);
    for (int frame = 1; frame <= 10 * rate; ++frame)
      run.loop.frame(run.now + frame / rate + jitter.between(-1e-3, 1e-3));
    EXPECT_NEAR(run.simulation().steps(), 600, 1);
    steady.step(run.simulation().steps());
    EXPECT_EQ(run.simulation().hash(), steady.hash()) << rate;
  }
}

TEST(Loop, AStallRunsFifteenStepsOrOneVariableStepOfATenth) {
  Watched fixed;
  fixed.frames(1, 0.2);
  EXPECT_EQ(fixed.simulation().steps(), 15);
  Watched variable(walkerWith([](RunOptions& o) { o.variableStep = true; }));
  EXPECT_EQ(variable.simulation().dt(), 0);
  variable.frames(1, 0.2);
  EXPECT_EQ(variable.simulation().dt(), 0.1);
  variable.frames(144, 144);
  EXPECT_NEAR(variable.simulation().time(), 1.1, 1e-4);
}

TEST(Loop, TheFrameCapSkipsFramesButNoTime) {
  Watched run(walkerWith([](RunOptions& o) { o.frameCap = 30; }));
  int drawn = 0;
  for (int frame = 0; frame < 288; ++frame, drawn += run.screen.has_value()) run.frames(1, 144);
  EXPECT_NEAR(drawn, 60, 1);
  EXPECT_NEAR(run.simulation().time(), 2, 0.04);
}

TEST(Pause, StopsTimeDimsThePictureAndDropsPresses) {
  Watched run;
  run.frames(10);
  run.down(Key::Escape);
  run.tap(Key::Escape);  // Held, so it toggles once.
  run.tap(Key::Space);
  run.down(Key::ArrowRight);
  run.frames(30);
  EXPECT_TRUE(run.loop.idle());
  EXPECT_EQ(run.simulation().steps(), 10);
  EXPECT_EQ(run.pixel(300, 20), Color(127, 127, 127));
  const ImageData word = run.screen->picture->getImageData(100, 75, 120, 30);
  EXPECT_GT(std::ranges::count(word.data(), 255), 120 * 30 + 3 * 300) << "white letters, besides the alpha";

  run.tap(Key::Escape);
  run.frames(1, 0.2);
  EXPECT_EQ(run.simulation().steps(), 10);
  run.frames(1);
  EXPECT_EQ(run.game().jumps, 0);
  EXPECT_EQ(run.game().position.x, 22);
  EXPECT_EQ(run.pixel(300, 20), Color("white"));
}

TEST(Pause, KeepsAPressFromJustBeforeOrAfterIt) {
  Watched run;
  run.tap(Key::Space);
  run.tap(Key::Escape);
  run.frames(2);
  run.tap(Key::Escape);
  run.tap(Key::Space);
  run.frames(2);
  EXPECT_EQ(run.game().jumps, 2);
}

struct WithMenu {
  Menu menu{};
  bool open = false;
  std::string name{};

  void update(Step& step) {
    if (step.input().pressed(Key::Enter)) open = true;
    if (!open) return;
    menu.update(step, [&](MenuRows& rows) { rows.textField("Name", name); });
    if (menu.backPressed()) open = false;
  }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(Pause, AnOpenMenuGetsEscapeFirst) {
  Watched<WithMenu> run;
  for (int round = 0; round < 2; ++round) {
    run.tap(Key::Enter);
    run.frames(2);
    EXPECT_FALSE(run.game().menu.editing()) << "the press that opens a menu does nothing in it";
    run.tap(Key::Escape);
    run.frames(2);
    EXPECT_FALSE(run.game().open);
    EXPECT_FALSE(run.loop.idle());
  }
  run.tap(Key::Escape);
  EXPECT_TRUE(run.loop.idle());
}

TEST(Pause, ItsKeyIsALetterWhileTextIsTyped) {
  Watched run(walkerWith([](RunOptions& o) { o.pauseKey = Key::KeyP; }));
  run.down(Key::Tab);
  run.frames(1);
  run.tap(Key::KeyP);
  EXPECT_FALSE(run.loop.idle());
  run.up(Key::Tab);
  run.frames(1);
  run.tap(Key::KeyP);
  EXPECT_TRUE(run.loop.idle());
}

TEST(Pause, AHiddenWindowStopsUnlessTheGameOptsOut) {
  Watched usual;
  Watched busy(walkerWith([](RunOptions& o) { o.pauseWhenHidden = false; }));
  for (Watched<>* run : {&usual, &busy}) {
    run->loop.setHidden(true);
    run->frames(10);
    EXPECT_FALSE(run->screen);
  }
  EXPECT_EQ(usual.simulation().steps(), 0);
  EXPECT_EQ(busy.simulation().steps(), 10);
}

TEST(Pause, SilencesSoundAndResumesIt) {
  Watched run;
  const auto loudness = [&] {
    std::vector<float> samples(2000);
    run.loop.mixer()->mix(samples);
    return peakOf(std::span(samples).subspan(1000));
  };
  EXPECT_EQ(run.loop.mixer(), nullptr);
  run.tap(Key::Space);
  run.frames(1);
  EXPECT_NEAR(loudness(), 0.4, 0.01);
  run.tap(Key::Escape);
  run.frames(1);
  EXPECT_EQ(loudness(), 0);
  run.tap(Key::Escape);
  run.frames(2);
  EXPECT_NEAR(loudness(), 0.4, 0.01);
}

TEST(Window, ThePointerReadsTheSameAtAnyPixelDensity) {
  Watched run;
  for (const double density : {2, 1}) {
    run.loop.resize({{800, 600}, Vec2{800, 600} * density});
    for (const auto& [points, logical] : {std::pair<Vec2, Vec2>{{400, 300}, {160, 90}}, {{0, 75}, {0, 0}}}) {
      run.loop.handle(InputEvent::move(points));
      run.frames(1);
      EXPECT_EQ(run.game().pointer, logical);
    }
    EXPECT_EQ(run.screen->area, (Rect{0, 75 * density, 800 * density, 450 * density}));
    EXPECT_EQ(run.screen->picture->toImage().width(), 800 * density);
  }
}

TEST(Window, PixelArtIsEnlargedAWholeNumberOfTimes) {
  Watched run(walkerWith([](RunOptions& o) { o.scaling = Scaling::Integer; }));
  run.loop.resize({{800, 600}, {800, 600}});
  run.frames(1);
  EXPECT_EQ(run.screen->area, (Rect{80, 120, 640, 360}));
  EXPECT_EQ(run.screen->picture->toImage().width(), 320);
}

TEST(Window, F11TogglesFullScreenOncePerPress) {
  Watched run;
  run.down(Key::F11);
  run.tap(Key::F11);
  EXPECT_TRUE(run.loop.takeWishes().fullScreen);
  run.tap(Key::F11);
  EXPECT_FALSE(run.loop.takeWishes().fullScreen);
}

TEST(Overlay, IsAPanelThatNeverBurnsIntoAPersistentCanvas) {
  Watched run(walkerWith([](RunOptions& o) { o.persistent = true; }));
  run.tap(Key::F3);
  run.frames(5);
  EXPECT_EQ(run.pixel(5, 5), Color(76, 76, 76));
  EXPECT_EQ(run.pixel(154, 64), Color(76, 76, 76));
  EXPECT_EQ(run.pixel(155, 65), Color("white"));
  std::set<std::vector<std::uint8_t>> pages;
  for (int page = 0; page < 4; ++page, run.tap(Key::F4)) {
    run.frames(1);
    const ImageData shown = run.screen->picture->getImageData(0, 70, 320, 110);
    pages.emplace(shown.data().begin(), shown.data().end());
  }
  EXPECT_EQ(pages.size(), 4U);
  run.tap(Key::F3);
  run.frames(1);
  EXPECT_EQ(run.pixel(5, 5), Color("white"));
}

/// Leaves the canvas as a camera would.
struct Panned : Observer {
  void draw(Canvas& canvas, const Frame& frame) const {
    Observer::draw(canvas, frame);
    canvas.translate(100, 100);
    canvas.setGlobalAlpha(0.1);
  }
};

TEST(Overlay, IgnoresTheCameraWorksWhilePausedAndMeasuresWhileHidden) {
  Watched<Panned> run;
  run.frames(70);
  run.tap(Key::Escape);
  run.down(Key::F3);
  run.tap(Key::F3);  // Held, so it toggles once.
  run.frames(1);
  EXPECT_NEAR(run.game().shown.fps, 60, 1);
  EXPECT_EQ(run.pixel(5, 5), Color(38, 38, 38));
  EXPECT_EQ(run.pixel(4, 4), Color(127, 127, 127));
}

TEST(TimeTravel, ReturnsToEveryPastStateAndForwardAgain) {
  Watched run;
  std::vector<std::uint64_t> hashes{run.simulation().hash()};
  for (int step = 0; step < 100; ++step) {
    if (step % 7 == 0) step % 2 ? run.up(Key::KeyD) : run.down(Key::KeyD);
    run.frames(1);
    hashes.push_back(run.simulation().hash());
  }
  run.tap(Key::F6);
  for (int step = 99; step >= 0; --step) {
    run.tap(Key::Comma);
    ASSERT_EQ(run.simulation().hash(), hashes[step]) << step;
  }
  run.tap(Key::BracketRight);
  EXPECT_EQ(run.simulation().hash(), hashes[60]);
  run.tap(Key::End);
  EXPECT_EQ(run.simulation().hash(), hashes[100]);
  run.tap(Key::Period);
  EXPECT_EQ(run.simulation().steps(), 101);
}

TEST(TimeTravel, PlayingOnFromThePastReplacesTheRecordingsFuture) {
  const TempFolder folder;
  CommandLine line;
  line.record = folder / "a.replay";
  Watched run(Walker::options(), line);
  run.down(Key::ArrowRight);
  run.frames(100);
  run.tap(Key::F6);
  run.up(Key::ArrowRight);
  run.tap(Key::BracketLeft);
  run.down(Key::ArrowDown);
  run.tap(Key::F6);
  run.frames(31);
  EXPECT_EQ(run.game().position, (Vec2{100, 80}));
  run.tap(Key::F6);
  run.tap(Key::Home);  // Only looking back loses nothing.
  ASSERT_TRUE(run.loop.finish());

  Harness<Walker> replay(Walker::options());
  ASSERT_TRUE(replay.verifyReplay(line.record));
  EXPECT_EQ(replay.steps(), 70);
  EXPECT_EQ(replay.game().position, (Vec2{100, 80}));

  CommandLine watching;
  watching.replay = line.record;
  Watched watched(Walker::options(), watching);
  watched.tap(Key::F6);
  watched.tap(Key::End);
  EXPECT_EQ(watched.simulation().hash(), replay.hash());
}

TEST(TimeTravel, SlowMotionRunsAQuarterOfTheSteps) {
  Watched run;
  run.tap(Key::F7);
  run.frames(40);
  EXPECT_EQ(run.simulation().steps(), 10);
}

TEST(TimeTravel, ASeekRedrawsTheTrailThatLedThere) {
  Watched run(walkerWith([](RunOptions& o) { o.persistent = true, o.redrawSeconds = 0.5; }));
  run.down(Key::ArrowRight);
  run.frames(120);
  run.tap(Key::F6);
  run.tap(Key::BracketLeft);
  run.frames(1);
  EXPECT_EQ(run.pixel(70, 25), Color("white"));
  EXPECT_EQ(run.pixel(90, 25), Color("red"));
  EXPECT_EQ(run.pixel(149, 25), Color("red"));
  EXPECT_EQ(run.pixel(150, 25), Color("white"));
}

struct Heavy {
  std::vector<char> ballast = std::vector<char>(100'000);
  void draw(Canvas& /*canvas*/) const {}
};

TEST(TimeTravel, StaysWithinItsBudgetByThinningAndThenForgetting) {
  Watched<Heavy> run({.size = {8, 8}, .rewindBytes = 1'100'000});
  const History& history = run.loop.timeMachine().history();
  run.frames(60, 4);
  EXPECT_EQ(history.first(), 0) << "thirty snapshots do not fit, but a few far apart do";
  run.frames(600, 4);
  EXPECT_GT(history.first(), 7000);
  EXPECT_LT(history.first(), 9000);
  EXPECT_LE(history.bytes(), 1'100'000U);
}

struct Painter {
  Image picture{};
  void update(Step& step) {
    if (step.index() % 30 == 0) picture = Canvas(100, 250).toImage();
  }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(TimeTravel, CountsAnImageOnlyOnceTheGameHasLetGoOfIt) {
  Watched<Painter> run({.size = {8, 8}, .rewindBytes = 1'000'000});
  const History& history = run.loop.timeMachine().history();
  run.frames(29);
  EXPECT_LT(history.bytes(), 100'000U);
  run.frames(121);
  EXPECT_EQ(history.bytes() / 100'000, 4U);
  run.frames(400, 4);
  EXPECT_GT(history.first(), 3000);
}

struct Unique {
  std::unique_ptr<int> count = std::make_unique<int>();
  void update(Step& /*step*/) const { ++*count; }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(TimeTravel, AGameThatCannotBeCopiedOnlyStepsForward) {
  Watched<Unique> run;
  run.frames(5);
  run.tap(Key::F6);
  run.tap(Key::Comma);
  run.tap(Key::Period);
  EXPECT_EQ(*run.game().count, 6);
}

struct TwoSeconds {
  double duration() const { return 2; }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(Clip, LoopsAndCanBeDraggedAnywhere) {
  Watched<TwoSeconds> run;
  run.loop.handle(InputEvent::move({14 + 292 * 0.75, 170}));
  run.down(Key::MouseLeft);
  run.frames(3);
  EXPECT_EQ(run.simulation().steps(), 90);
  run.up(Key::MouseLeft);
  run.frames(41);
  EXPECT_EQ(run.simulation().steps(), 10);
  EXPECT_FALSE(run.loop.done());
}

/// Each sample of its sound is a quarter of the time into it, and it starts one second in.
struct Voiced : TwoSeconds {
  void start(Step& step) const {
    std::vector<float> ramp(std::size_t{3} * Mixer::rate);
    for (int i = 0; i < std::ssize(ramp); ++i) ramp[i] = static_cast<float>(i) / Mixer::rate / 4;
    step.audio().play(Sound(ramp, Mixer::rate), {.offset = 1});
  }
};

TEST(Clip, ItsSoundFollowsTheScrubber) {
  Watched<Voiced> run;
  run.frames(5);
  for (const double seconds : {1.5, 0.5}) {
    run.loop.handle(InputEvent::move({14 + 292 * seconds / 2, 170}));
    run.down(Key::MouseLeft);
    run.frames(2);
    run.up(Key::MouseLeft);
    run.frames(2);
    std::vector<float> heard(2 * Mixer::rate / 100);
    run.loop.mixer()->mix(heard);
    EXPECT_NEAR(4 * heard.back(), 1 + seconds + 0.01, 0.001);
  }
}

TEST(Window, APersistentPictureOutlastsAnyResizingWithWhatWasDrawnMeanwhile) {
  for (const Scaling scaling : {Scaling::Letterbox, Scaling::Resize}) {
    RunOptions options = Walker::options();
    options.persistent = true;
    options.scaling = scaling;
    Watched run(options);
    run.down(Key::ArrowRight);
    run.frames(100);
    run.up(Key::ArrowRight);
    const Color edge = run.pixel(200, 30);
    for (const Vec2 size : {Vec2{1, 1}, {160, 90}}) {
      run.loop.resize({size, size});
      run.frames(2);
    }
    run.down(Key::ArrowLeft);
    run.frames(60);
    run.down(Key::ArrowDown);
    run.frames(20);
    run.up(Key::ArrowDown), run.up(Key::ArrowLeft);
    run.frames(2);
    run.loop.resize({{320, 180}, {320, 180}});
    run.frames(2);
    EXPECT_EQ(run.pixel(50, 20), Color("red"));
    EXPECT_EQ(run.pixel(50, 19), Color("white"));
    EXPECT_EQ(run.pixel(200, 30), edge);
    EXPECT_EQ(run.pixel(215, 25), Color("red"));
    EXPECT_EQ(run.pixel(85, 45), Color("red"));
  }
}

}  // namespace
}  // namespace gesso::test
