// Perlin's gradient noise with the quintic fade of "Improving Noise" (2002). A hash of each lattice point stands in for
// his table, so the pattern does not repeat and a seed costs nothing.

#include <gesso/sim/math/noise.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gesso {
namespace {

constexpr int maxOctaves = 16;
constexpr double maxPeriods = 1e15;

/// The finaliser of SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// One of a hash's four parts, as a number between -1 and 1 that is never 0.
double partOfHash(std::uint64_t hash, std::size_t index) {
  return (static_cast<double>(hash >> 16 * index & 0xffff) - 32767.5) / 32768;
}

/// The height, `offset` away, of the slope through a lattice point.
template <std::size_t Axes>
double slopeHeight(std::uint64_t hash, const std::array<double, Axes>& offset) {
  double height = 0;
  double squared = 0;
  for (std::size_t axis = 0; axis < Axes; ++axis) {
    const double gradient = partOfHash(hash, axis);
    height += gradient * offset[axis];
    squared += gradient * gradient;
  }
  // On a line, gradients of length 1 would leave only two to choose from.
  return Axes == 1 ? height : height / math::sqrt(squared);
}

template <std::size_t Axes>
double oneOctave(std::uint64_t seed, const std::array<double, Axes>& place, double frequency) {
  std::array<std::uint64_t, 1 << Axes> hashes{seed};
  std::array<double, Axes> within{};
  for (std::size_t axis = 0; axis < Axes; ++axis) {
    // Noise is 0 at each lattice point, so the lattice is moved off the whole numbers that callers like to ask for.
    const double along = place[axis] * frequency + 0.5 + 0.4 * partOfHash(seed, axis);
    if (!expect(std::abs(along) <= maxPeriods, "Noise: a place is not finite, or over 10^15 periods away")) return 0;
    const double cell = std::floor(along);
    within[axis] = along - cell;
    const auto index = static_cast<std::uint64_t>(static_cast<std::int64_t>(cell));
    const std::size_t known = std::size_t{1} << axis;
    for (std::size_t corner = 0; corner < known; ++corner) {
      hashes[known + corner] = scrambled(hashes[corner] + index + 1);
      hashes[corner] = scrambled(hashes[corner] + index);
    }
  }

  std::array<double, 1 << Axes> heights{};
  for (std::size_t corner = 0; corner < heights.size(); ++corner) {
    std::array<double, Axes> offset = within;
    for (std::size_t axis = 0; axis < Axes; ++axis) offset[axis] -= static_cast<double>(corner >> axis & 1);
    heights[corner] = slopeHeight(hashes[corner], offset);
  }
  for (std::size_t axis = Axes; axis-- > 0;) {
    const double t = within[axis];
    const double fade = t * t * t * (t * (t * 6 - 15) + 10);
    const std::size_t half = std::size_t{1} << axis;
    for (std::size_t corner = 0; corner < half; ++corner)
      heights[corner] = lerp(heights[corner], heights[half + corner], fade);
  }
  // The most that it can reach is in the middle of a cell, with every slope rising toward that.
  return heights[0] * 2 / math::sqrt(Axes);
}

template <std::size_t Axes>
double allOctaves(const NoiseOptions& options, const std::array<double, Axes>& place) {
  std::uint64_t seed = options.seed;
  double frequency = options.frequency;
  double weight = 1;
  double sum = 0;
  double weights = 0;
  // A save may hold any count.
  for (int left = std::clamp(options.octaves, 1, maxOctaves); left > 0; --left) {
    seed = scrambled(seed);
    sum += weight * oneOctave(seed, place, frequency);
    weights += weight;
    weight *= options.gain;
    frequency *= options.lacunarity;
  }
  return clamp(sum / weights, -1, 1);
}

}  // namespace

Noise::Noise(const NoiseOptions& options) {
  options_.seed = options.seed;
  if (expect(options.frequency > 0 && isFinite(options.frequency), "Noise: the frequency must be finite and above 0"))
    options_.frequency = options.frequency;
  if (expect(options.octaves >= 1 && options.octaves <= maxOctaves, "Noise: there must be from 1 to 16 octaves"))
    options_.octaves = options.octaves;
  if (expect(options.lacunarity >= 1 && options.lacunarity <= 16, "Noise: the lacunarity must be from 1 to 16"))
    options_.lacunarity = options.lacunarity;
  if (expect(options.gain >= 0 && options.gain <= 1, "Noise: the gain must be from 0 to 1"))
    options_.gain = options.gain;
}

double Noise::operator()(double x) const { return allOctaves<1>(options_, {x}); }

double Noise::operator()(double x, double y) const { return allOctaves<2>(options_, {x, y}); }

double Noise::operator()(double x, double y, double z) const { return allOctaves<3>(options_, {x, y, z}); }

double Noise::operator()(double x, double y, double z, double w) const { return allOctaves<4>(options_, {x, y, z, w}); }

}  // namespace gesso
