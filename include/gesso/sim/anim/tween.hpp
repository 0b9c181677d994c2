#pragma once

#include <gesso/sim/anim/easing.hpp>
#include <gesso/sim/anim/interpolate.hpp>
#include <gesso/sim/anim/playhead.hpp>

namespace gesso {

/// A negative or NaN time is reported, and the tween then stays at `from`.
template <typename T>
struct TweenOptions {
  T from{};
  T to{};
  double duration = 1;  ///< Of one pass, in seconds.
  Easing easing{};
  double delay = 0;   ///< Before the first pass.
  int repeat = 0;     ///< How many more times it plays, or `forever`.
  bool yoyo = false;  ///< Whether each play goes there and back, and so ends on `from`.
};

/// A number, vector, angle, colour or anything else with a `lerp`, changing over time. It runs as soon as it is made.
template <typename T>
class Tween {
 public:
  Tween() : Tween(TweenOptions<T>{}) {}
  /// At `from`, and running.
  Tween(const TweenOptions<T>& options)
      : from_(options.from),
        to_(options.to),
        easing_(options.easing),
        playhead_({options.duration, options.delay, options.repeat, options.yoyo}) {}

  /// Plays on by `dt` seconds.
  void update(double dt) { playhead_.update(dt); }

  /// Also calls `onUpdate(value, progress)` if it was running and is past its delay, then `onComplete()` if that
  /// finished it. Either may restart, replace or destroy the tween.
  template <typename OnUpdate, typename OnComplete = void (*)()>
  void update(double dt, OnUpdate&& onUpdate, OnComplete&& onComplete = [] {}) {
    const bool wasRunning = running();
    update(dt);
    if (!wasRunning || playhead_.waiting()) return;
    const bool completed = justFinished();
    onUpdate(value(), progress());
    if (completed) onComplete();
  }

  /// Starts again from `from`, delay included.
  void restart() { playhead_.restart(); }
  /// Starts again, from the present value toward a new one.
  void retarget(const T& to) {
    from_ = value();
    to_ = to;
    restart();
  }
  /// Keeps the present value, and does not finish.
  void stop() { playhead_.stop(); }
  /// Goes on from where it was stopped.
  void resume() { playhead_.resume(); }
  /// Jumps to `seconds` after the start, delay included.
  void seek(double seconds) { playhead_.seek(seconds); }

  /// Exactly `from` at the start of a pass and exactly `to` at its end, whatever the easing.
  T value() const { return valueAt(progress()); }
  /// The value to draw: between the last two updates.
  T at(const Frame& frame) const { return valueAt(playhead_.progress(frame)); }
  /// From 0 to 1, before easing.
  double progress() const { return playhead_.progress(); }
  double progress(const Frame& frame) const { return playhead_.progress(frame); }
  /// False once it is stopped or finished.
  bool running() const { return playhead_.running(); }
  /// Whether its last pass is over.
  bool finished() const { return playhead_.finished(); }
  /// True from the update that finished it until the next.
  bool justFinished() const { return playhead_.justFinished(); }

 private:
  T valueAt(double t) const { return detail::interpolate(from_, to_, t == 0 || t == 1 ? t : easing_(t)); }

  T from_;
  T to_;
  Easing easing_;
  Playhead playhead_;
  GESSO_FIELDS(from_, to_, easing_, playhead_)
};

}  // namespace gesso
