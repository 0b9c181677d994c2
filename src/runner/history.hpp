#pragma once

#include "runner/session.hpp"

#include <deque>

namespace gesso {

/// A run's past, within a budget of memory: snapshots now and then, and the input of every step since the first.
/// When it is full, old snapshots are thinned out, and then the oldest part is forgotten.
class History {
 public:
  explicit History(std::size_t budgetBytes) : budget_(budgetBytes) {}

  /// Forgets all, and begins at `session`.
  void restart(const Session& session);
  /// Adds the step that led to `session`, in place of any later ones.
  void add(const Session& session, const StepInput& input);

  /// False if the game cannot be copied, or one copy is over the budget.
  bool canRewind() const { return !snapshots_.empty(); }
  /// The range of steps that can be returned to.
  std::int64_t first() const { return canRewind() ? snapshots_.front().session.steps() : last_; }
  std::int64_t last() const { return last_; }
  std::size_t bytes() const { return bytes_; }

  /// The run as it was after `steps` steps, which must be in that range.
  Session at(std::int64_t steps) const;
  /// Runs the next step as it was run before. `session` must be before `last`.
  void repeatStep(Session& session) const;

 private:
  struct Snapshot {
    Session session;
    std::size_t bytes;
  };
  struct PastInput {
    std::int64_t step;
    StepInput input;
  };

  static std::size_t sizeOf(const PastInput& past);
  void takeSnapshot(const Session& session);
  void shrink();

  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::int64_t last_ = 0;
  std::deque<Snapshot> snapshots_;
  std::deque<PastInput> inputs_;  ///< Of the steps that had any.
};

}  // namespace gesso
