// What every example must do.

#include <gmock/gmock.h>

#include "engine/replay/recording.hpp"
#include "support/program.hpp"

namespace gesso::test {
namespace {

class Example : public testing::TestWithParam<std::string> {
 protected:
  Example() {
    folder.write("keys.txt",
                 "5 move 300 200\n6 down MouseLeft\n9 move 340 260\n12 up MouseLeft\n15 down Enter\n17 up Enter\n"
                 "50 down ArrowRight\n60 down Space\n75 up Space\n80 down ArrowDown\n100 up ArrowRight\n");
  }

  Arguments program() const { return {GESSO_BIN "/" + GetParam()}; }

  std::string hash(const Arguments& arguments) const {
    const Outcome outcome = runToEnd(program() + arguments + Arguments{"--headless", "--hash"}, folder.path());
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.errors, "");
    return outcome.output;
  }

  bool recorded(const InputEvent& event) const {
    const Result<Recording> recording = loadRecording(folder / "a.replay");
    return recording && std::ranges::any_of(recording->eventfulSteps, [&](const auto& step) {
             return std::ranges::count(step.second.events, event) > 0;
           });
  }

  const Arguments scripted{"--steps", "121", "--input", "keys.txt", "--scale", "0.25"};
  TempFolder folder;
};

TEST_P(Example, HasOneHashAtEveryFrameRateAndThreadCountAndInItsReplay) {
  const std::string expected = hash(scripted + Arguments{"--record", "a.replay"});
  EXPECT_FALSE(loadRecording(folder / "a.replay")->setup.variableStep());
  for (const auto& [fps, threads] : {std::pair{"30", "1"}, {"144", "2"}, {"240", "7"}}) {
    EXPECT_EQ(hash(scripted + Arguments{"--fps", fps, "--threads", threads}), expected) << fps;
  }
  EXPECT_EQ(hash({"--replay", "a.replay", "--fps", "5"}), expected);
}

TEST_P(Example, PassesCheck) {
  const Outcome outcome = runToEnd(program() + scripted + Arguments{"--check"}, folder.path());
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
}

TEST_P(Example, SurvivesARoughTimeInAWindowAndReplaysIt) {
  const VirtualDisplay display;
  const Arguments pad{"LD_PRELOAD=" GESSO_VIRTUAL_PAD, "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS=1"};
  Program game(display.environment() + pad + program() + Arguments{"--record", "a.replay", "--hash"}, folder.path());
  const std::string window = display.focusWindow();
  for (const Arguments& command : {Arguments{"mousemove", "--window", window, "200", "150", "click", "1"},
                                   {"key", "Return", "keydown", "Left"},
                                   {"windowsize", "--sync", window, "1", "1"},
                                   {"windowunmap", "--sync", window},
                                   {"windowmap", "--sync", window},
                                   {"windowsize", "--sync", window, "333", "401"},
                                   {"windowfocus", "--sync", window, "keydown", "Right"}}) {
    ASSERT_EQ(display.xdotool(command).status, 0) << command[0] << game.errors();
  }
  ASSERT_TRUE(eventually([&] {
    return recorded(InputEvent::down(Key::ArrowRight)) && recorded({.type = InputEvent::Type::PadDisconnect});
  })) << game.errors();
  ASSERT_EQ(game.stop(SIGINT), 0) << game.errors();
  EXPECT_EQ(hash({"--replay", "a.replay", "--fps", "5"}), game.output());
}

INSTANTIATE_TEST_SUITE_P(Every, Example, testing::Values(GESSO_EXAMPLES), [](const auto& each) { return each.param; });

}  // namespace
}  // namespace gesso::test
