#include <gmock/gmock.h>
#include <gesso/sim/math/random.hpp>

#include "engine/replay/input_script.hpp"
#include "engine/replay/recorder.hpp"
#include "engine/replay/recording.hpp"
#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"
#include "system/file.hpp"

namespace gesso::test {
namespace {

using testing::HasSubstr;
using Type = InputEvent::Type;

const RunSetup smallGame{.id = "test", .title = "Test", .size = {64, 48}};

/// The hash after n steps is n.
void addSteps(Recorder& recorder, std::span<const StepInput> inputs) {
  for (const StepInput& input : inputs) {
    recorder.beginStep(input);
    for (const int done : input.progress) recorder.noteProgress(done);
    for (const SlotAnswer& answer : input.slots) recorder.noteSlot(answer);
    if (recorder.hashDue()) recorder.addHash(recorder.steps());
  }
}

std::string record(const std::vector<StepInput>& inputs, double stepRate = 60) {
  RunSetup setup = smallGame;
  setup.stepRate = stepRate;
  Recorder recorder(setup);
  addSteps(recorder, inputs);
  return std::string(os::asText(recorder.wholeFile()));
}

Result<Recording> parse(std::string_view bytes) { return parseRecording(os::asBytes(bytes), "a.replay"); }

std::vector<StepInput> everyKindOfInput() {
  std::vector<StepInput> inputs(200);
  for (std::size_t step = 0; step < inputs.size(); ++step) inputs[step].dt = step % 3 ? 0.0167 : 1.0 / (7.0 + step);
  inputs[0].events = {InputEvent::down(Key::KeyW), InputEvent::down(Key::PadStart, 3), InputEvent::move({-0.1, 1e9})};
  inputs[59].events = {{.type = Type::Text, .text = "你好"}, {.type = Type::Wheel, .value = {0, -1}}};
  inputs[60].events = {InputEvent::tilt(PadAxis::RightY, -0.3, 7), {.type = Type::PadDisconnect, .device = 7}};
  inputs[61].events = {{.type = Type::TouchEnd, .device = -2, .value = {3, 4}}, {.type = Type::FocusLost}};
  inputs[130].size = {1920, 1080};
  inputs[131].saveFailed = true;
  inputs[132].changedSlots = {"best"};
  inputs[199].progress = {0, 70000};
  return inputs;
}

TEST(Recording, EndsWholeAtTheSizeLimit) {
  const TempFolder folder;
  const WarningLog log;
  Recorder recorder(smallGame, 1000);
  recorder.addFile(folder / "a");
  addSteps(recorder, std::vector<StepInput>(300, {.events = {InputEvent::move({1, 2})}}));
  recorder.end();
  const std::string bytes = folder.read("a");
  EXPECT_THAT(bytes.size(), testing::AllOf(testing::Gt(900U), testing::Le(1000U)));
  EXPECT_FALSE(parse(bytes)->cutShort);
  EXPECT_THAT(log.messages(), testing::ElementsAre(HasSubstr("size limit")));
}

TEST(Recording, GivesBackEveryKindOfInputExactly) {
  const std::vector<StepInput> inputs = everyKindOfInput();
  const Recording recording = *parse(record(inputs, 0));
  ASSERT_EQ(recording.steps, 200);
  EXPECT_FALSE(recording.cutShort);
  for (int step = 0; step < 200; ++step) EXPECT_TRUE(recording.inputAt(step) == inputs[step]) << step;
  EXPECT_EQ(recording.hashes.at(120), 120U);
}

TEST(Recording, TenMinutesOfFranticKeysTakeUnder100Kilobytes) {
  Random random;
  std::vector<StepInput> inputs(36000);
  for (StepInput& input : inputs) {  // Ten presses a second.
    if (random.chance(1.0 / 6)) input.events.push_back(InputEvent::down(Key::ShiftLeft));
    if (random.chance(1.0 / 6)) input.events.push_back(InputEvent::up(Key::ShiftLeft));
  }
  const std::size_t size = record(inputs).size();
  RecordProperty("bytes", static_cast<int>(size));
  EXPECT_LT(size, 100'000U);
}

TEST(Recording, AFileHoldsEachStepBeforeItRuns) {
  const TempFolder folder;
  folder.write("a", "older");
  Recorder recorder(smallGame);
  recorder.addFile(folder / "a");
  recorder.addHash(0);
  EXPECT_EQ(folder.read("a"), "older");
  recorder.beginStep({.events = {InputEvent::down(Key::Space)}});
  recorder.noteSlot({"best", SlotContents::of("text")});
  Recording killed = *parse(folder.read("a"));
  EXPECT_TRUE(killed.cutShort);
  EXPECT_EQ(killed.steps, 1);
  EXPECT_EQ(killed.inputAt(0).events.size(), 1U);
  EXPECT_EQ(*killed.saves.read("best", true, 0).text, "text");
}

TEST(Recording, AfterARewindItIsAsIfTheLaterStepsHadNeverBeen) {
  const std::vector<StepInput> inputs = everyKindOfInput();
  for (const int kept : {0, 1, 59, 60, 61, 131}) {
    const TempFolder folder;
    RunSetup setup = smallGame;
    setup.stepRate = 0;
    Recorder recorder(setup);
    recorder.addFile(folder / "a");
    addSteps(recorder, std::span(inputs).first(kept));
    addSteps(recorder, std::vector<StepInput>(100, {.dt = 0.5, .events = {{.type = Type::Text, .text = "secret"}}}));
    recorder.rewindTo(kept);
    addSteps(recorder, std::span(inputs).subspan(kept));
    recorder.end();
    EXPECT_TRUE(folder.read("a") == record(inputs, 0)) << kept;
  }
}

TEST(Recording, CutAnywhereItGivesTheStepsSoFarOrSaysWhyNot) {
  const std::string whole = record(everyKindOfInput());
  std::set<std::int64_t> lengths;
  for (std::size_t size = 0; size < whole.size(); ++size) {
    const Result<Recording> recording = parse(whole.substr(0, size));
    ASSERT_TRUE(recording ? recording->cutShort : lengths.empty()) << size;
    if (recording) lengths.insert(recording->steps);
  }
  EXPECT_EQ(lengths.size(), 201U);
}

TEST(Recording, AnyFlippedBitIsRefused) {
  const std::string whole = record(everyKindOfInput());
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string damaged = whole;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    ASSERT_THAT(parse(damaged).error().message, testing::StartsWith("a.replay: ")) << bit;
  }
}

TEST(Recording, ARefusalGivesTheReason) {
  std::string bytes = record({{}});
  EXPECT_THAT(parse("hello").error().message, HasSubstr("is not a gesso replay"));
  EXPECT_THAT(parse(bytes + "more").error().message, HasSubstr("there is more after its end"));
  bytes[8] = 3;
  EXPECT_THAT(parse(bytes).error().message, HasSubstr("format version 3, from a newer gesso"));
}

TEST(InputScript, TakesCommentsBlankLinesCrlfAndAnyOrder) {
  const InputScript script = *parseInputScript(
      "\xef\xbb\xbf# A walk\r\n9 up KeyW\r\n\r\n 0\tdown KeyW  # go\n0 move 1.5 -2\n3 axis LeftY -1\n3 text a b", "a");
  const decltype(script.events) expected{
      {0, {InputEvent::down(Key::KeyW), InputEvent::move({1.5, -2})}},
      {3, {InputEvent::tilt(PadAxis::LeftY, -1), {.type = Type::Text, .text = "a b"}}},
      {9, {InputEvent::up(Key::KeyW)}}};
  EXPECT_TRUE(script.events == expected);
}

TEST(InputScript, AnActionOrPlayerThatTheGameLacksIsRefusedWithItsLine) {
  const auto check = [](const char* text) {
    return parseInputScript(text, "keys.txt")->checkAgainst(Input(), 2).error().message;
  };
  EXPECT_EQ(check("0 player 1 down left"), "");
  EXPECT_THAT(check("0 down left\n1 down w"), testing::StartsWith("keys.txt:2: expected an action, or a key"));
  EXPECT_THAT(check("0 player 2 down left"), testing::StartsWith("keys.txt:1: this game has no player 2"));
}

TEST(InputScript, AnErrorNamesTheLineAndTheCause) {
  for (const auto& [line, cause] : {std::pair{"-1 down KeyW", "a step number"},
                                    {"1 press KeyW", "down, up, move"},
                                    {"1 down", "an action, or a key"},
                                    {"1 player two down KeyW", "a player's number"},
                                    {"1 move 3", "a number, found the end"},
                                    {"1 move nan 3", "a number"},
                                    {"1 up KeyW KeyA", "the end of the line"}}) {
    EXPECT_THAT(parseInputScript(std::string("\n") + line, "keys.txt").error().message,
                testing::StartsWith(std::string("keys.txt:2: expected ") + cause));
  }
}

}  // namespace
}  // namespace gesso::test
