#pragma once

#include "engine/game/simulation.hpp"

#include <deque>

namespace gesso {

/// A run's past, within a budget of memory: snapshots now and then, and the input of every step since the first.
/// When it is full, old snapshots are thinned out, and then the oldest part is forgotten.
class History {
 public:
  explicit History(std::size_t budgetBytes) : budget_(budgetBytes) {}

  /// Forgets all, and begins at `simulation`.
  void restart(const Simulation& simulation);
  /// Adds the step that led to `simulation`, in place of any later ones.
  void add(const Simulation& simulation, const StepInput& input);

  /// False if the game cannot be copied, or one copy is over the budget.
  bool canRewind() const { return !recent_.empty() || !thinned_.empty(); }
  /// The range of steps that can be returned to.
  std::int64_t first() const;
  std::int64_t last() const { return last_; }
  std::size_t bytes() const;
  /// False if a snapshot may share something that changes with the game.
  bool independent() const { return independent_; }

  /// The latest snapshot up to `steps`, which must be in that range. If it has changed since it was taken, that is
  /// reported, the history ends for good, and the result is null.
  const Simulation* snapshotFor(std::int64_t steps);
  /// All that entered that step.
  StepInput inputAt(std::int64_t step) const;
  /// Shows `look` each moment from the latest snapshot up to `steps`, which must be in the range, and returns the steps
  /// of that snapshot. A copy that is not independent could change the game if it were played, so then `look` sees at
  /// most the snapshot.
  std::int64_t review(std::int64_t steps, detail::Callback<const Simulation&> look) const;
  /// Counts the calls of `restart`, after each of which the same steps may have another past.
  int restarts() const { return restarts_; }

 private:
  struct Snapshot {
    Simulation simulation;
    std::size_t bytes = 0;
    std::vector<const void*> shared{};
    std::size_t sharedBytes = 0;
    std::optional<std::uint64_t> hash{};  ///< Of one that is not independent.

    std::int64_t steps() const { return simulation.steps(); }
    bool unchanged() const { return !hash || *hash == simulation.hash(); }
  };
  /// An image, the text of a save, or the like.
  struct SharedThing {
    std::size_t bytes = 0;
    std::size_t snapshots = 0;
  };
  struct PastInput {
    std::int64_t step;
    StepInput input;
  };

  static std::size_t sizeOf(const PastInput& past);
  const Snapshot& latestUpTo(std::int64_t steps) const;
  void forget();
  void takeSnapshot(const Simulation& simulation);
  void release(const Snapshot& snapshot);
  void thinOne();
  void shrink();

  std::size_t budget_;
  std::size_t ownBytes_ = 0;
  std::size_t sharedBytes_ = 0;
  std::int64_t last_ = 0;
  int restarts_ = 0;
  bool independent_ = true;
  // Each snapshot passes from the second to the first at most once, so no step has to search among them.
  std::deque<Snapshot> thinned_;
  std::deque<Snapshot> recent_;
  std::unordered_map<const void*, SharedThing> shared_;
  std::deque<PastInput> inputs_;  ///< Of the steps that had any.
};

}  // namespace gesso
