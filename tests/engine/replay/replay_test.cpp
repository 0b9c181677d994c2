#include <gmock/gmock.h>
#include <gesso/math/random.hpp>

#include "os/file.hpp"
#include "replay/input_script.hpp"
#include "replay/recorder.hpp"
#include "replay/recording.hpp"
#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using testing::HasSubstr;
using Type = InputEvent::Type;

/// The bytes of a recording whose hash after n steps is n.
std::string record(const std::vector<StepInput>& inputs, double stepRate = 60) {
  const TempFolder folder;
  Recorder recorder = *Recorder::create(folder / "a", {.title = "Test", .stepRate = stepRate, .size = {64, 48}}, 0);
  std::int64_t steps = 0;
  for (const StepInput& input : inputs) {
    recorder.add(input);
    if (++steps == std::ssize(inputs) || recorder.checkpointDue()) recorder.checkpoint(steps, steps);
  }
  recorder.finish();
  return folder.read("a");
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
  inputs[199].progress = {0, 70000};
  return inputs;
}

TEST(Recording, EndsWholeAtTheSizeLimit) {
  const TempFolder folder;
  const WarningLog log;
  Recorder recorder = *Recorder::create(folder / "a", {.title = "Test", .size = {64, 48}}, 0, 1000);
  for (int step = 1; step <= 100; ++step) {
    recorder.add({.events = {InputEvent::move({1.0 * step, 2})}});
    recorder.checkpoint(step, step);
  }
  recorder.finish();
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

TEST(Recording, CutAnywhereItGivesWholeSecondsOrSaysWhyNot) {
  const std::string whole = record(everyKindOfInput());
  std::set<std::int64_t> lengths;
  for (std::size_t size = 0; size < whole.size(); ++size) {
    const Result<Recording> recording = parse(whole.substr(0, size));
    ASSERT_TRUE(recording ? recording->cutShort : lengths.empty()) << size;
    if (recording) lengths.insert(recording->steps);
  }
  EXPECT_THAT(lengths, testing::ElementsAre(0, 60, 120, 180, 200));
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
  bytes[8] = 2;
  EXPECT_THAT(parse(bytes).error().message, HasSubstr("format version 2, from a newer gesso"));
}

TEST(InputScript, TakesCommentsBlankLinesCrlfAndAnyOrder) {
  const InputScript script = *parseInputScript(
      "\xef\xbb\xbf# A walk\r\n9 up KeyW\r\n\r\n 0\tdown KeyW  # go\n0 move 1.5 -2\n3 axis LeftY -1\n3 text a b", "a");
  const InputScript expected{{0, {InputEvent::down(Key::KeyW), InputEvent::move({1.5, -2})}},
                             {3, {InputEvent::tilt(PadAxis::LeftY, -1), {.type = Type::Text, .text = "a b"}}},
                             {9, {InputEvent::up(Key::KeyW)}}};
  EXPECT_TRUE(script == expected);
}

TEST(InputScript, AnErrorNamesTheLineAndTheCause) {
  for (const auto& [line, cause] : {std::pair{"-1 down KeyW", "a step number"},
                                    {"1 press KeyW", "down, up, move"},
                                    {"1 down w", "a key"},
                                    {"1 move 3", "a number, found the end"},
                                    {"1 move nan 3", "a number"},
                                    {"1 up KeyW KeyA", "the end of the line"}}) {
    EXPECT_THAT(parseInputScript(std::string("\n") + line, "keys.txt").error().message,
                testing::StartsWith(std::string("keys.txt:2: expected ") + cause));
  }
}

}  // namespace
}  // namespace gesso::test
