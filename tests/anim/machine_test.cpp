#include <gesso/anim/animation_machine.hpp>
#include <gesso/anim/camera.hpp>
#include <gesso/anim/flipbook.hpp>
#include <gesso/anim/scenes.hpp>
#include <gesso/anim/tween.hpp>
#include <gesso/physics/body.hpp>

#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

/// Writes its name after + on entering, - on exiting and * on updating.
struct Logged {
  std::string* log = nullptr;
  std::string name{};

  void enter() const { *log += "+" + name; }
  void exit() const { *log += "-" + name; }
  void update() const { *log += "*" + name; }
};

/// Asks for a change inside one of its calls, and writes a dot as that call returns.
struct Restless {
  std::string* log = nullptr;
  char when = '+';

  void ask(char now, auto& scenes) const {
    *log += now;
    if (now == when) scenes.change(Logged{log, "next"});
    *log += '.';
  }
  void enter(auto& scenes) const { ask('+', scenes); }
  void exit(auto& scenes) const { ask('-', scenes); }
  void update(auto& scenes) const { ask('*', scenes); }
};

using Machine = Scenes<Logged, Restless>;

TEST(Scenes, ExitComesBeforeEnterEvenForTheSameScene) {
  std::string log;
  Machine scenes;
  scenes.update(1);
  scenes.pop();
  EXPECT_TRUE(scenes.empty());
  scenes.change(Logged{&log, "a"});
  scenes.update(1);
  scenes.change(Logged{&log, "b"});
  scenes.change(Logged{&log, "b"});
  EXPECT_EQ(log, "+a*a-a+b-b+b");
}

struct Starting {
  int number = 0;

  void start(std::string& log, auto& scenes) const {
    log += "s" + std::to_string(number);
    if (number == 2) scenes.push(Starting{3});
  }
  void update(std::string& log, auto& scenes) const {
    log += "u" + std::to_string(number);
    number == 1 ? scenes.change(Starting{2}) : scenes.pop();
  }
};

TEST(Scenes, EachStartsOnceWithTheContextInTheUpdateThatBroughtIt) {
  std::string log;
  Scenes<Starting> scenes{Starting{1}};
  for (int step = 0; step < 3; ++step, log += '|') scenes.update(1, log);
  EXPECT_EQ(log, "s1u1s2s3|u3|u2|");
}

template <typename T>
constexpr bool canChangeTo = requires(Machine scenes, T scene) { scenes.change(scene); };

TEST(Scenes, AnUnknownSceneDoesNotCompile) {
  EXPECT_TRUE(canChangeTo<Logged>);
  EXPECT_FALSE(canChangeTo<Vec2>);
}

TEST(Scenes, AChangeAskedForInsideACallWaitsUntilItReturns) {
  std::string log;
  Machine scenes(Restless{&log, '+'});
  EXPECT_EQ(std::exchange(log, ""), "+.-.+next");
  scenes = Machine(Restless{&log, '*'});
  scenes.update(1);
  EXPECT_EQ(std::exchange(log, ""), "+.*.-.+next");
  scenes = Machine(Restless{&log, '-'});
  scenes.change(Logged{&log, "a"});
  EXPECT_EQ(log, "+.-.+a-a+next");
}

struct Endless {
  void enter(auto& scenes) const { scenes.change(Endless{}); }
};

TEST(Scenes, ChangesThatNeverEndAreReported) {
  const WarningLog log;
  EXPECT_TRUE(Scenes<Endless>(Endless{}).is<Endless>());
  EXPECT_EQ(log.messages().size(), 1U);
}

TEST(Scenes, APushedSceneFreezesTheOneBelow) {
  std::string log;
  Machine scenes(Logged{&log, "play"});
  scenes.push(Logged{&log, "pause"});
  scenes.update(1);
  scenes.pop();
  scenes.update(1);
  scenes.push(Logged{&log, "pause"});
  scenes.change(Logged{&log, "menu"});
  EXPECT_EQ(log, "+play+pause*pause-pause*play+pause-pause-play+menu");
}

TEST(Scenes, ATransitionChangesSceneWhileFullyCovered) {
  std::string log;
  Machine scenes(Logged{&log, "a"});
  scenes.change(Logged{&log, "b"}, {.duration = 1});
  for (const double cover : {0.5, 1.0, 0.5, 0.0, 0.0}) {
    scenes.update(0.25);
    log += ' ';
    EXPECT_EQ(scenes.cover(), cover);
  }
  EXPECT_EQ(log, "+a -a+b *b *b *b ");
}

struct Counting {
  int total = 0;
  void update(int& amount) { total += amount; }
};

TEST(Scenes, ARestoredCopyReplaysToTheSameResult) {
  Scenes<Counting> game(Counting{5});
  const Scenes<Counting> saved = game;
  for (int attempt = 0; attempt < 2; ++attempt) {
    game = saved;
    for (int input : {1, 2, 3}) game.update(1, input);
    EXPECT_EQ(game.find<Counting>()->total, 11);
  }
}

AnimationMachine<Flipbook> walker() {
  return {{"idle", FlipbookClip::strip(4), {{"walk", "walking"}, {"fly", "flying"}}},
          {"walking", FlipbookClip::strip(4, 10, 1), {{"stop", "idle"}}}};
}

TEST(AnimationMachine, EnteringRewindsButSettingTheCurrentStateDoesNot) {
  AnimationMachine<Flipbook> machine = walker();
  machine.update(0.25);
  EXPECT_FALSE(machine.set("idle"));
  EXPECT_EQ(machine.animation().cell(), (GridCell{2, 0}));
  EXPECT_TRUE(machine.send("walk"));
  EXPECT_EQ(machine.animation().cell(), (GridCell{0, 1}));
  EXPECT_TRUE(machine.send("stop"));
  EXPECT_EQ(machine.animation().cell(), (GridCell{0, 0}));
}

TEST(AnimationMachine, UnknownEventsAreIgnoredAndUnknownTargetsReported) {
  const WarningLog log;
  AnimationMachine<Flipbook> machine = walker();
  machine.update(0.1);
  EXPECT_FALSE(machine.send("stop"));
  EXPECT_TRUE(log.messages().empty());
  EXPECT_FALSE(machine.send("fly"));
  EXPECT_EQ(log.messages().size(), 1U);
  EXPECT_EQ(machine.state(), "idle");
  EXPECT_EQ(machine.animation().frame(), 1);
}

TEST(AnimationMachine, WeightsAddUpToOneAndInterruptionsMakeNoJump) {
  AnimationMachine<Tween<double>> machine{{.name = "a", .animation = {{.from = 0, .to = 10}}, .fade = 0.5},
                                          {.name = "b", .animation = {{.from = 100, .to = 100}}, .fade = 0.5}};
  const auto pose = [&] { return machine.blend([](const Tween<double>& tween) { return tween.value(); }); };
  machine.set("b");
  machine.update(0.125);
  EXPECT_DOUBLE_EQ(pose(), 0.75 * 1.25 + 0.25 * 100);

  Random random(3);
  for (int step = 0; step < 2000; ++step) {
    const double before = pose();
    machine.set(random.chance(0.5) ? "a" : "b");
    ASSERT_NEAR(pose(), before, 1e-3);
    machine.update(1.0 / 60);
    ASSERT_NEAR(pose(), before, 100.0 / 30 + 0.2);
    double total = 0;
    for (const auto& layer : machine.layers()) total += layer.weight;
    ASSERT_NEAR(total, 1, 1e-12);
    ASSERT_LT(machine.layers().size(), 400U);
  }
  machine.update(0.5);
  EXPECT_EQ(machine.layers().size(), 1U);
}

TEST(Flipbook, KeepsLeftoverTimeAtAnyRate) {
  atAnyRate([](Rate rate) {
    for (const int perSecond : {10, 12}) {
      Flipbook book(FlipbookClip::strip(1000, perSecond));
      rate.run(10.01, [&](double dt) { book.update(dt); });
      EXPECT_EQ(book.frame(), 10 * perSecond);
    }
  });
}

TEST(Flipbook, ALongStepSkipsFramesAndAClipThatDoesNotLoopStaysOnItsLast) {
  Flipbook looping(FlipbookClip::strip(4));
  looping.update(0.7);
  EXPECT_EQ(looping.frame(), 3);
  looping.restart();
  EXPECT_EQ(looping.frame(), 0);

  Flipbook once({.cells = {{5, 1}, {2, 3}}, .loop = false});
  once.update(0.19);
  EXPECT_FALSE(once.finished());
  once.update(10);
  EXPECT_TRUE(once.justFinished());
  once.update(10);
  EXPECT_TRUE(once.finished() && !once.justFinished());
  EXPECT_EQ(once.cell(), (GridCell{2, 3}));
}

TEST(Flipbook, EmptyClipsAndFrameTimesOfZeroOrLessAreErrors) {
  for (const FlipbookClip& clip :
       {FlipbookClip{}, FlipbookClip{{{1, 1}}, 0}, FlipbookClip{{{1, 1}}, -1}, FlipbookClip::strip(4, 0)}) {
    const WarningLog log;
    Flipbook book(clip);
    book.update(1);
    EXPECT_EQ(book.cell(), GridCell{});
    EXPECT_EQ(log.messages().size(), 1U);
  }
}

TEST(Camera, StartsAtTheOriginAndCentresItsTarget) {
  Camera camera;
  EXPECT_EQ(camera.position(), Vec2{});
  camera.centerOn({1000, 500});
  EXPECT_EQ(camera.position(), (Vec2{600, 200}));
  EXPECT_EQ(camera.toScreen({1000, 500}), (Vec2{400, 300}));
}

TEST(Camera, ClosesTheGapExponentiallyWithoutOvershootAtAnyRate) {
  atAnyRate([](Rate rate) {
    Camera camera;
    const auto step = [&](double dt) {
      camera.follow({500, 300}, dt);
      ASSERT_LE(camera.center().x, 500);
    };
    rate.run(0.5, step);
    EXPECT_NEAR(500 - camera.center().x, 100 * std::exp(-6.32163 * 0.5), 1e-9);
    rate.run(10, step);
  });
}

TEST(Camera, RoundTripsWhileZoomedTurnedShakenAndSnapped) {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    Camera camera({.pixelSnap = trial % 2 == 0});
    camera.shake(20);
    camera.follow(random.inside({-1e6, -1e6, 2e6, 2e6}), 0.1);
    camera.setZoom(random.between(0.05, 20));
    camera.setRotation(random.between(-10, 10));
    const Frame frame{.alpha = random.unit()};
    const Vec2 screen = random.inside({0, 0, 800, 600});
    EXPECT_TRUE(isNear(camera.toScreen(camera.toWorld(screen, frame), frame), screen, 0.001));
    EXPECT_TRUE(camera.visibleArea(frame).contains(camera.toWorld(screen, frame)));
  }
}

TEST(Camera, RespectsItsDeadZoneAndLimits) {
  Camera camera({.deadZone = {200, 100}, .limits = Rect{0, 0, 2000, 400}});
  EXPECT_EQ(camera.center(), (Vec2{400, 200}));
  camera.follow({499, 0}, 100);
  EXPECT_EQ(camera.center().x, 400);
  camera.follow({700, 0}, 100);
  EXPECT_EQ(camera.center().x, 600);
  camera.setZoom(2);
  camera.follow({1e6, 1e6}, 100);
  EXPECT_EQ(camera.visibleArea(), (Rect{1600, 100, 400, 300}));
}

TEST(Camera, ShakeStaysWithinItsStrengthAndEnds) {
  Camera camera({.pixelSnap = true});
  camera.shake(10, 0.5);
  camera.shake(1, 9);
  double furthest = 0;
  Rate{}.run(0.6, [&](double dt) {
    camera.update(dt);
    const double x = camera.toScreen({}).x;
    EXPECT_EQ(x, std::round(x));
    furthest = std::max(furthest, std::abs(x));
  });
  EXPECT_TRUE(furthest >= 3 && furthest <= 10) << furthest;
  EXPECT_EQ(camera.viewTransform(), Transform{});
}

TEST(Camera, AFollowedBodyHoldsStillOnScreenUnderUnevenFrames) {
  Body body({.position = {400, 300}, .velocity = {120, 0}});
  Camera camera;
  double leftover = 0;
  std::vector<double> places;
  for (int frame = 0; frame < 400; ++frame) {
    for (leftover += frame % 2 == 0 ? 0.010 : 0.025; leftover >= 1.0 / 60; leftover -= 1.0 / 60) {
      body.update(1.0 / 60);
      camera.follow(body.position, 1.0 / 60);
    }
    const Frame shown{.alpha = leftover * 60};
    places.push_back(camera.toScreen(body.at(shown), shown).x);
  }
  for (std::size_t frame = 100; frame < places.size(); ++frame) EXPECT_NEAR(places[frame], places.back(), 0.01);
}

}  // namespace
}  // namespace gesso::test
