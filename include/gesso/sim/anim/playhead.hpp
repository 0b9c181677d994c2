#pragma once

#include <gesso/sim/time/tick_clock.hpp>

#include <cstdint>

namespace gesso {

/// As a `repeat` count: without end.
inline constexpr int forever = -1;

/// A negative or NaN setting is reported, and the playhead then stays stopped.
struct PlayheadOptions {
  double duration = 1;  ///< Of one pass, in seconds.
  double delay = 0;     ///< Before the first pass.
  int repeat = 0;       ///< How many more times it plays, or `forever`.
  bool yoyo = false;    ///< Whether each play is two passes: there and back.
};

/// Progress from 0 to 1 over time: the clock of a tween. It counts in whole ticks, so it does not drift.
/// It is running as soon as it is made.
class Playhead {
 public:
  /// At its start, and running.
  Playhead(const PlayheadOptions& options = {});

  /// Plays on by `dt` seconds.
  void update(double dt);
  /// Starts again from the beginning, delay included.
  void restart();
  /// Stays where it is, without finishing.
  void stop();
  /// Goes on from where it was stopped.
  void resume();
  /// Jumps to `seconds` after the start, delay included.
  void seek(double seconds);

  /// From 0 to 1 through the current pass; a yoyo falls on its way back.
  double progress() const { return progressAt(clock_.now); }
  /// Between the last two updates.
  double progress(const Frame& frame) const { return progressAt(clock_.at(frame)); }
  /// False once it is stopped or finished.
  bool running() const { return state_ == State::Running; }
  /// Whether it is still in its delay.
  bool waiting() const { return clock_.now < delay_; }
  /// Whether its last pass is over.
  bool finished() const { return state_ == State::Finished; }
  /// True from the update that finished it until the next.
  bool justFinished() const { return justFinished_; }

 private:
  enum class State : std::uint8_t { Running, Stopped, Finished, Invalid };

  static void migrate(SavedState& saved);
  bool gessoFinishLoad() const;
  double progressAt(std::int64_t elapsed) const;

  std::int64_t duration_ = 0;
  std::int64_t delay_ = 0;
  std::int64_t end_ = 0;
  detail::TickClock clock_;
  State state_ = State::Running;
  bool yoyo_ = false;
  bool endless_ = false;
  bool begun_ = false;
  bool justFinished_ = false;
  GESSO_FIELDS(duration_, delay_, end_, clock_, state_, yoyo_, endless_, begun_, justFinished_)
};

}  // namespace gesso
