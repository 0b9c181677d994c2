#pragma once

#include "sim/rollback/roster.hpp"

namespace gesso::rollback {

/// Which step a peer should be showing. Players run a little faster or slower until their inputs for a step reach the
/// relay together. All see the same order there, so they agree on who is ahead, and no player's slow line deepens the
/// rollbacks of another.
class MatchClock {
 public:
  /// For a player. `steps` have passed in real time, and it may not pass `limit`. False if it had to wait.
  bool play(double steps, const Roster& roster, int seat, std::int64_t limit);
  /// For a spectator, who stays a little behind the complete steps and guesses nothing.
  void watch(double steps, std::int64_t complete, std::int64_t limit);
  void skipTo(std::int64_t step);

  /// How many steps should have run.
  std::int64_t steps() const { return static_cast<std::int64_t>(present_); }
  /// How far it is toward the next, from 0 to 1.
  double fraction() const { return present_ - static_cast<double>(steps()); }

 private:
  bool move(double steps, double ahead, std::int64_t limit);

  double present_ = 0;
  double ahead_ = 0;  ///< Smoothed.
};

}  // namespace gesso::rollback
