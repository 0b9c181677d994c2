#include "engine/online/timeline.hpp"

#include <algorithm>

namespace gesso::online {
namespace {

/// They reach back past the time that another peer's hashes can take to come.
constexpr std::size_t checkpointsKept = 12;
/// So that a peer which is far behind still answers the relay.
constexpr std::int64_t mostStepsAtOnce = 120;

}  // namespace

Timeline::Timeline(std::unique_ptr<GameRun> run, rollback::Peer& peer, SharedSaves& saves, HeardSounds& sounds)
    : run_(std::move(run)), peer_(peer), saves_(saves), sounds_(sounds), predicted_(*confirmed().copy()) {
  addCheckpoint();
}

void Timeline::addCheckpoint() {
  if (checkpoints_.size() == checkpointsKept) checkpoints_.pop_front();
  checkpoints_.push_back({*confirmed().copy(), place_});
  peer_.roster()->mayForget(checkpoints_.front().place);
}

StepInput Timeline::inputOf(const rollback::StepInputs& inputs) const {
  const RunOptions& options = run_->plan().options();
  StepInput input{.dt = options.variableStep ? 1 / options.stepRate : 0};
  for (int seat = 0; seat < run_->plan().maxPlayers(); ++seat)
    rollback::readWireInput(inputs[seat], seat, input.events);
  return input;
}

void Timeline::skipTo(const Simulation& moment) {
  saves_.tell(run_->recorder().listener());
  for (std::int64_t step = 0; step < moment.steps(); ++step)
    run_->recorder().addUnplayed(inputOf(peer_.roster()->read(place_)));
  run_->travelTo(moment);
  checkpoints_.clear();
  addCheckpoint();
}

rollback::StepInputs Timeline::bestKnown(std::int64_t step, std::size_t& place) const {
  return step < peer_.roster()->complete() ? peer_.roster()->read(place) : peer_.bestGuess(step);
}

bool Timeline::guessedWrong(std::int64_t steps) const {
  if (guesses_.empty()) return false;
  if (predicted_.steps() > steps || (predictedMissed_ && *predictedMissed_ != saves_.revision())) return true;
  std::size_t place = place_;
  std::int64_t step = confirmed().steps();
  return std::ranges::any_of(guesses_, [&](const auto& guess) { return guess != bestKnown(step++, place); });
}

std::optional<Simulation> Timeline::confirmedAt(std::int64_t steps) const {
  const auto later =
      std::ranges::upper_bound(checkpoints_, steps, {}, [](const Checkpoint& each) { return each.simulation.steps(); });
  if (later == checkpoints_.begin() || steps > confirmed().steps()) return std::nullopt;
  std::optional<Simulation> simulation = std::prev(later)->simulation.copy();
  for (std::size_t place = std::prev(later)->place; simulation->steps() < steps;) {
    StepInput input = inputOf(peer_.roster()->read(place));
    simulation->step(input, {Loading::Wait, &saves_});
  }
  return simulation;
}

Result<void> Timeline::confirm(std::int64_t steps, detail::Callback<> onConfirmed) {
  steps = std::min({steps, peer_.roster()->complete(), confirmed().steps() + mostStepsAtOnce});
  while (confirmed().steps() < steps && !confirmed().hasQuit() && confirmedMissed_ != saves_.revision()) {
    std::size_t place = place_;
    StepInput input = inputOf(peer_.roster()->read(place));
    if (Result<void> ran = run_->beginStep(input, Loading::Wait); !ran) return ran;
    if (saves_.takeMiss()) {
      run_->travelTo(*confirmedAt(confirmed().steps() - 1));
      confirmedMissed_ = saves_.revision();
      break;
    }
    if (Result<void> ended = run_->endStep(); !ended) return ended;
    place_ = place;
    if (!guesses_.empty()) guesses_.pop_front();
    if (confirmed().steps() % stepsPerCheckpoint == 0) addCheckpoint();
    sounds_.hear(confirmed());
    onConfirmed();
  }
  return {};
}

void Timeline::predict(std::int64_t steps) {
  if (shown().steps() >= steps || shown().hasQuit()) return;
  if (guesses_.empty()) {
    // After a right guess has been confirmed, the two are the same already.
    if (predictedIsStale_ || predicted_.steps() != confirmed().steps()) predicted_.assign(confirmed());
    predictedIsStale_ = false;
  }
  std::size_t place = place_;
  for (std::int64_t step = confirmed().steps(); step < predicted_.steps(); ++step) bestKnown(step, place);
  while (predicted_.steps() < steps && !predicted_.hasQuit()) {
    StepInput input = inputOf(guesses_.emplace_back(bestKnown(predicted_.steps(), place)));
    predicted_.step(input, {Loading::Wait, &saves_});
    if (saves_.takeMiss() && !predictedMissed_) predictedMissed_ = saves_.revision();
    sounds_.hear(predicted_);
  }
}

Result<void> Timeline::runTo(std::int64_t steps, detail::Callback<> onConfirmed) {
  if (guessedWrong(steps)) {
    ++rollbacks_;
    latestDepth_ = std::ssize(guesses_);
    guesses_.clear();
    predictedIsStale_ = true;
    predictedMissed_.reset();
    sounds_.rollBack(confirmed().steps());
  }
  Result<void> result = confirm(steps, onConfirmed);
  // Further ahead than this it is catching up, and guesses would only slow that.
  const std::int64_t reach = 2 * std::int64_t{run_->plan().factory().multiplayer->maxRollback};
  const bool catchingUp = steps - confirmed().steps() > reach;
  if (result && !catchingUp) predict(steps);
  sounds_.settle(shown(), confirmed().steps(), catchingUp, peer_.seat());
  return result;
}

}  // namespace gesso::online
