#pragma once

#include <gesso/sim/math/color.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gesso {

/// Red, green and blue from 0 to 1, or the three coordinates of another colour space.
using Channels = std::array<double, 3>;

/// NaN gives 0.
inline double clampToUnit(double value) { return std::min(std::max(0.0, value), 1.0); }

/// Maps 0 to 1 onto 0 to 255. The nudge rounds halves up even when, like 0.7 x 255, they fall just short in binary.
inline std::uint8_t toByte(double unit) { return static_cast<std::uint8_t>(clampToUnit(unit) * 255 + 0.500000001); }

inline Color toColor(const Channels& rgb, double alpha) {
  return {toByte(rgb[0]), toByte(rgb[1]), toByte(rgb[2]), toByte(alpha)};
}

/// The formula of CSS Color 4, section 7.1, arranged so that nothing branches on the hue.
inline Channels hslToRgb(double hue, double saturation, double lightness) {
  if (!(hue >= 0 && hue <= 360)) hue = std::isfinite(hue) ? std::fmod(std::fmod(hue, 360) + 360, 360) : 0;
  lightness = clampToUnit(lightness);
  const double reach = clampToUnit(saturation) * std::min(lightness, 1 - lightness);
  // A channel is full within 60 degrees of its own hue, and empty from 120 degrees away.
  const auto channel = [&](double ownHue) {
    const double away = std::abs(hue - ownHue);
    const double slope = 3 - std::min(away, 360 - away) * (1.0 / 30);
    return lightness + reach * 0.5 * (std::abs(slope + 1) - std::abs(slope - 1));
  };
  return {channel(0), channel(120), channel(240)};
}

}  // namespace gesso
