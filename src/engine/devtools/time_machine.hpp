#pragma once

#include "engine/devtools/history.hpp"
#include "engine/runner/game_run.hpp"

namespace gesso {

/// Moves a run forward as it is played, and to any step that it can reach.
class TimeMachine {
 public:
  explicit TimeMachine(GameRun& run);

  /// Plays the next step. Whatever had been played after this moment is gone.
  Result<void> step(StepInput input);
  /// The same with all the input of a step that was played before, perhaps by another build.
  Result<void> redo(StepInput input);
  /// Goes one step on without the player: along what was played, or along a clip or a replay.
  Result<void> forward();
  /// Goes to the nearest step within reach. A persistent canvas is drawn again at `scale`.
  Result<void> seek(std::int64_t target, double scale);
  /// Paints a persistent canvas again with what leads up to the present.
  Result<void> redraw(double scale) { return travel(run_.simulation().steps(), scale, history_.canRewind()); }
  /// For when the steps so far would no longer play the same.
  void forgetPast() { history_.restart(run_.simulation()); }

  /// Each later step that is new gets these tweaks, and so does each frame.
  void setTweaks(SharedTweaks tweaks);
  /// Plays all from step `from` on again with those tweaks, and comes back to the present. A clip starts over.
  Result<void> retune(std::int64_t from, double scale);
  /// Begins a new game with those tweaks.
  void startOver();

  /// The steps within reach. The future of a clip or a replay is known, so theirs are all.
  std::int64_t first() const { return scripted() ? 0 : history_.first(); }
  std::int64_t last() const;
  const History& history() const { return history_; }
  /// The length of a clip that is being watched rather than replayed.
  std::optional<std::int64_t> clipEnd() const;

 private:
  bool scripted() const { return run_.plan().recording() || clipEnd(); }
  double nominalDt() const { return 1 / run_.plan().options().stepRate; }
  Result<void> play(StepInput input, Loading loading);
  void prepareNewStep();
  void repeatStep();
  /// `seek`, by way of an earlier moment if `goesBack`.
  Result<void> travel(std::int64_t target, double scale, bool goesBack);
  /// False if the past turns out to be out of reach.
  bool goBack(std::int64_t steps);
  void playAgainFromTheStart();

  GameRun& run_;
  History history_;
  SharedTweaks tweaks_;
  bool onACopy_ = false;  ///< Whether the game has come from a snapshot since its latest new step.
};

}  // namespace gesso
