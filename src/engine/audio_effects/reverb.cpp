#include "engine/audio_effects/reverb.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>

namespace gesso {
namespace {

// In samples. They are primes, so that echoes seldom fall together.
constexpr std::size_t lineLengths[] = {1123, 1361, 1613, 1889, 2207, 2549, 2927, 3343};
constexpr std::size_t diffuserLengths[2][3] = {{149, 347, 593}, {163, 379, 557}};

/// What one pass through a line must leave for 60 dB to be lost in `decay` seconds.
double gainOfPass(std::size_t length, double decay) {
  return math::pow(10, -3 * static_cast<double>(length) / (decay * Mixer::rate));
}

/// The pole p for which (1 - p) / (1 - p/z) has that gain at 4 kHz.
double poleFor(double gain) {
  const double a = 1 - gain * gain * math::cos(tau * 4000 / Mixer::rate);
  const double b = 1 - gain * gain;
  return std::min(0.9, b / (a + math::sqrt(a * a - b * b)));
}

/// Multiplies by a Hadamard matrix, scaled to keep the energy.
void mixWithoutLoss(std::span<double> values) {
  for (std::size_t stride = 1; stride < values.size(); stride *= 2) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if ((i & stride) != 0) continue;
      const double sum = values[i] + values[i + stride];
      values[i + stride] = values[i] - values[i + stride];
      values[i] = sum;
    }
  }
  const double scale = 1 / std::sqrt(static_cast<double>(values.size()));
  for (double& value : values) value *= scale;
}

}  // namespace

void Reverb::Delay::push(double sample) {
  samples[at] = static_cast<float>(flushedToZero(sample));
  if (++at == samples.size()) at = 0;
}

Reverb::Reverb() {
  for (std::size_t i = 0; i < lineCount; ++i) lines_[i].delay.samples.resize(lineLengths[i]);
  for (const int side : {0, 1}) {
    for (std::size_t i = 0; i < diffusers_[side].size(); ++i)
      diffusers_[side][i].samples.resize(diffuserLengths[side][i]);
  }
}

void Reverb::steer(const ReverbOptions& options) {
  double kept = 0;  // Of the energy, in one pass.
  for (std::size_t i = 0; i < lineCount; ++i) {
    const double gain = gainOfPass(lineLengths[i], options.decay);
    lines_[i].gain.aimAt(gain);
    lines_[i].pole.aimAt(poleFor(gainOfPass(lineLengths[i], options.decay * options.treble) / gain));
    kept += gain * gain / lineCount;
  }
  // All the passes add up to 1 / (1 - kept) of what went in. Without this, a longer decay would be a louder one.
  inputGain_.aimAt(math::sqrt(1 - kept));
  volume_.aimAt(options.volume);
}

/// Schroeder's all-pass filters smear a click into many, so that even the first echoes are dense.
double Reverb::diffuse(std::size_t side, double sample) {
  constexpr double feedback = 0.6;
  for (Delay& delay : diffusers_[side]) {
    const double fed = sample + feedback * delay.oldest();
    sample = delay.oldest() - feedback * fed;
    delay.push(fed);
  }
  return sample;
}

std::array<double, 2> Reverb::echo(double left, double right) {
  // Each side has four lines, which add up to twice the level of one. With equal signs, each echo would meet the one
  // that took the same way backwards, and a long decay would be louder.
  constexpr double outputGains[lineCount] = {0.5, 0.5, -0.5, -0.5, 0.5, 0.5, -0.5, -0.5};
  const double inputGain = inputGain_.next();
  const double inputs[] = {inputGain * diffuse(0, left), inputGain * diffuse(1, right)};
  std::array<double, 2> outputs{};
  std::array<double, lineCount> passed{};
  for (std::size_t i = 0; i < lineCount; ++i) {
    Line& line = lines_[i];
    outputs[i % 2] += outputGains[i] * line.delay.oldest();
    line.filtered = flushedToZero(lerp(line.delay.oldest(), line.filtered, line.pole.next()));
    passed[i] = line.gain.next() * line.filtered;
  }
  mixWithoutLoss(passed);
  for (std::size_t i = 0; i < lineCount; ++i) lines_[i].delay.push(passed[i] + inputs[i % 2]);
  return outputs;
}

void Reverb::forget() {
  silencing_ = false;
  unsilenced_ = 1;
  opening_ = 0;
  if (empty_) return;
  empty_ = true;
  for (Line& line : lines_) {
    std::ranges::fill(line.delay.samples, 0.0F);
    line.filtered = 0;
  }
  for (auto& side : diffusers_) {
    for (Delay& delay : side) std::ranges::fill(delay.samples, 0.0F);
  }
}

void Reverb::process(std::span<float> samples, bool afterSilence) {
  // Longer than it takes to cut off the sounds themselves, so that their ends leave no echo.
  constexpr double silencingPerSample = 1 / (0.008 * Mixer::rate);
  constexpr double openingPerSample = 1 / (0.005 * Mixer::rate);
  if (afterSilence) volume_.arrive();
  if (afterSilence || empty_) {
    inputGain_.arrive();
    for (Line& line : lines_) {
      line.gain.arrive();
      line.pole.arrive();
    }
  }
  if (volume_.restsAt(0)) return forget();
  if (afterSilence) opening_ = 1;
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
    if (silencing_) unsilenced_ -= silencingPerSample;
    if (unsilenced_ <= 0) forget();
    opening_ = std::min(1.0, opening_ + openingPerSample);
    empty_ = false;
    const std::array<double, 2> echoes = echo(opening_ * samples[i], opening_ * samples[i + 1]);
    const double volume = volume_.next() * unsilenced_;
    for (std::size_t side = 0; side < 2; ++side) samples[i + side] += static_cast<float>(volume * echoes[side]);
  }
}

}  // namespace gesso
