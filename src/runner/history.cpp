#include "runner/history.hpp"

#include "os/process.hpp"

#include <algorithm>

namespace gesso {
namespace {

constexpr std::int64_t stepsPerSnapshot = 30;
/// Bounds the steps that one seek has to run.
constexpr std::int64_t widestGap = 8 * stepsPerSnapshot;
/// The latest snapshots are thinned last, since that is where people scrub.
constexpr std::size_t denseSnapshots = 4;

}  // namespace

std::size_t History::sizeOf(const PastInput& past) {
  std::size_t size = sizeof past + past.input.progress.size() * sizeof(int);
  for (const InputEvent& event : past.input.events) size += sizeof event + event.text.size();
  return size;
}

void History::restart(const Session& session) {
  snapshots_.clear();
  inputs_.clear();
  bytes_ = 0;
  last_ = session.steps();
  if (budget_ > 0) takeSnapshot(session);
  shrink();
}

void History::takeSnapshot(const Session& session) {
  // Only the allocator knows what a copy costs: a game need not list its fields, and it shares its images.
  const std::size_t before = os::heapBytesInUse();
  std::optional<Session> copy = session.copy();
  if (!copy) return;
  const std::size_t grown = std::max(os::heapBytesInUse(), before) - before;
  snapshots_.push_back({std::move(*copy), sizeof(Snapshot) + std::max(grown, session.game().objectSize())});
  bytes_ += snapshots_.back().bytes;
}

void History::add(const Session& session, const StepInput& input) {
  last_ = session.steps();
  for (; canRewind() && snapshots_.back().session.steps() >= last_; snapshots_.pop_back()) {
    bytes_ -= snapshots_.back().bytes;
  }
  for (; !inputs_.empty() && inputs_.back().step >= last_ - 1; inputs_.pop_back()) bytes_ -= sizeOf(inputs_.back());
  if (!canRewind()) return;
  if (input.eventful() || input.dt != 0) bytes_ += sizeOf(inputs_.emplace_back(PastInput{last_ - 1, input}));
  if (last_ % stepsPerSnapshot == 0) takeSnapshot(session);
  shrink();
}

void History::shrink() {
  while (bytes_ > budget_ && canRewind()) {
    std::size_t victim = 0;
    for (std::size_t i = 1; victim == 0 && i + denseSnapshots < snapshots_.size(); ++i) {
      if (snapshots_[i + 1].session.steps() - snapshots_[i - 1].session.steps() <= widestGap) victim = i;
    }
    bytes_ -= snapshots_[victim].bytes;
    snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(victim));
    for (; !inputs_.empty() && inputs_.front().step < first(); inputs_.pop_front()) bytes_ -= sizeOf(inputs_.front());
  }
}

Session History::at(std::int64_t steps) const {
  const auto after =
      std::ranges::upper_bound(snapshots_, steps, {}, [](const Snapshot& each) { return each.session.steps(); });
  Session session = *std::prev(after)->session.copy();
  while (session.steps() < steps) repeatStep(session);
  return session;
}

void History::repeatStep(Session& session) const {
  const auto past = std::ranges::lower_bound(inputs_, session.steps(), {}, &PastInput::step);
  StepInput input = past != inputs_.end() && past->step == session.steps() ? past->input : StepInput{};
  session.step(input, Loading::Recorded);
}

}  // namespace gesso
