#pragma once

#include <gesso/engine/audio/mixer.hpp>

#include <atomic>
#include <cmath>

namespace gesso {

/// A setting that the game's thread changes at a stroke, and that the mixing thread follows smoothly enough not to
/// click, and to hide the steps of a game that changes it 60 times a second.
class Glide {
 public:
  explicit Glide(double value = 0) : target_(static_cast<float>(value)), value_(target_) {}

  /// For the game's thread.
  void aimAt(double target) { target_ = static_cast<float>(target); }

  double value() const { return value_; }
  bool restsAt(double value) const { return value_ == static_cast<float>(value) && target_ == value_; }
  void arrive() { value_ = target_; }
  /// Moves on by one sample.
  double next() {
    constexpr double share = 1 / (0.015 * Mixer::rate);
    const double target = target_;
    value_ = std::abs(target - value_) < 1e-5 ? target : value_ + (target - value_) * share;
    return value_;
  }

 private:
  std::atomic<float> target_;
  double value_;
};

/// Ends a dying echo in true silence, before it reaches the subnormal numbers that are slow on many processors.
inline double flushedToZero(double sample) { return std::abs(sample) < 1e-12 ? 0 : sample; }

}  // namespace gesso
