#include "engine/audio_effects/low_pass.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <numbers>

namespace gesso {
namespace {

double logGainFor(double cutoff) { return math::log(math::tan(pi * cutoff / Mixer::rate)); }

}  // namespace

LowPass::LowPass() : logGain_(logGainFor(detail::openCutoff)) {}

void LowPass::steer(double cutoff) {
  logGain_.aimAt(logGainFor(cutoff));
  share_.aimAt(cutoff < detail::openCutoff ? 1 : 0);
}

void LowPass::process(std::span<float> samples, bool afterSilence) {
  if (afterSilence) {
    logGain_.arrive();
    share_.arrive();
  }
  if (share_.restsAt(0)) {
    sides_ = {};
    return;
  }
  double gain = math::exp(logGain_.value());
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
    const double before = logGain_.value();
    if (logGain_.next() != before) gain = math::exp(logGain_.value());
    const double share = share_.next();
    for (std::size_t side = 0; side < 2; ++side) {
      Integrators& state = sides_[side];
      const double input = samples[i + side];
      const double band = (state.band + gain * (input - state.low)) / (1 + gain * (gain + std::numbers::sqrt2));
      const double low = state.low + gain * band;
      state = {flushedToZero(2 * band - state.band), flushedToZero(2 * low - state.low)};
      samples[i + side] = static_cast<float>(lerp(input, low, share));
    }
  }
}

}  // namespace gesso
