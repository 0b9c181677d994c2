#pragma once

// Measurements of sound at 48,000 samples a second.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

namespace gesso::test {

/// The left (0) or right (1) samples of a stereo signal.
inline std::vector<float> side(std::span<const float> pairs, std::size_t which) {
  std::vector<float> samples;
  for (std::size_t i = which; i < pairs.size(); i += 2) samples.push_back(pairs[i]);
  return samples;
}

/// How strong one frequency is in `samples`, which should span whole periods of it.
inline double amplitudeAt(std::span<const float> samples, double hertz) {
  double cosine = 0;
  double sine = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(i) / 48000;
    cosine += samples[i] * std::cos(angle);
    sine += samples[i] * std::sin(angle);
  }
  return 2 * std::hypot(cosine, sine) / static_cast<double>(samples.size());
}

inline double peakOf(std::span<const float> samples) {
  double peak = 0;
  for (const float sample : samples) peak = std::max<double>(peak, std::abs(sample));
  return peak;
}

inline double rmsOf(std::span<const float> samples) {
  double energy = 0;
  for (const double sample : samples) energy += sample * sample;
  return std::sqrt(energy / static_cast<double>(samples.size()));
}

/// The largest change from one sample to the next. A click is far above what the signal's own frequencies allow.
inline double largestJump(std::span<const float> samples) {
  double largest = 0;
  for (std::size_t i = 1; i < samples.size(); ++i)
    largest = std::max<double>(largest, std::abs(samples[i] - samples[i - 1]));
  return largest;
}

}  // namespace gesso::test
