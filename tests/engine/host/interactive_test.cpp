// A watched run, driven with made-up events and timestamps.

#include <gmock/gmock.h>

#include "runner/live.hpp"
#include "support/listening.hpp"
#include "support/temp_folder.hpp"
#include "support/walker.hpp"

namespace gesso::test {
namespace {

template <typename Game = Walker>
class Watched {
 public:
  explicit Watched(const RunOptions& options = Walker::options(), const CommandLine& line = {})
      : live(*Run::start(planFor(options, line), line)) {
    frames(1);
  }

  void frames(int count, double rate = 60) {
    for (; count > 0; --count) screen = live.frame(now += 1 / rate);
  }
  void down(Key key) { live.handle(InputEvent::down(key)); }
  void up(Key key) { live.handle(InputEvent::up(key)); }
  void tap(Key key) { down(key), up(key); }

  const Session& session() const { return live.run().session(); }
  const Game& game() const { return static_cast<detail::GameModel<Game>&>(session().game()).game; }
  Color pixel(int x, int y) const { return screen->picture->toImage().toImageData().pixel(x, y); }

  Live live;
  std::optional<Screen> screen;
  double now = 0;

 private:
  static Plan planFor(const RunOptions& options, const CommandLine& line) {
    Plan plan(detail::GameModel<Game>::factory(), options);
    EXPECT_TRUE(line.replay.empty() || plan.follow(*loadRecording(line.replay)));
    return plan;
  }
};

RunOptions walkerWith(void (*change)(RunOptions&)) {
  RunOptions options = Walker::options();
  change(options);
  return options;
}

struct Observer : Walker {
  mutable Frame shown;
  GESSO_FIELDS(GESSO_BASE(Walker))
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
      run.live.frame(run.now + frame / rate + jitter.between(-1e-3, 1e-3));
    EXPECT_NEAR(run.session().steps(), 600, 1);
    steady.step(run.session().steps());
    EXPECT_EQ(run.session().hash(), steady.hash()) << rate;
  }
}

TEST(Loop, AStallRunsFifteenStepsOrOneVariableStepOfATenth) {
  Watched fixed;
  fixed.frames(1, 0.2);
  EXPECT_EQ(fixed.session().steps(), 15);
  Watched variable(walkerWith([](RunOptions& o) { o.variableStep = true; }));
  EXPECT_EQ(variable.session().dt(), 0);
  variable.frames(1, 0.2);
  EXPECT_EQ(variable.session().dt(), 0.1);
  variable.frames(144, 144);
  EXPECT_NEAR(variable.session().time(), 1.1, 1e-4);
}

TEST(Loop, TheFrameCapSkipsFramesButNoTime) {
  Watched run(walkerWith([](RunOptions& o) { o.frameCap = 30; }));
  int drawn = 0;
  for (int frame = 0; frame < 288; ++frame, drawn += run.screen.has_value()) run.frames(1, 144);
  EXPECT_NEAR(drawn, 60, 1);
  EXPECT_NEAR(run.session().time(), 2, 0.04);
}

TEST(Pause, StopsTimeDimsThePictureAndDropsPresses) {
  Watched run;
  run.frames(10);
  run.down(Key::Escape);
  run.tap(Key::Escape);  // Held, so it toggles once.
  run.tap(Key::Space);
  run.down(Key::ArrowRight);
  run.frames(30);
  EXPECT_TRUE(run.live.idle());
  EXPECT_EQ(run.session().steps(), 10);
  EXPECT_EQ(run.pixel(300, 20), Color(127, 127, 127));
  const ImageData word = run.screen->picture->getImageData(100, 75, 120, 30);
  EXPECT_GT(std::ranges::count(word.data(), 255), 120 * 30 + 3 * 300) << "white letters, besides the alpha";

  run.tap(Key::Escape);
  run.frames(1, 0.2);
  EXPECT_EQ(run.session().steps(), 10);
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

TEST(Pause, AHiddenWindowStopsUnlessTheGameOptsOut) {
  Watched usual;
  Watched busy(walkerWith([](RunOptions& o) { o.pauseWhenHidden = false; }));
  for (Watched<>* run : {&usual, &busy}) {
    run->live.setHidden(true);
    run->frames(10);
    EXPECT_FALSE(run->screen);
  }
  EXPECT_EQ(usual.session().steps(), 0);
  EXPECT_EQ(busy.session().steps(), 10);
}

TEST(Pause, SilencesSoundAndResumesIt) {
  Watched run;
  const auto loudness = [&] {
    std::vector<float> samples(2000);
    run.live.mixer()->mix(samples);
    return peakOf(std::span(samples).subspan(1000));
  };
  EXPECT_EQ(run.live.mixer(), nullptr);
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
    run.live.resize({{800, 600}, Vec2{800, 600} * density});
    for (const auto& [points, logical] : {std::pair<Vec2, Vec2>{{400, 300}, {160, 90}}, {{0, 75}, {0, 0}}}) {
      run.live.handle(InputEvent::move(points));
      run.frames(1);
      EXPECT_EQ(run.game().pointer, logical);
    }
    EXPECT_EQ(run.screen->area, (Rect{0, 75 * density, 800 * density, 450 * density}));
    EXPECT_EQ(run.screen->picture->toImage().width(), 800 * density);
  }
}

TEST(Window, PixelArtIsEnlargedAWholeNumberOfTimes) {
  Watched run(walkerWith([](RunOptions& o) { o.scaling = Scaling::Integer; }));
  run.live.resize({{800, 600}, {800, 600}});
  run.frames(1);
  EXPECT_EQ(run.screen->area, (Rect{80, 120, 640, 360}));
  EXPECT_EQ(run.screen->picture->toImage().width(), 320);
}

TEST(Window, F11TogglesFullScreenOncePerPress) {
  Watched run;
  run.down(Key::F11);
  run.tap(Key::F11);
  EXPECT_TRUE(run.live.wantsFullScreen());
  run.tap(Key::F11);
  EXPECT_FALSE(run.live.wantsFullScreen());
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
  std::vector<std::uint64_t> hashes{run.session().hash()};
  for (int step = 0; step < 100; ++step) {
    if (step % 7 == 0) step % 2 ? run.up(Key::KeyD) : run.down(Key::KeyD);
    run.frames(1);
    hashes.push_back(run.session().hash());
  }
  run.tap(Key::F6);
  for (int step = 99; step >= 0; --step) {
    run.tap(Key::Comma);
    ASSERT_EQ(run.session().hash(), hashes[step]) << step;
  }
  run.tap(Key::BracketRight);
  EXPECT_EQ(run.session().hash(), hashes[60]);
  run.tap(Key::End);
  EXPECT_EQ(run.session().hash(), hashes[100]);
  run.tap(Key::Period);
  EXPECT_EQ(run.session().steps(), 101);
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
  ASSERT_TRUE(run.live.finish());

  Harness<Walker> replay(Walker::options());
  ASSERT_TRUE(replay.verifyReplay(line.record));
  EXPECT_EQ(replay.steps(), 70);
  EXPECT_EQ(replay.game().position, (Vec2{100, 80}));

  CommandLine watching;
  watching.replay = line.record;
  Watched watched(Walker::options(), watching);
  watched.tap(Key::F6);
  watched.tap(Key::End);
  EXPECT_EQ(watched.session().hash(), replay.hash());
}

TEST(TimeTravel, SlowMotionRunsAQuarterOfTheSteps) {
  Watched run;
  run.tap(Key::F7);
  run.frames(40);
  EXPECT_EQ(run.session().steps(), 10);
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
  const History& history = run.live.timeMachine().history();
  run.frames(60, 4);
  EXPECT_EQ(history.first(), 0) << "thirty snapshots do not fit, but a few far apart do";
  run.frames(600, 4);
  EXPECT_GT(history.first(), 7000);
  EXPECT_LT(history.first(), 9000);
  EXPECT_LE(history.bytes(), 1'100'000U);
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
  run.live.handle(InputEvent::move({14 + 292 * 0.75, 170}));
  run.down(Key::MouseLeft);
  run.frames(3);
  EXPECT_EQ(run.session().steps(), 90);
  run.up(Key::MouseLeft);
  run.frames(41);
  EXPECT_EQ(run.session().steps(), 10);
  EXPECT_FALSE(run.live.done());
}

}  // namespace
}  // namespace gesso::test
