#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/math/vec2.hpp>

namespace gesso {

/// Values out of range are reported, and the spring then stays where it is.
struct SpringOptions {
  double frequency = 4;     ///< Oscillations per second without damping; above 0, up to a million.
  double dampingRatio = 1;  ///< Below 1 overshoots; 1 settles soonest without overshoot. Up to a million.
  GESSO_FIELDS(frequency, dampingRatio)

  /// The spring that obeys mass x'' + damping x' + stiffness x = 0.
  static SpringOptions fromStiffness(double stiffness, double damping, double mass = 1);
};

namespace detail {

/// What one step makes of a spring's offset from its target and of its velocity.
struct SpringStep {
  double offsetFromOffset = 1;
  double offsetFromVelocity = 0;
  double velocityFromOffset = 0;
  double velocityFromVelocity = 1;
};
SpringStep solveSpring(const SpringOptions& options, double dt);

inline double magnitude(double value) { return value < 0 ? -value : value; }
inline double magnitude(Vec2 value) { return length(value); }

}  // namespace detail

/// A number or a vector pulled toward a target. It is solved in closed form, so it is stable and exact at any step.
template <typename T>
class Spring {
 public:
  Spring() = default;
  /// At rest at `value`.
  Spring(const SpringOptions& options, const T& value = {})
      : options_(options), value_(value), previous_(value), target_(value) {}

  /// Moves toward its target for `dt` seconds.
  void update(double dt) {
    previous_ = value_;
    const detail::SpringStep step = detail::solveSpring(options_, dt);
    const T offset = value_ - target_;
    value_ += offset * (step.offsetFromOffset - 1) + velocity_ * step.offsetFromVelocity;
    velocity_ = offset * step.velocityFromOffset + velocity_ * step.velocityFromVelocity;
    if (dt > 0 && settled(1e-9)) {
      value_ = target_;
      velocity_ = {};
    }
  }

  /// May be called in flight: the value and its velocity carry on smoothly.
  void setTarget(const T& target) { target_ = target; }
  /// Changes its feel, and keeps its value and velocity.
  void setOptions(const SpringOptions& options) { options_ = options; }
  /// Adds to its velocity.
  void kick(const T& velocity) { velocity_ += velocity; }
  /// Puts it at rest at `value`, which also becomes its target.
  void teleport(const T& value) { *this = Spring(options_, value); }

  /// After the latest update.
  const T& value() const { return value_; }
  /// Per second.
  const T& velocity() const { return velocity_; }
  /// Where it will come to rest.
  const T& target() const { return target_; }
  /// The value to draw: between the last two updates.
  T at(const Frame& frame) const { return value_ - (value_ - previous_) * (1 - frame.alpha); }
  /// Whether it is within `tolerance` of its target, and too slow to go much further.
  bool settled(double tolerance = 0.01) const {
    return detail::magnitude(value_ - target_) <= tolerance &&
           detail::magnitude(velocity_) <= tolerance * tau * options_.frequency;
  }

 private:
  SpringOptions options_;
  T value_{};
  T previous_{};
  T velocity_{};
  T target_{};
  GESSO_FIELDS(options_, value_, previous_, velocity_, target_)
};

}  // namespace gesso
