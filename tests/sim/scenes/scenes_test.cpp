#include <gesso/sim/anim/tween.hpp>
#include <gesso/sim/scenes/scenes.hpp>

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

}  // namespace
}  // namespace gesso::test
