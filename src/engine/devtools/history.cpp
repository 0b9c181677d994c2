#include "engine/devtools/history.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>

namespace gesso {
namespace {

constexpr std::int64_t stepsPerSnapshot = 30;
/// Bounds the steps that one seek has to run.
constexpr std::int64_t widestGap = 8 * stepsPerSnapshot;
/// The latest snapshots are not thinned, since that is where people scrub.
constexpr std::size_t denseSnapshots = 4;
/// How many copies are kept of a game whose size is not known.
constexpr std::size_t unmeasuredSnapshots = 32;

}  // namespace

std::size_t History::sizeOf(const PastInput& past) {
  std::size_t size = sizeof past + past.input.progress.size() * sizeof(int);
  for (const InputEvent& event : past.input.events) size += sizeof event + event.text.size();
  for (const SlotAnswer& answer : past.input.slots)
    size += sizeof answer + (answer.contents.text ? answer.contents.text->size() : 0);
  return size;
}

std::int64_t History::first() const {
  return canRewind() ? (thinned_.empty() ? recent_ : thinned_).front().steps() : last_;
}

std::size_t History::bytes() const {
  // What the latest snapshot shares is the game's own, and would be there without a history.
  return ownBytes_ + sharedBytes_ - (canRewind() ? (recent_.empty() ? thinned_ : recent_).back().sharedBytes : 0);
}

void History::forget() {
  thinned_.clear();
  recent_.clear();
  shared_.clear();
  inputs_.clear();
  ownBytes_ = sharedBytes_ = 0;
}

void History::restart(const Simulation& simulation) {
  forget();
  ++restarts_;
  last_ = simulation.steps();
  if (budget_ > 0) takeSnapshot(simulation);
  shrink();
}

void History::takeSnapshot(const Simulation& simulation) {
  std::optional<Simulation> copy = simulation.copy();
  if (!copy) return;
  const detail::StateSurvey survey = simulation.survey();
  Snapshot& snapshot = recent_.emplace_back(Snapshot{std::move(*copy)});
  snapshot.bytes = survey.bytes + survey.shared.size() * sizeof(void*);
  if (!survey.measured) snapshot.bytes = std::max(snapshot.bytes, budget_ / unmeasuredSnapshots);
  ownBytes_ += snapshot.bytes;
  for (const auto& [identity, bytes] : survey.shared) {
    SharedThing& thing = shared_[identity];
    if (thing.snapshots++ == 0) {
      thing.bytes = bytes;
      sharedBytes_ += bytes;
    }
    snapshot.shared.push_back(identity);
    snapshot.sharedBytes += thing.bytes;
  }
  if (!survey.independent) snapshot.hash = simulation.hash();
  independent_ = independent_ && survey.independent;
}

void History::release(const Snapshot& snapshot) {
  ownBytes_ -= snapshot.bytes;
  for (const void* identity : snapshot.shared) {
    const auto thing = shared_.find(identity);
    if (--thing->second.snapshots > 0) continue;
    sharedBytes_ -= thing->second.bytes;
    shared_.erase(thing);
  }
}

void History::add(const Simulation& simulation, const StepInput& input) {
  last_ = simulation.steps();
  for (std::deque<Snapshot>* snapshots : {&recent_, &thinned_}) {
    for (; !snapshots->empty() && snapshots->back().steps() >= last_; snapshots->pop_back()) release(snapshots->back());
  }
  for (; !inputs_.empty() && inputs_.back().step >= last_ - 1; inputs_.pop_back()) ownBytes_ -= sizeOf(inputs_.back());
  if (!canRewind()) return;
  if (input.eventful() || input.dt != 0) ownBytes_ += sizeOf(inputs_.emplace_back(PastInput{last_ - 1, input}));
  if (last_ % stepsPerSnapshot == 0) takeSnapshot(simulation);
  shrink();
}

void History::thinOne() {
  if (thinned_.empty() || recent_[1].steps() - thinned_.back().steps() > widestGap) {
    thinned_.push_back(std::move(recent_.front()));
  } else {
    release(recent_.front());
  }
  recent_.pop_front();
}

void History::shrink() {
  while (bytes() > budget_ && canRewind()) {
    if (recent_.size() > denseSnapshots) {
      thinOne();
      continue;
    }
    std::deque<Snapshot>& oldest = thinned_.empty() ? recent_ : thinned_;
    release(oldest.front());
    oldest.pop_front();
    for (; !inputs_.empty() && inputs_.front().step < first(); inputs_.pop_front())
      ownBytes_ -= sizeOf(inputs_.front());
  }
}

const History::Snapshot& History::latestUpTo(std::int64_t steps) const {
  const std::deque<Snapshot>& part = !recent_.empty() && recent_.front().steps() <= steps ? recent_ : thinned_;
  return *std::prev(std::ranges::upper_bound(part, steps, {}, &Snapshot::steps));
}

const Simulation* History::snapshotFor(std::int64_t steps) {
  const Snapshot& snapshot = latestUpTo(steps);
  if (snapshot.unchanged()) return &snapshot.simulation;
  warnOnce(
      "this game cannot be rewound, as its copies change with it: they share something through a pointer, a lambda or "
      "a "
      "shared_ptr. --check names the member");
  forget();
  budget_ = 0;
  return nullptr;
}

StepInput History::inputAt(std::int64_t step) const {
  const auto past = std::ranges::lower_bound(inputs_, step, {}, &PastInput::step);
  return past != inputs_.end() && past->step == step ? past->input : StepInput{};
}

std::int64_t History::review(std::int64_t steps, detail::Callback<const Simulation&> look) const {
  const Snapshot& snapshot = latestUpTo(steps);
  if (snapshot.unchanged()) look(snapshot.simulation);
  std::optional<Simulation> copy = independent_ ? snapshot.simulation.copy() : std::nullopt;
  while (copy && copy->steps() < steps) {
    StepInput input = inputAt(copy->steps());
    copy->step(input, {});
    look(*copy);
  }
  return snapshot.steps();
}

}  // namespace gesso
