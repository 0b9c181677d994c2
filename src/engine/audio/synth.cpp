#include <gesso/engine/audio/mixer.hpp>
#include <gesso/engine/audio/synth.hpp>
#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/random.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "engine/audio/sound_data.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

constexpr double rate = Mixer::rate;
constexpr double longestSequence = 600;
/// No tone starts or ends faster, which would click.
constexpr double shortestEdge = 0.002;

bool makesSense(const Tone& tone) {
  const auto within = [](double value, double low, double high) { return value >= low && value <= high; };
  const auto isInterval = [&](double semitones) { return within(semitones, -48, 48); };
  return std::ranges::all_of(tone.chord, isInterval) && within(tone.frequency, 1, 20000) &&
         within(tone.endFrequency.value_or(1), 1, 20000) && within(tone.duration, 0, 60) && within(tone.volume, 0, 1) &&
         within(tone.attack, 0, 60) && within(tone.sustain, 0, 1) && within(tone.duty, 0, 1) &&
         within(tone.vibrato, 0, 24) && within(tone.vibratoRate, 0, 1000);
}

/// What to add near a jump from -1 to 1 at phase 0, to round it off so that it hardly aliases (polyBLEP).
double roundOffJump(double phase, double advance) {
  const double after = 1 - phase / advance;
  const double before = 1 - (1 - phase) / advance;
  return after > 0 ? -after * after : before > 0 ? before * before : 0;
}

double periodicWave(const Tone& tone, double phase, double advance) {
  switch (tone.wave) {
    case Waveform::Square: {
      const double sharp = (phase < tone.duty ? 1 : -1) - (2 * tone.duty - 1);  // Centred on 0 whatever the duty.
      const double rounded =
          sharp + roundOffJump(phase, advance) - roundOffJump(wrap(phase - tone.duty, 0, 1), advance);
      return rounded / (2 * std::max(tone.duty, 1 - tone.duty));
    }
    case Waveform::Triangle: return 1 - 4 * std::abs(wrap(phase + 0.25, 0, 1) - 0.5);
    case Waveform::Sawtooth: return 2 * phase - 1 - roundOffJump(phase, advance);
    default: return math::sin(tau * phase);
  }
}

/// Adds one note of a tone, at `ratio` times its frequency.
void addNote(const Tone& tone, double ratio, double volume, Random& random, std::span<float> samples) {
  constexpr double noiseValuesPerPeriod = 8;
  const double slide = math::log(tone.endFrequency.value_or(tone.frequency) / tone.frequency);
  const double semitone = math::log(2) / 12;
  const double release = std::max(shortestEdge, tone.duration * (1 - tone.sustain));
  double phase = 0;
  double noise = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double time = static_cast<double>(i) / rate;
    const double waver = tone.vibrato == 0 ? 0 : tone.vibrato * semitone * math::sin(tau * tone.vibratoRate * time);
    const double bend = slide * time / tone.duration + waver;
    const double advance = std::min(0.5, ratio * tone.frequency * (bend == 0 ? 1 : math::exp(bend)) / rate);
    const double dying = clamp((tone.duration - time) / release, 0, 1);
    const double envelope = clamp(time / std::max(shortestEdge, tone.attack), 0, 1) * dying * dying;
    const bool noisy = tone.wave == Waveform::Noise;
    samples[i] += static_cast<float>(volume * envelope * (noisy ? noise : periodicWave(tone, phase, advance)));
    phase += noisy ? advance * noiseValuesPerPeriod : advance;
    if (phase >= 1) noise = random.between(-1, 1);
    phase -= std::floor(phase);
  }
}

void addChord(const Tone& tone, Random& random, std::span<float> samples) {
  const auto notes = 1 + std::ranges::count_if(tone.chord, [](double semitones) { return semitones != 0; });
  const double volume = tone.volume / static_cast<double>(notes);
  addNote(tone, 1, volume, random, samples);
  for (const double semitones : tone.chord) {
    if (semitones != 0) addNote(tone, math::pow(2, semitones / 12), volume, random, samples);
  }
}

}  // namespace

Sound synthesize(const Tone& tone) { return synthesize(std::span(&tone, 1)); }

Sound synthesize(std::span<const Tone> tones) {
  double seconds = 0;
  for (const Tone& tone : tones) seconds += tone.duration;
  if (!std::ranges::all_of(tones, makesSense) || seconds > longestSequence) {
    warnOnce("synthesize: a number of a Tone is out of range, or the tones last over 10 minutes");
    return {};
  }
  Random random;
  std::vector<float> samples;
  seconds = 0;
  for (const Tone& tone : tones) {
    seconds += tone.duration;
    const std::size_t start = samples.size();
    samples.resize(static_cast<std::size_t>(std::llround(seconds * rate)));
    addChord(tone, random, std::span(samples).subspan(start));
  }
  return SoundAccess::withOrigin({samples, Mixer::rate}, {.tones = {tones.begin(), tones.end()}});
}

double noteFrequency(double note) { return 440 * math::pow(2, (note - 69) / 12); }

}  // namespace gesso
