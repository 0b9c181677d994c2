#pragma once

#include <gesso/base/fields.hpp>

namespace gesso {

/// Fires on game time, once or repeatedly. Time left over from one firing counts toward the next.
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
  double remaining() const { return running_ ? period_ - elapsed_ : 0; }
  /// Stops it without firing.
  void cancel();
  /// Runs again from the beginning.
  void restart();

 private:
  Timer(double period, bool repeats) : period_(period), repeats_(repeats), running_(true) {}

  double period_ = -1;
  double elapsed_ = 0;
  int fired_ = 0;
  bool repeats_ = false;
  bool running_ = false;
  GESSO_FIELDS(period_, elapsed_, fired_, repeats_, running_)
};

}  // namespace gesso
