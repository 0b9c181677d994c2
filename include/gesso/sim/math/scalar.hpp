#pragma once

#include <gesso/sim/math/functions.hpp>

namespace gesso {

/// Exactly `from` at t = 0 and exactly `to` at t = 1. `t` may lie outside that range.
constexpr double lerp(double from, double to, double t) { return t == 1 ? to : from + (to - from) * t; }
/// The `t` at which `lerp` gives `value`; 0 if the ends are equal.
constexpr double inverseLerp(double from, double to, double value) {
  return from == to ? 0 : (value - from) / (to - from);
}
/// `low` if `value` is NaN or the range is empty.
constexpr double clamp(double value, double low, double high) {
  const double capped = value > high ? high : value;
  return capped > low ? capped : low;
}
/// -1, 0 or 1.
constexpr double sign(double value) { return (value > 0) - (value < 0); }
/// Goes at most `distance` from `from` toward `to`, and lands on it exactly.
constexpr double moveToward(double from, double to, double distance) {
  return clamp(to, from - distance, from + distance);
}
/// Rises from 0 at `from` to 1 at `to`, level at both ends.
constexpr double smoothstep(double from, double to, double value) {
  const double t = clamp(inverseLerp(from, to, value), 0, 1);
  return t * t * (3 - 2 * t);
}
/// Converts from degrees.
constexpr double radians(double angleInDegrees) { return angleInDegrees / 180 * pi; }
/// Converts from radians.
constexpr double degrees(double angleInRadians) { return angleInRadians / pi * 180; }

/// A tutorial's factor for each frame, as one for `dt` seconds: `velocity *= perFrame(0.9, step.dt())`.
inline double perFrame(double factor, double dt, double framesPerSecond = 60) {
  return math::pow(factor, dt * framesPerSecond);
}
/// The same factor as a rate per second, for `drag` and `followRate`: 0.9 a frame is 6.32.
inline double decayRate(double factor, double framesPerSecond = 60) { return -math::log(factor) * framesPerSecond; }

/// Brings `value` into [low, high) by whole lengths of that range. `low` if the range is empty or `value` not finite.
double wrap(double value, double low, double high);
/// The same direction, in [-pi, pi).
inline double wrapAngle(double angle) { return wrap(angle, -pi, pi); }

}  // namespace gesso
