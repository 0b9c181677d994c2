#include "engine/workbench/bench.hpp"

namespace gesso::test {
namespace {

constexpr int framesToNoticeAFile = 15;

/// The state that the run's recording gives, which checks each of its hashes on the way.
template <typename Game>
std::uint64_t replayed(Bench<Game>& run) {
  RunPlan plan(detail::GameModel<Game>::factory(), run.loop->run().plan().options());
  EXPECT_TRUE(plan.follow(*parseRecording(run.loop->run().recorder().soFar(run.loop->simulation()), "run")));
  Simulation simulation = plan.start();
  while (!plan.finished(simulation)) {
    plan.step(simulation, {});
    EXPECT_TRUE(plan.verify(simulation));
  }
  return simulation.hash();
}

TEST(TweakPanel, ShowsBesideThePictureWithTheOverlay) {
  const TempFolder project;
  Bench<Runner<1>> run(project);
  run.frames(1);
  EXPECT_THAT(run.bench->sheets(), testing::IsEmpty());
  run.tap(Key::F3);
  run.frames(1);
  ASSERT_EQ(run.bench->sheets().size(), 1);
  EXPECT_EQ(run.bench->sheets()[0].area, Rect(400, 0, 260, 300));
  EXPECT_EQ(run.screen->area, Rect(0, 0, 400, 300));
  EXPECT_EQ(run.loop->simulation().window().size(), Vec2(400, 300));
}

TEST(TweakPanel, ADragChangesTheGameIsRecordedAndIsKeptInTheFile) {
  const TempFolder project;
  project.write("game.tweaks", "# Mine\r\n");
  Bench<Runner<1>> run(project);
  run.tap(Key::F3);
  run.hold(Key::ArrowRight, 10);
  run.pointAt(run.row("speed").control.center());
  run.down(Key::MouseLeft);
  run.hold(Key::ArrowRight, 2);
  EXPECT_EQ(run.game().x, 10 + 2 * 50);
  EXPECT_FALSE(run.loop->simulation().input().down(Key::MouseLeft));
  run.pointAt({1000, 0});
  run.up(Key::MouseLeft);
  run.hold(Key::ArrowRight, framesToNoticeAFile);
  EXPECT_EQ(run.game().x, 110 + framesToNoticeAFile * 100);
  EXPECT_EQ(project.read("game.tweaks"), "# Mine\r\nspeed = 100\r\n");
  EXPECT_EQ(replayed(run), run.loop->simulation().hash());

  run.pointAt(run.row("speed").resetButton().center());
  run.tap(Key::MouseLeft);
  run.frames(framesToNoticeAFile);
  EXPECT_EQ(project.read("game.tweaks"), "# Mine\r\n");
}

TEST(TweakPanel, EachControlGivesATextThatItsKindReads) {
  const auto dragged = [](const KnownTweak& tweak, Vec2 from, Vec2 to) {
    const overlay::TweakControl control{tweak, ""};
    return control.dragged({0, 0, 212, control.height()}, from, to);
  };
  EXPECT_EQ(dragged({NumberTweak{0, 0, 1}}, {}, {66.3, 0}), "0.3");
  EXPECT_EQ(dragged({NumberTweak{0, -1, 1}}, {}, {105.9, 0}), "0");
  EXPECT_EQ(dragged({NumberTweak{0, 1, 5, true}}, {}, {66, 0}), "2");
  EXPECT_EQ(dragged({NumberTweak{0, 0.123, 1e6}}, {}, {-9, 0}), "0.123");
  EXPECT_EQ(dragged({SwitchTweak{true}}, {}, {}), "false");
  EXPECT_EQ(dragged({ColorTweak{"red"}}, {0, 2}, {106, 50}), "#00ffff");
  EXPECT_EQ(dragged({ColorTweak{"#4080c0"}}, {0, 60}, {106, 0}), "#4080c080");
  EXPECT_EQ(dragged({PointTweak{{}, {0, 0, 640, 360}}}, {}, {56, 48}), "160, 180");
  EXPECT_EQ(dragged({EasingTweak{}}, {}, {300, 0}), "easeInOutBounce");
}

TEST(Tweaks, AChangeWhilePausedPlaysTheLastThreeSecondsAgain) {
  const TempFolder project;
  Bench<Runner<1>> run(project);
  run.hold(Key::ArrowRight, 300);
  run.tap(Key::F6);
  project.write("game.tweaks", "speed = 2\nsky = red");
  run.frames(framesToNoticeAFile);
  EXPECT_EQ(run.steps(), 300);
  EXPECT_EQ(run.game().x, 120 + 2 * 180);
  EXPECT_EQ(run.pixel(200, 200), Color(255, 0, 0));
  EXPECT_EQ(replayed(run), run.loop->simulation().hash());
}

TEST(Tweaks, AChangeInThePastKeepsTheInputThatFollowedIt) {
  const TempFolder project;
  Bench<Runner<1>> run(project);
  run.hold(Key::ArrowRight, 100);
  run.tap(Key::Space);
  run.frames(20);
  run.tap(Key::F6);
  run.tap(Key::BracketLeft);
  project.write("game.tweaks", "speed = 3");
  run.frames(framesToNoticeAFile);
  EXPECT_EQ(run.game().x, 3 * 60);
  run.tap(Key::End);
  EXPECT_EQ(run.steps(), 120);
  EXPECT_EQ(run.game().x, 3 * 100);
  EXPECT_EQ(run.game().jumps, 1);
}

TEST(Tweaks, AFileWithAMistakeIsShownAndNotOverwritten) {
  const TempFolder project;
  project.write("game.tweaks", "speed = 2");
  Bench<Runner<1>> run(project);
  run.tap(Key::F3);
  project.write("game.tweaks", "speed 33");
  run.frames(framesToNoticeAFile);
  EXPECT_EQ(run.bench->sheets().size(), 2);
  run.pointAt(run.row("sky").control.position() + Vec2{1, 1});
  run.tap(Key::MouseLeft);
  run.hold(Key::ArrowRight, framesToNoticeAFile);
  EXPECT_EQ(run.game().x, 2 * framesToNoticeAFile);
  run.pointAt(run.row("speed").control.center());
  run.tap(Key::MouseLeft);
  run.frames(framesToNoticeAFile);
  EXPECT_EQ(project.read("game.tweaks"), "speed 33");

  project.write("game.tweaks", "speed = 33");
  run.frames(framesToNoticeAFile);
  EXPECT_EQ(run.bench->sheets().size(), 1);
  EXPECT_EQ(project.read("game.tweaks"), "speed = 33\nsky = #ff0000\n");
}

struct Glide {
  double speed = tweak("speed", 1.0, 0, 10);
  double x = 0;

  void update(Step& /*step*/) { x += speed; }
  void draw(Canvas& /*canvas*/) const {}
  double duration() const { return 1; }
};

TEST(Tweaks, AClipStartsOverWithThemKeepsItsPlayheadAndLoopsWithThem) {
  const TempFolder project;
  Bench<Glide> run(project);
  run.frames(40);
  run.tap(Key::Space);
  project.write("game.tweaks", "speed = 5");
  run.frames(framesToNoticeAFile);
  EXPECT_EQ(run.steps(), 40);
  EXPECT_EQ(run.game().x, 5 * 40);
  run.tap(Key::Space);
  run.frames(31);
  EXPECT_EQ(run.steps(), 10);
  EXPECT_EQ(run.game().x, 5 * 10);
  EXPECT_EQ(replayed(run), run.loop->simulation().hash());
}

TEST(Tweaks, AGameWithoutDebugToolsHasNoPanelAndNoLoop) {
  const TempFolder project;
  Bench<Runner<1>> run(project, "", {.debugTools = false});
  run.frames(10);
  for (const Key key : {Key::F3, Key::Escape, Key::KeyL}) run.tap(key);
  run.frames(1);
  EXPECT_EQ(run.bench->panelWidth(), 0);
  EXPECT_FALSE(run.loop->position().looping);
}

TEST(Loop, PlaysTheMarkedInputAgainAndAgainAndFollowsTweaks) {
  const TempFolder project;
  Bench<Runner<1>> run(project);
  run.frames(60);
  run.hold(Key::ArrowRight, 60);
  run.frames(60);
  for (const Key key : {Key::F6, Key::BracketLeft, Key::KeyO, Key::BracketLeft, Key::KeyI, Key::KeyL}) run.tap(key);
  EXPECT_EQ(run.loop->position().marked, Stretch(60, 120));
  run.tap(Key::Space);  // The player is not heard.
  run.frames(1 + 3 * 60 + 20);
  EXPECT_EQ(run.steps(), 80);
  EXPECT_EQ(run.game().x, 20);

  project.write("game.tweaks", "speed = 4");
  run.frames(60);
  EXPECT_EQ(run.steps(), 80);
  EXPECT_EQ(run.game().x, 4 * 20);

  run.tap(Key::KeyL);
  run.tap(Key::End);
  run.frames(5);
  EXPECT_EQ(run.steps(), 180);
  EXPECT_EQ(run.game().x, 4 * 60);
  EXPECT_EQ(run.game().jumps, 0);
  EXPECT_EQ(replayed(run), run.loop->simulation().hash());
}

TEST(Loop, TakesTheLastThreeSecondsIfNothingIsMarked) {
  for (const bool variable : {false, true}) {
    const TempFolder project;
    Bench<Runner<1>> run(project, "", {.variableStep = variable});
    run.frames(200);
    const std::int64_t last = run.steps();
    run.tap(Key::KeyL);
    EXPECT_FALSE(run.loop->position().looping) << "the key is the game's while that plays";
    run.tap(Key::F6);
    run.tap(Key::KeyL);
    EXPECT_EQ(run.loop->position().marked, Stretch(last - 180, last));
    run.frames(1 + 180 + 30);
    EXPECT_NEAR(run.steps(), last - 150, 1);
  }
}

}  // namespace
}  // namespace gesso::test
