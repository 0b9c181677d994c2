// Every sound is synthesised, in A minor, so that whatever the ball does fits the music.

#include "sounds.hpp"

#include <gesso/engine/audio/synth.hpp>

#include <algorithm>
#include <map>

namespace pinball {
namespace {

/// MIDI notes one after another, with the last one held.
Sound jingle(std::initializer_list<int> notes, double noteLength, Waveform wave = Waveform::Square) {
  std::vector<Tone> tones;
  for (const int note : notes) {
    tones.push_back({.wave = wave, .frequency = noteFrequency(note), .duration = noteLength, .volume = 0.2});
  }
  tones.back().duration *= 4;
  tones.back().vibrato = 0.2;
  return synthesize(tones);
}

Sound slide(Waveform wave, double from, double to, double duration, double volume) {
  return synthesize(Tone{.wave = wave, .frequency = from, .endFrequency = to, .duration = duration, .volume = volume});
}

std::map<Happening, Sound> synthesizeEffects() {
  using enum Happening;
  return {{Knock, slide(Waveform::Triangle, 260, 120, 0.04, 0.4)},
          {Flip, slide(Waveform::Noise, 1400, 200, 0.06, 0.25)},
          {Launch, slide(Waveform::Sawtooth, 110, 880, 0.45, 0.18)},
          {Bumper, slide(Waveform::Square, 440, 220, 0.11, 0.18)},
          {Sling, slide(Waveform::Sawtooth, 330, 82, 0.1, 0.22)},
          {Rollover, jingle({81, 88}, 0.04, Waveform::Triangle)},
          {Target, jingle({64, 76}, 0.04)},
          {Spin, slide(Waveform::Square, 1320, 1760, 0.025, 0.08)},
          {Orbit, slide(Waveform::Triangle, 220, 1760, 0.5, 0.3)},
          {Capture, slide(Waveform::Sawtooth, 880, 27, 1.1, 0.22)},
          {Eject, slide(Waveform::Noise, 300, 4000, 0.14, 0.3)},
          {Kickback, slide(Waveform::Square, 110, 1320, 0.22, 0.2)},
          {Nudge, slide(Waveform::Sine, 90, 40, 0.16, 0.6)},
          {Drain, slide(Waveform::Triangle, 330, 41, 0.9, 0.4)},
          {SkillShot, jingle({69, 72, 76, 81, 84, 88}, 0.06)},
          {Multiplier, jingle({76, 79, 81, 88}, 0.07)},
          {Shields, jingle({57, 64, 69}, 0.08, Waveform::Sawtooth)},
          {Combo, jingle({81, 84, 88}, 0.05)},
          {MultiballLit, jingle({69, 76, 69, 76, 81}, 0.09)},
          {Multiball, jingle({57, 60, 64, 69, 60, 64, 69, 72, 64, 69, 72, 76, 81}, 0.09)},
          {Jackpot, jingle({81, 76, 81, 84, 88, 93}, 0.06)},
          {Planet, jingle({72, 76, 79, 84, 79, 84}, 0.1, Waveform::Triangle)},
          {ExtraBall, jingle({84, 88, 91, 96}, 0.15)},
          {Supernova, slide(Waveform::Noise, 9000, 60, 2.5, 0.5)},
          {Saved, jingle({64, 69, 76}, 0.08)},
          {Danger, jingle({46, 45}, 0.08, Waveform::Sawtooth)},
          {Tilt, slide(Waveform::Sawtooth, 110, 30, 1.2, 0.35)},
          {GameOver, jingle({76, 72, 69, 64, 60, 57}, 0.18, Waveform::Triangle)}};
}

/// A bass in octaves under a broken chord.
Sound compose(double beatsPerMinute, Waveform lead) {
  constexpr int chords[8][3] = {{57, 60, 64}, {57, 60, 64}, {53, 57, 60}, {53, 57, 60},
                                {48, 55, 64}, {48, 55, 64}, {55, 59, 62}, {52, 55, 59}};
  constexpr int figure[8] = {0, 1, 2, 3, 4, 3, 2, 1};
  const double eighth = 30 / beatsPerMinute;
  std::vector<Tone> bass;
  std::vector<Tone> melody;
  for (const auto& chord : chords) {
    for (int i = 0; i < 8; ++i) {
      const int note = chord[figure[i] % 3] + 12 * (1 + figure[i] / 3);
      bass.push_back({Waveform::Triangle, noteFrequency(chord[0] - 24 + 12 * (i % 2)), {}, eighth, 0.3});
      melody.push_back({lead, noteFrequency(note), {}, eighth, 0.06});
    }
  }
  const Sound low = synthesize(bass);
  std::vector<float> samples = low.samples();
  std::ranges::transform(samples, synthesize(melody).samples(), samples.begin(), std::plus());
  return {samples, low.rate()};
}

struct SoundBank {
  std::map<Happening, Sound> effects = synthesizeEffects();
  Sound calm = compose(125, Waveform::Sine);
  Sound frantic = compose(180, Waveform::Square);
};

/// Made all at once as the first game starts, while no ball is moving.
const SoundBank& soundBank() {
  static const SoundBank bank;
  return bank;
}

}  // namespace

void playSound(Audio& audio, const Event& event) {
  const std::map<Happening, Sound>& effects = soundBank().effects;
  const auto effect = effects.find(event.what);
  if (effect == effects.end()) return;
  PlayOptions options{.volume = 0.7, .pan = (event.at.x - middle) / 280};
  if (event.what == Happening::Knock) options.volume *= std::min(event.number / 1200.0, 1.0);
  if (event.what == Happening::Bumper) options.pitch = std::array{1.0, 1.2, 1.5}[event.number];
  audio.play(effect->second, options);
}

const Sound& music(bool frantic) { return frantic ? soundBank().frantic : soundBank().calm; }

}  // namespace pinball
