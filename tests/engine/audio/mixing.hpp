#pragma once

#include <gtest/gtest.h>
#include <gesso/engine/audio/mixer.hpp>
#include <gesso/sim/math/functions.hpp>

#include "support/listening.hpp"

namespace gesso::test {

/// It starts at its peak, so that anything abrupt shows.
inline Sound cosine(double hertz, double seconds = 1, int rate = 48000, double amplitude = 0.5) {
  std::vector<float> samples(std::lround(seconds * rate));
  for (int i = 0; i < std::ssize(samples); ++i)
    samples[i] = static_cast<float>(amplitude * std::cos(tau * hertz * i / rate));
  return {samples, rate};
}

class Mixing : public testing::Test {
 protected:
  /// Lets time pass, and returns the left side of it.
  std::vector<float> hear(double seconds);

  Audio audio;
  Mixer mixer;
  std::vector<float> pairs;
  std::vector<float> all{0};
};

}  // namespace gesso::test
