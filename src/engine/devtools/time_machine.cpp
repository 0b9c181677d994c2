#include "engine/devtools/time_machine.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <cmath>

namespace gesso {

TimeMachine::TimeMachine(GameRun& run)
    : run_(run),
      history_(run.plan().options().debugTools || run.plan().isClip() ? run.plan().options().rewindBytes : 0) {
  history_.restart(run_.simulation());
}

std::optional<std::int64_t> TimeMachine::clipEnd() const {
  const Simulation& simulation = run_.simulation();
  if (run_.plan().recording() || !run_.plan().isClip()) return std::nullopt;
  if (!run_.plan().options().variableStep) return clipSteps(simulation, nominalDt());
  // Steps so far had the display's lengths; those that a seek adds have the nominal one.
  const std::optional<std::int64_t> nominal = clipSteps(simulation, nominalDt());
  if (!nominal) return std::nullopt;
  return simulation.steps() + *nominal - static_cast<std::int64_t>(simulation.time() / nominalDt());
}

std::int64_t TimeMachine::last() const {
  if (run_.plan().recording()) return *run_.plan().end();
  return std::min(clipEnd().value_or(history_.last()), run_.plan().end().value_or(maxSteps));
}

Result<void> TimeMachine::step(StepInput input) { return play(std::move(input), Loading::Live); }

Result<void> TimeMachine::play(StepInput input, Loading loading) {
  prepareNewStep();
  if (tweaks_) input.tweaks = changesBetween(run_.simulation().tweaks(), *tweaks_);
  Result<void> stepped = run_.step(input, loading);
  history_.add(run_.simulation(), input);
  return stepped;
}

Result<void> TimeMachine::redo(StepInput input) {
  prepareNewStep();
  Result<void> stepped = run_.redoStep(input);
  history_.add(run_.simulation(), input);
  return stepped;
}

void TimeMachine::prepareNewStep() {
  // Such a copy may differ in what no hash shows, and the recording would then not replay.
  if (!std::exchange(onACopy_, false) || history_.independent()) return;
  if (run_.recorder().isWriting()) {
    playAgainFromTheStart();
  } else {
    run_.recorder().noteDoubt();
  }
}

Result<void> TimeMachine::forward() {
  if (run_.simulation().steps() >= history_.last()) {
    return play({.dt = run_.plan().options().variableStep ? nominalDt() : 0}, Loading::Wait);
  }
  repeatStep();
  return {};
}

void TimeMachine::setTweaks(SharedTweaks tweaks) {
  tweaks_ = std::move(tweaks);
  run_.frameRenderer().useTweaks(tweaks_);
}

void TimeMachine::startOver() {
  run_.startOver(tweaks_ ? *tweaks_ : run_.simulation().tweaks());
  run_.frameRenderer().forgetPicture();
  onACopy_ = false;
  forgetPast();
}

Result<void> TimeMachine::retune(std::int64_t from, double scale) {
  const Simulation& simulation = run_.simulation();
  if (clipEnd() || history_.last() == 0) {
    const std::int64_t present = std::llround(simulation.time() / nominalDt());
    startOver();
    return seek(present, scale);
  }
  const std::int64_t present = simulation.steps();
  from = std::max(from, history_.first());
  std::vector<StepInput> inputs;
  for (std::int64_t step = from; step < history_.last(); ++step) inputs.push_back(history_.inputAt(step));
  if (inputs.empty() || !goBack(from)) return {};
  // Quitting ends nothing here, so that no input is lost to a value that is only passed on the way to another.
  for (StepInput& input : inputs) {
    input.tweaks = changesBetween(simulation.tweaks(), *tweaks_);
    if (Result<void> stepped = redo(std::move(input)); !stepped) return stepped;
  }
  history_.revise();
  return travel(present, scale, run_.plan().options().persistent);
}

void TimeMachine::playAgainFromTheStart() {
  const Simulation& simulation = run_.simulation();
  const std::int64_t steps = simulation.steps();
  const std::uint64_t shown = simulation.hash();
  Result<Recording> past = parseRecording(run_.recorder().soFar(simulation), "the recording");
  GESSO_ASSERT(past, "a run can read its own recording");
  run_.restart();
  history_.restart(simulation);
  while (simulation.steps() < steps) {
    StepInput input = past->inputAt(simulation.steps());
    run_.repeatStep(input, &past->saves);
    history_.add(simulation, input);
  }
  if (simulation.hash() != shown) {
    warnOnce(
        "the game's copies share something with it, so it goes on from what its recording gives. --check names the "
        "member");
  }
}

void TimeMachine::repeatStep() {
  StepInput input = history_.inputAt(run_.simulation().steps());
  run_.repeatStep(input);
}

bool TimeMachine::goBack(std::int64_t steps) {
  const Simulation* const snapshot =
      steps >= history_.first() && history_.canRewind() ? history_.snapshotFor(steps) : nullptr;
  if (snapshot) {
    run_.travelTo(*snapshot);
    while (run_.simulation().steps() < steps) repeatStep();
    onACopy_ = true;
    return true;
  }
  const bool restarts = scripted() && steps < run_.simulation().steps();
  if (restarts) {
    run_.restart();
    onACopy_ = false;
  }
  history_.restart(run_.simulation());
  return scripted();
}

Result<void> TimeMachine::seek(std::int64_t target, double scale) {
  return travel(std::clamp(target, first(), std::max(first(), last())), scale, false);
}

Result<void> TimeMachine::travel(std::int64_t target, double scale, bool goesBack) {
  const RunOptions& options = run_.plan().options();
  const Simulation& simulation = run_.simulation();
  if (target == simulation.steps() && !goesBack) return {};

  const auto stretch = static_cast<std::int64_t>(options.persistent ? options.redrawSeconds * options.stepRate : 0);
  const std::int64_t drawFrom = std::max(first(), target - stretch);
  const bool goesOn = !goesBack && simulation.steps() >= drawFrom && simulation.steps() < target;
  if (!goesOn) {
    if (!goBack(std::min(drawFrom, history_.last()))) return {};
    run_.frameRenderer().forgetPicture();
  }

  while (simulation.steps() < target && !simulation.hasQuit()) {
    if (Result<void> stepped = forward(); !stepped) return stepped;
    if (options.persistent && simulation.steps() > drawFrom)
      run_.draw({.dt = simulation.dt(), .time = simulation.time()}, scale);
  }
  return {};
}

}  // namespace gesso
