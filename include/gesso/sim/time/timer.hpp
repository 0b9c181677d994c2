#pragma once

#include <gesso/sim/time/tick_clock.hpp>

namespace gesso {

/// Fires on game time, once or repeatedly. Time left over from one firing counts toward the next.
///
///     Timer spawn = Timer::every(0.5);
///     if (spawn.update(step.dt())) addEnemy();
class Timer {
 public:
  /// A timer that is not running.
  Timer() = default;
  /// Fires once. With 0 seconds it fires on its first update. A negative or NaN time is reported and never fires.
  static Timer after(double seconds);
  /// Fires until cancelled. A time that is not above 0 is reported and never fires.
  static Timer every(double seconds);

  /// Returns `fired()`.
  int update(double dt);
  /// How often it fired in the last update: more than once if that spanned several periods, up to 1,000,000.
  int fired() const { return fired_; }
  /// Whether it fired in the last update.
  bool justFired() const { return fired_ > 0; }

  /// Whether it will fire again.
  bool running() const { return running_; }
  /// Seconds until it next fires; 0 if it is not running.
  double remaining() const { return running_ ? detail::ticks::toSeconds(length_ - clock_.now) : 0; }
  /// Stops it without firing.
  void cancel();
  /// Runs again from the beginning.
  void restart();

 private:
  Timer(std::int64_t length, bool repeats) : length_(length), repeats_(repeats), running_(true) {}
  static void migrate(SavedState& saved);
  bool gessoFinishLoad() const;

  std::int64_t length_ = -1;  // In ticks; negative if it has no time.
  detail::TickClock clock_;
  int fired_ = 0;
  bool repeats_ = false;
  bool running_ = false;
  GESSO_FIELDS(length_, clock_, fired_, repeats_, running_)
};

}  // namespace gesso
