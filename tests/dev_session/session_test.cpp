// Runs `gesso dev` on a project from `gesso new`, with a real compiler and an X server of its own.

#include <gmock/gmock.h>

#include "support/program.hpp"

#include <optional>

namespace gesso::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// What a build's `draw` last printed.
struct Seen {
  int step = -1;
  double x = 0;
  int extra = 0;
};

class Session : public testing::Test {
 protected:
  Session() {
    EXPECT_EQ(runToEnd({GESSO_TOOL, "new", folder / "my game"}).status, 0);
    source = folder.read("my game/game.hpp");
    replace("#pragma once", "#pragma once\n#include <cmath>\n#include <cstdio>");
    replace("\"speed\", 240", "\"speed\", 12");
    replace(
        "if (assets.ready())",
        R"(std::printf("build 1: %ld %.17g %d\n", std::lround(frame.time * 60 + 1 - frame.alpha), player.position.x, 0);
               std::fflush(stdout);
               if (assets.ready()))");
    save();
  }
  ~Session() override {
    if (HasFailure() && tool) ADD_FAILURE() << tool->errors();
    if (tool) tool->stop(SIGTERM);
  }

  void start(const Arguments& flags = {}) {
    heard_ = 0;
    tool.emplace(display.environment() +
                     Arguments{"CXX=" GESSO_COMPILER, "XDG_DATA_HOME=" + folder / "player", GESSO_TOOL, "dev"} + flags,
                 folder / "my game");
  }
  void replace(const std::string& old, const std::string& text) { source.replace(source.find(old), old.size(), text); }
  void save() const { folder.write("my game/game.hpp", source); }
  /// Saves the source as one whose output can be told from those before.
  void saveNextBuild() {
    replace("build " + std::to_string(build), "build " + std::to_string(build + 1));
    ++build;
    save();
  }

  Seen latest() const {
    const std::string output = tool->output();
    const std::string mark = "build " + std::to_string(build) + ": ";
    const std::size_t start = output.rfind(mark, output.rfind('\n') - 1);
    Seen seen;
    if (start != std::string::npos)
      std::istringstream(output.substr(start + mark.size())) >> seen.step >> seen.x >> seen.extra;
    return seen;
  }
  /// Waits until the latest build has the one window.
  Seen shown() const {
    const auto settled = [&] {
      return latest().step >= 0 || tool->errors().ends_with("failed; waiting for a change\n");
    };
    for (int minutes = 0; minutes < 3 && !eventually(settled);) ++minutes;
    EXPECT_TRUE(latest().step >= 0 && eventually([&] { return std::ranges::count(windows(), '\n') == 1; }));
    return latest();
  }
  std::string windows() const { return display.xdotool({"search", "--onlyvisible", "--name", "my game"}).output; }
  std::string place() const {
    const std::string geometry =
        display.xdotool({"search", "--onlyvisible", "--name", "my game", "getwindowgeometry"}).output;
    return geometry.substr(geometry.find('\n') + 1);
  }
  /// Waits until the game has drawn one step three times.
  Seen pause() const {
    display.xdotool({"key", "F6"});
    EXPECT_TRUE(eventually([&] {
      const std::string output = tool->output();
      const std::string line = output.substr(output.rfind("build "));
      return output.ends_with(line + line + line);
    }));
    return latest();
  }
  [[nodiscard]] bool says(const std::string& text) {
    return eventually([&] {
      const std::size_t at = tool->errors().find(text, heard_);
      if (at != std::string::npos) heard_ = at + text.size();
      return at != std::string::npos;
    });
  }
  void expectNoProcessLeft() const {
    usleep(200'000);  // A compiler that has been killed still has its memory to give back.
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
      std::error_code error;
      const std::string within = std::filesystem::read_symlink(entry.path() / "cwd", error);
      EXPECT_FALSE(within.starts_with(folder.path())) << entry.path();
    }
  }

  VirtualDisplay display;
  TempFolder folder;
  std::string source;
  int build = 1;
  std::optional<Program> tool;

 private:
  std::size_t heard_ = 0;
};

TEST_F(Session, EachEditComesBackToTheSameStep) {
  start();
  ASSERT_GE(shown().step, 0);
  const std::string window = display.focusWindow();
  display.xdotool({"windowmove", "--sync", window, "70", "50", "windowsize", "--sync", window, "700", "400"});
  display.xdotool({"keydown", "Right"});
  ASSERT_TRUE(eventually([&] { return latest().x > 123; }));
  display.xdotool({"keyup", "Right"});
  const Seen first = pause();
  const std::string firstPlace = place();
  // Another game stands in for the editor.
  const Program editor(display.environment() + Arguments{GESSO_HELLO});
  const std::string editorWindow = display.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Hello"}).output;
  display.xdotool({"windowfocus", "--sync", editorWindow});
  const auto expectAtTheSameStep = [&](double speed, int extra) {
    const Seen seen = shown();
    EXPECT_EQ(seen.step, first.step);
    EXPECT_NEAR(seen.x - 120, (first.x - 120) * speed / 12, 1e-9);
    EXPECT_EQ(seen.extra, extra);
    EXPECT_EQ(place(), firstPlace);
    EXPECT_EQ(display.xdotool({"getwindowfocus"}).output, editorWindow);
  };

  replace("\"speed\", 12", "\"speed\", 6");
  saveNextBuild();
  expectAtTheSameStep(6, 0);

  replace("gesso::Assets assets{};", "int ticks = 0;\n  gesso::Assets assets{};");
  replace("assets.update(step);", "assets.update(step);\n    ++ticks;");
  replace("position.x, 0);", "position.x, ticks);");
  saveNextBuild();
  expectAtTheSameStep(6, first.step);

  folder.write("my game/game.hpp", source.substr(0, source.size() / 2));
  ASSERT_TRUE(says("gesso dev: main.cpp:5:"));
  ASSERT_TRUE(says("the game goes on as it was"));
  const std::size_t printed = tool->output().size();
  EXPECT_TRUE(eventually([&] { return tool->output().size() > printed; }));
  expectAtTheSameStep(6, first.step);

  // The second save comes while the first is being compiled.
  replace("\"speed\", 6", "\"speed\", 1");
  save();
  ASSERT_TRUE(says("game.hpp has changed"));
  usleep(300'000);
  replace("\"speed\", 1", "\"speed\", 24");
  saveNextBuild();
  expectAtTheSameStep(24, first.step);

  std::filesystem::remove_all(folder / "my game/build-dev");
  ASSERT_TRUE(says("build-dev is gone"));
  saveNextBuild();
  expectAtTheSameStep(24, first.step);

  // Ctrl-C comes during a build.
  saveNextBuild();
  usleep(400'000);
  EXPECT_EQ(tool->stop(SIGINT), 0);
  expectNoProcessLeft();
  start({"--continue"});
  const Seen continued = shown();
  EXPECT_EQ(continued.step, first.step);
  EXPECT_EQ(continued.extra, first.step);
}

TEST_F(Session, ACrashOrAHangLosesNothing) {
  replace("assets.update(step);", R"(assets.update(step);
    if (step.input().pressed(gesso::Key::KeyC)) std::abort();
    if (step.input().pressed(gesso::Key::KeyH)) for (volatile bool stuck = true; stuck;) {}
    if (step.input().pressed(gesso::Key::KeyV)) step.save("score", score);)");
  replace("position.x, 0);", "position.x, score);");
  save();
  start();
  ASSERT_GE(shown().step, 0);
  EXPECT_THAT(runToEnd({GESSO_TOOL, "dev", folder / "my game"}).errors, HasSubstr("another gesso dev"));
  display.focusWindow();
  display.xdotool({"key", "v"});
  ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "my game/.gesso/saves/score.save"); }));
  EXPECT_FALSE(std::filesystem::exists(folder / "player"));

  display.xdotool({"key", "c"});
  ASSERT_TRUE(says("the game crashed (Aborted) in step "));
  const std::string errors = tool->errors();
  const int crashed = std::stoi(errors.substr(errors.find("in step ") + 8));
  EXPECT_EQ(runToEnd({folder / "my game/build-dev/bin/my_game", "--headless", "--replay",
                      folder / "my game/.gesso/crash.replay"})
                .status,
            -1);
  replace("std::abort();", "score += 100;");
  saveNextBuild();
  EXPECT_EQ(shown().step, crashed - 1);
  display.focusWindow();
  display.xdotool({"key", "period"});
  ASSERT_TRUE(eventually([&] { return latest().step == crashed; }));
  EXPECT_EQ(latest().extra, 100);

  // A build that crashes on its way there leaves the one before it in place.
  replace("score += 100;", "std::abort();");
  save();
  ASSERT_TRUE(says("the new build crashed (Aborted)"));
  display.focusWindow();
  ASSERT_TRUE(eventually([&] {
    display.xdotool({"key", "period"});
    return latest().step > crashed;
  }));

  display.xdotool({"key", "F6", "key", "h"});
  ASSERT_TRUE(says("the game hangs in step "));
  const int hung = std::stoi(tool->errors().substr(tool->errors().find("hangs in step ") + 14));
  replace("std::abort();", "score += 7;");
  saveNextBuild();
  EXPECT_EQ(shown().step, hung - 1);
  EXPECT_EQ(latest().extra, 7);

  display.focusWindow();
  display.xdotool({"key", "period"});
  ASSERT_TRUE(says("the game hangs in step "));
  EXPECT_EQ(tool->stop(SIGHUP), 0);
  expectNoProcessLeft();
  EXPECT_THAT(folder.read("my game/.gesso/last.replay"), Not(testing::IsEmpty()));
  start({"--continue"});
  EXPECT_EQ(shown().step, hung - 1);
  EXPECT_EQ(tool->stop(SIGINT), 0);

  // With no window, each save runs the game again, and so does a change to its tweaks.
  start({"--", "--headless", "--steps", "60", "--fps", "1", "--input", folder.write("keys", "0 down ArrowRight")});
  ASSERT_TRUE(says("the game has finished"));
  EXPECT_NEAR(latest().x, 120 + 12, 1e-9);
  folder.write("my game/my_game.tweaks", "speed = 150");
  ASSERT_TRUE(says("the game has finished"));
  EXPECT_NEAR(latest().x, 120 + 150, 1e-9);
}

}  // namespace
}  // namespace gesso::test
