#include "engine/runner/run_plan.hpp"

#include "system/process.hpp"

#include <gesso/sim/core/version.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <cmath>
#include <cstdio>

namespace gesso {
namespace {

void requireSense(const RunOptions& options) {
  const auto isSide = [](double side) { return side >= 1 && side <= maxImageSide && side == std::floor(side); };
  GESSO_ASSERT(isSide(options.size.x) && isSide(options.size.y) &&
                   options.size.x * options.size.y <= static_cast<double>(maxImagePixels),
               "RunOptions::size must be whole numbers from 1 to 32,767, and at most 2^28 pixels in all");
  GESSO_ASSERT(options.stepRate >= 1 && options.stepRate <= 1000, "RunOptions::stepRate must be from 1 to 1,000");
  GESSO_ASSERT(options.maxFrameTime.value_or(1) > 0 && options.maxFrameTime.value_or(1) <= 3600,
               "RunOptions::maxFrameTime must be above 0 and at most 3,600");
  GESSO_ASSERT(options.id.size() <= 80, "RunOptions::id must be at most 80 bytes");
  GESSO_ASSERT(options.frameCap.value_or(1) >= 1, "RunOptions::frameCap must be at least 1");
  GESSO_ASSERT(options.redrawSeconds >= 0 && options.redrawSeconds <= 3600,
               "RunOptions::redrawSeconds must be from 0 to 3,600");
}

std::string describeStep(const RunSetup& setup) {
  char text[48];
  std::snprintf(text, sizeof text, "%g steps a second", setup.stepRate);
  return setup.variableStep() ? "a variable step" : text;
}

/// A test knows no id, and neither did gesso 0.1. A title that was chosen outlives a change of id.
bool isSameGame(const RunSetup& recorded, const RunSetup& own) {
  if (recorded.id.empty()) return recorded.title == own.title || recorded.title == own.id;
  return own.id.empty() || recorded.id == own.id || (recorded.title == own.title && own.title != RunOptions().title);
}

std::string describeGame(const RunSetup& setup) {
  return '"' + setup.title.substr(0, 100) + '"' + (setup.id.empty() ? "" : " (" + setup.id.substr(0, 100) + ')');
}

bool hasComparableHashes(const Recording& recording) {
  return recording.format > 1 && recording.gessoVersion == version();
}

std::int64_t stepsToPass(double seconds, double dt) {
  constexpr double roundingSlack = 1e-6;
  return static_cast<std::int64_t>(clamp(std::ceil(seconds / dt - roundingSlack), 0, maxSteps));
}

}  // namespace

bool isPacked() { return os::isPacked(); }

RunPlan::RunPlan(detail::GameFactory makeGame, RunOptions options) : makeGame_(makeGame), options_(std::move(options)) {
  requireSense(options_);
  GESSO_ASSERT(!makeGame.multiplayer || (maxPlayers() >= 1 && maxPlayers() <= maxPlayerSeats),
               "MultiplayerOptions::maxPlayers must be from 1 to 8");
  setup = {.id = options_.id,
           .title = options_.title,
           .stepRate = options_.variableStep ? 0 : options_.stepRate,
           .size = options_.size};
  for (const GameFlag& flag : options_.flags) setup.flags[flag.name] = flag.value;
}

Result<void> RunPlan::follow(Recording recording) {
  if (!isSameGame(recording.setup, setup)) {
    return Error{recording.name + ": was recorded by another game, " + describeGame(recording.setup) + "; this is " +
                 describeGame(setup)};
  }
  if (recording.setup.stepRate != setup.stepRate) {
    return Error{recording.name + ": was recorded with " + describeStep(recording.setup) + "; this game has " +
                 describeStep(setup)};
  }
  if (recording.cutShort && recording.steps == 0)
    return Error{recording.name + ": is cut short before its first step, so nothing can be played"};
  setup.seed = recording.setup.seed;
  setup.size = recording.setup.size;
  setup.players = recording.setup.players;
  setup.online = recording.setup.online;
  setup.tweaks = recording.setup.tweaks;
  givenSaves = std::make_shared<SaveHistory>(std::move(recording.saves));
  if (!hasComparableHashes(recording)) recording.hashes.clear();
  saveFolder.reset();
  // A flag that the game has gained since keeps its default.
  for (const GameFlag& flag : options_.flags) {
    const auto recorded = recording.setup.flags.find(flag.name);
    setup.flags[flag.name] = recorded == recording.setup.flags.end() ? flag.value : recorded->second;
  }
  recording_ = std::make_shared<const Recording>(std::move(recording));
  return {};
}

std::vector<std::string> RunPlan::caveats() const {
  std::vector<std::string> notes;
  if (recording_ && recording_->cutShort) {
    notes.push_back(recording_->name + ": is cut short; playing the " + std::to_string(recording_->steps) +
                    " steps that it holds");
  }
  if (recording_ && !hasComparableHashes(*recording_)) {
    notes.push_back(recording_->name + ": was recorded with gesso " + recording_->gessoVersion.substr(0, 20) +
                    ", so its hashes cannot be compared; playing its input. Add --record FILE to bring it up to date");
  }
  return notes;
}

Simulation RunPlan::start() const {
  StepInput answers;
  return start(answers, nullptr);
}

StepInput RunPlan::inputFor(const Simulation& simulation, StepInput live) const {
  if (recording_) return recording_->inputAt(simulation.steps());
  if (const auto scripted = script.events.find(simulation.steps()); scripted != script.events.end()) {
    for (const InputEvent& event : scripted->second) {
      const bool seated = event.player < std::ssize(simulation.party().seats);
      nameKey(live.events.emplace_back(event), simulation.inputOf(seated ? event.player : -1));
    }
  }
  return live;
}

Outside RunPlan::outside(Loading loading, AnswerListener* listener) const {
  SaveSource* const saves = saveFolder ? static_cast<SaveSource*>(saveFolder.get()) : givenSaves.get();
  return {recording_ ? Loading::Recorded : loading, standInSaves ? standInSaves.get() : saves, listener};
}

void RunPlan::step(Simulation& simulation, StepInput live) const {
  StepInput input = inputFor(simulation, std::move(live));
  simulation.step(input, outside(Loading::Wait));
}

std::optional<std::int64_t> RunPlan::end() const {
  return recording_ ? std::min(recording_->steps, stepLimit.value_or(maxSteps)) : stepLimit;
}

std::int64_t RunPlan::stepsIn(double seconds, double dt) const {
  if (!recording_ || !options_.variableStep) return stepsToPass(seconds, dt);
  std::int64_t steps = 0;
  while (steps < std::ssize(recording_->dts) && stepsToPass(seconds, dt) > 0) seconds -= recording_->dts[steps++];
  return steps;
}

bool RunPlan::finished(const Simulation& simulation) const {
  return simulation.hasQuit() || simulation.steps() >= end().value_or(maxSteps);
}

Result<void> RunPlan::verify(const Simulation& simulation) const {
  if (!recording_) return {};
  const std::string steps = std::to_string(simulation.steps());
  const auto recorded = recording_->hashes.find(simulation.steps());
  if (recorded != recording_->hashes.end() && recorded->second != simulation.hash()) {
    std::string message = recording_->name + ": the state differs from the recording at step " + steps;
    if (recorded != recording_->hashes.begin()) {
      message += "; it was still equal at step " + std::to_string(std::prev(recorded)->first);
    }
    if (recording_->setup.title != setup.title) message += "; it was recorded by " + describeGame(recording_->setup);
    return Error{message};
  }
  if (simulation.hasQuit() && simulation.steps() < recording_->steps) {
    return Error{recording_->name + ": the game quit at step " + steps + ", but the recording goes on to step " +
                 std::to_string(recording_->steps)};
  }
  return {};
}

std::optional<std::int64_t> clipSteps(const Simulation& simulation, double dt) {
  const TweakScope scope(simulation.tweaks(), TweakScope::Use::Rules);
  const std::optional<double> seconds = simulation.game().duration();
  if (!seconds || std::isinf(*seconds)) return std::nullopt;
  return stepsToPass(*seconds, dt);
}

}  // namespace gesso
