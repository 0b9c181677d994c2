#pragma once

#include "engine/audio_effects/glide.hpp"

#include <array>

namespace gesso {

/// A second-order Butterworth filter, as a state-variable filter with trapezoidal integrators (Zavalishin, "The Art of
/// VA Filter Design"). Unlike a biquad, that stays smooth while its cutoff moves.
class LowPass {
 public:
  LowPass();

  /// For the game's thread.
  void steer(double cutoff);
  void process(std::span<float> samples, bool afterSilence);

 private:
  struct Integrators {
    double band = 0;
    double low = 0;
  };

  Glide logGain_;  ///< Of the integrators. By its logarithm, the cutoff glides evenly through the octaves.
  Glide share_;    ///< Of the filtered sound in the output: 0 when it is off.
  std::array<Integrators, 2> sides_{};
};

}  // namespace gesso
