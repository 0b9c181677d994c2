#pragma once

#include "engine/online/heard_sounds.hpp"
#include "engine/online/shared_saves.hpp"
#include "engine/runner/game_run.hpp"

namespace gesso::online {

/// The two games of a peer. The confirmed one has only true input, so all that cannot be taken back comes from it: the
/// recording, saves, rumble and quitting. The predicted one runs ahead on guesses, and when one was wrong becomes a
/// copy of the confirmed one and runs again. So a rollback costs one copy, and a step without one costs none.
class Timeline {
 public:
  static constexpr std::int64_t stepsPerCheckpoint = 30;

  /// `run` has only started, and its game can be copied.
  Timeline(std::unique_ptr<GameRun> run, rollback::Peer& peer, SharedSaves& saves, HeardSounds& sounds);

  /// Goes on from a snapshot, which must be of a complete step. The recording gets all the steps before it.
  void skipTo(const Simulation& moment);
  /// Confirms what it can, and guesses on, up to `steps`. It calls `onConfirmed` once after each new confirmed step.
  Result<void> runTo(std::int64_t steps, detail::Callback<> onConfirmed);

  GameRun& run() const { return *run_; }
  const Simulation& confirmed() const { return run_->simulation(); }
  const Simulation& shown() const { return guesses_.empty() ? confirmed() : predicted_; }
  /// A recent confirmed step, run again from the checkpoint before it. Nothing if that is gone.
  std::optional<Simulation> confirmedAt(std::int64_t steps) const;
  std::int64_t rollbacks() const { return rollbacks_; }
  /// How many steps the latest rollback ran again.
  std::int64_t latestDepth() const { return latestDepth_; }

 private:
  struct Checkpoint {
    Simulation simulation;
    std::size_t place;
  };

  StepInput inputOf(const rollback::StepInputs& inputs) const;
  /// `place` is that of `step` in the log, and moves on.
  rollback::StepInputs bestKnown(std::int64_t step, std::size_t& place) const;
  bool guessedWrong(std::int64_t steps) const;
  Result<void> confirm(std::int64_t steps, detail::Callback<> onConfirmed);
  void predict(std::int64_t steps);
  void addCheckpoint();

  std::unique_ptr<GameRun> run_;
  rollback::Peer& peer_;
  SharedSaves& saves_;
  HeardSounds& sounds_;
  std::size_t place_ = 0;  ///< Of the confirmed game's next step, in the roster's log.
  std::deque<Checkpoint> checkpoints_;
  Simulation predicted_;
  std::deque<rollback::StepInputs> guesses_;  ///< Of each step from the confirmed game to the predicted one.
  bool predictedIsStale_ = true;
  // The revision of the saves at which each game missed one.
  std::optional<std::size_t> confirmedMissed_;
  std::optional<std::size_t> predictedMissed_;
  std::int64_t rollbacks_ = 0;
  std::int64_t latestDepth_ = 0;
};

}  // namespace gesso::online
