#pragma once

#include <gesso/sim/anim/tween.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <type_traits>
#include <utility>

namespace gesso {

/// Tweens and timers with stored callbacks, in the style of JavaScript. A callback may add, cancel or clear anything.
/// Callbacks point into the game, so an animator cannot be copied, and a game that holds one cannot be rewound.
class Animator {
 public:
  using Id = std::uint64_t;  ///< Never 0.

  Animator() = default;
  Animator(const Animator&) = delete;
  Animator& operator=(const Animator&) = delete;

  /// Calls `onUpdate(value)` on each update, and `onComplete()` once after the last value.
  template <typename T = double>
  Id tween(const TweenOptions<std::type_identity_t<T>>& options, std::function<void(std::type_identity_t<T>)> onUpdate,
           std::function<void()> onComplete = {}) {
    return add([tween = Tween<T>(options), onUpdate = std::move(onUpdate), onComplete = std::move(onComplete)](
                   double dt, const bool&) mutable {
      tween.update(
          dt,
          [&](const T& value, double) {
            if (onUpdate) onUpdate(value);
          },
          [&] {
            if (onComplete) onComplete();
          });
      return tween.running();
    });
  }
  /// Calls `action` once, after `seconds` of game time.
  Id after(double seconds, std::function<void()> action);
  /// Calls `action` for each `seconds` that pass, up to 10,000 times in one update. `seconds` must be above 0.
  Id every(double seconds, std::function<void()> action);

  /// Does nothing if it has ended already.
  void cancel(Id id);
  /// Cancels everything.
  void clear();
  /// False once it has ended or was cancelled.
  bool running(Id id) const;
  /// How many are running.
  int size() const { return running_; }

  /// Runs them in the order they were added. One added by a callback first runs in the next update.
  void update(double dt);

 private:
  /// Returns whether it wants another update.
  using Advance = std::function<bool(double dt, const bool& cancelled)>;
  struct Task {
    Advance advance;
    bool ended = false;
  };

  Id add(Advance advance);
  void end(Task& task) {
    if (!task.ended) --running_;
    task.ended = true;
  }

  std::map<Id, Task> tasks_;
  int running_ = 0;
  Id lastId_ = 0;
  bool updating_ = false;
};

}  // namespace gesso
