#pragma once

#include <gesso/engine/audio/sound.hpp>

#include <array>
#include <initializer_list>
#include <optional>

namespace gesso {

/// The shape of a `Tone`.
enum class Waveform { Square, Triangle, Sawtooth, Sine, Noise };

/// One note or chord of a retro effect.
struct Tone {
  Waveform wave = Waveform::Square;
  double frequency = 440;                ///< In hertz, from 1 to 20,000. For noise, higher is brighter.
  std::optional<double> endFrequency{};  ///< If set, the pitch slides there.
  double duration = 0.15;                ///< In seconds, up to 60.
  double volume = 0.4;                   ///< From 0, which is a rest, to 1.
  double attack = 0.003;                 ///< Seconds over which it swells at its start.
  double sustain = 0.2;                  ///< The part of its duration before it begins to die away.
  double duty = 0.5;                     ///< The part of a square wave's period that is high; others sound thinner.
  double vibrato = 0;                    ///< Semitones by which the pitch wavers, up to 24.
  double vibratoRate = 8;                ///< In hertz.
  /// More notes that sound with it and share its volume, as semitones above it, from -48 to 48: {4, 7} is a major
  /// chord. A 0 is the note itself, and adds none.
  std::array<double, 5> chord{};

  /// Reads the saves of 0.1.
  static void migrate(SavedState& saved);
};

/// The same samples on every machine. A tone with a number out of range is reported, and gives an empty sound.
Sound synthesize(const Tone& tone);
/// Tones one after another, for up to 10 minutes.
Sound synthesize(std::span<const Tone> tones);
inline Sound synthesize(std::initializer_list<Tone> tones) {
  return synthesize(std::span(tones.begin(), tones.size()));
}

/// The frequency of a MIDI note: 60 is middle C, and 69 is 440 Hz.
double noteFrequency(double note);

}  // namespace gesso
