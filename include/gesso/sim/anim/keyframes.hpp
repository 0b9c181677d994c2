#pragma once

#include <gesso/sim/anim/easing.hpp>
#include <gesso/sim/anim/interpolate.hpp>
#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <deque>
#include <initializer_list>

namespace gesso {

/// A value at a time, in seconds.
template <typename T>
struct Keyframe {
  double time = 0;
  T value{};
  Easing easing{};  ///< Of the way to this keyframe from the one before.
  GESSO_FIELDS(time, value, easing)
};

/// A value as a pure function of time. Before the first keyframe and after the last, it holds their values.
template <typename T>
class Keyframes {
 public:
  Keyframes() = default;
  /// Adds each, as `add` does.
  Keyframes(std::initializer_list<Keyframe<T>> keys) {
    for (const Keyframe<T>& key : keys) add(key);
  }

  /// Keyframes may come in any order. Two at one time make a jump. One whose time is not finite is reported.
  void add(const Keyframe<T>& key) {
    const bool finite = key.time * 0 == 0;  // Public headers do without <cmath>, which is slow to compile.
    if (!finite) return warnOnce("Keyframes: a time must be finite; the keyframe was left out");
    keys_.insert(firstAfter(key.time), key);
  }

  /// `T{}` if there are no keyframes.
  T operator()(double time) const {
    if (keys_.empty()) return T{};
    const auto next = firstAfter(time);
    if (next == keys_.begin()) return next->value;
    const Keyframe<T>& last = next[-1];
    if (next == keys_.end() || time == last.time) return last.value;
    return detail::interpolate(last.value, next->value, next->easing(inverseLerp(last.time, next->time, time)));
  }

  /// The time of the last keyframe.
  double duration() const { return keys_.empty() ? 0 : keys_.back().time; }

 private:
  auto firstAfter(double time) const {
    return std::upper_bound(keys_.begin(), keys_.end(), time, [](double t, const auto& key) { return t < key.time; });
  }

  std::deque<Keyframe<T>> keys_;
  GESSO_FIELDS(keys_)
};

}  // namespace gesso
