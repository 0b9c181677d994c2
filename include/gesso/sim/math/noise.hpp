#pragma once

#include <gesso/sim/math/vec2.hpp>

#include <cstdint>

namespace gesso {

/// A setting outside its range is reported, and takes its default.
struct NoiseOptions {
  std::uint64_t seed = 0;
  double frequency = 1;   ///< About how many hills and valleys there are in a distance of 1; above 0.
  int octaves = 1;        ///< How many layers of ever finer detail are added up, from 1 to 16.
  double lacunarity = 2;  ///< Each octave's frequency, against the one before; from 1 to 16.
  double gain = 0.5;      ///< Each octave's height, against the one before; from 0 to 1.
};

/// Gradient noise: a smooth, random landscape from -1 to 1, in one to four dimensions. The same options and place give
/// the same bits on every machine.
///
///     const Noise wind({.seed = 7, .frequency = 1.0 / 300, .octaves = 3});
///     leaf += fromPolar(tau * wind(leaf, 20 * step.time()), 2);
class Noise {
 public:
  Noise() = default;
  /// Cheap: there are no tables to fill.
  Noise(const NoiseOptions& options);

  /// The height at a place. Beyond 10^15 periods from the origin, or at NaN, an octave is flat, which is reported.
  double operator()(double x) const;
  double operator()(double x, double y) const;
  double operator()(double x, double y, double z) const;
  double operator()(double x, double y, double z, double w) const;
  double operator()(Vec2 at) const { return (*this)(at.x, at.y); }
  double operator()(Vec2 at, double z) const { return (*this)(at.x, at.y, z); }
  double operator()(Vec2 at, double z, double w) const { return (*this)(at.x, at.y, z, w); }

 private:
  NoiseOptions options_;
  GESSO_FIELDS(options_)
};

}  // namespace gesso
