#include "show.hpp"

namespace duel {
namespace {

using enum Waveform;

/// MIDI notes of one length, but for a last one that rings on.
Sound melody(std::initializer_list<int> notes, double beat, double last) {
  std::vector<Tone> tones;
  for (const int note : notes)
    tones.push_back({.frequency = noteFrequency(note), .duration = beat, .volume = 0.17, .sustain = 0.5, .duty = 0.3});
  tones.back().duration = last;
  return synthesize(tones);
}

/// Four bars of bass, with a drum in place of some notes.
Sound groove(double beat) {
  std::vector<Tone> tones;
  for (const int root : {45, 45, 41, 43}) {
    const auto bass = [&](int above) {
      return Tone{.wave = Triangle, .frequency = noteFrequency(root + above), .duration = beat, .sustain = 0.5};
    };
    const Tone kick{.wave = Sine, .frequency = 150, .endFrequency = 40, .duration = beat, .volume = 0.6};
    const Tone snare{.wave = Noise, .frequency = 5000, .duration = beat, .volume = 0.14, .sustain = 0};
    tones.insert(tones.end(), {kick, bass(0), snare, bass(12), kick, bass(7), snare, bass(root == 45 ? 10 : 12)});
  }
  return synthesize(tones);
}

const Sound& soundOf(Happening::Kind kind) {
  // In the order of the kinds.
  static const Sound sounds[] = {
      synthesize(
          {.wave = Noise, .frequency = 700, .endFrequency = 1500, .duration = 0.16, .volume = 0.1, .attack = 0.07}),
      synthesize(
          {.wave = Noise, .frequency = 3800, .endFrequency = 600, .duration = 0.24, .volume = 0.25, .attack = 0.02}),
      synthesize({.wave = Triangle, .frequency = 190, .endFrequency = 70, .duration = 0.09, .volume = 0.5}),
      synthesize({.frequency = 1480, .duration = 0.25, .volume = 0.12, .sustain = 0, .vibrato = 5, .vibratoRate = 90}),
      synthesize({.wave = Sine, .frequency = 220, .endFrequency = 760, .duration = 0.16, .volume = 0.3}),
      synthesize({.wave = Noise, .frequency = 1300, .endFrequency = 500, .duration = 0.16}),
      synthesize({.wave = Noise, .frequency = 900, .endFrequency = 60, .duration = 0.75, .volume = 0.6}),
      synthesize({{.wave = Noise, .frequency = 2400, .duration = 0.04, .volume = 0.5},
                  {.wave = Sawtooth, .frequency = 340, .endFrequency = 80, .duration = 0.22, .volume = 0.35}}),
      synthesize({{.frequency = 700, .endFrequency = 120, .duration = 0.12, .volume = 0.3},
                  {.wave = Noise, .frequency = 1100, .endFrequency = 50, .duration = 0.9, .volume = 0.6}}),
      synthesize({.wave = Sine, .frequency = 330, .endFrequency = 880, .duration = 0.18, .volume = 0.12}),
      melody({76, 81, 88}, 0.06, 0.2)};
  return sounds[static_cast<int>(kind)];
}

}  // namespace

void playHappening(Step& step, const Happening& happening, double volume, double pan) {
  step.audio().play(soundOf(happening.kind), {.volume = volume * lerp(0.35, 1, happening.strength),
                                              .pitch = lerp(0.8, 1, happening.strength) + 0.03 * happening.seat,
                                              .pan = pan});
}

void playJingle(Step& step, Jingle jingle) {
  static const Sound jingles[] = {melody({69, 69, 69}, 0.6, 0.5), melody({81}, 0, 0.5),
                                  melody({69, 72, 76, 81}, 0.1, 0.5),
                                  melody({69, 73, 76, 81, 76, 81, 85, 88}, 0.13, 1.1)};
  step.audio().play(jingles[static_cast<int>(jingle)], {.volume = jingle == Jingle::Ready ? 0.5 : 1});
}

void playMenuSound(Step& step, const Menu& menu) {
  static const Sound tick = melody({76}, 0, 0.06);
  if (menu.event() == MenuEvent::None) return;
  step.audio().play(tick, {.pitch = menu.event() == MenuEvent::Chosen ? 1.5 : 1, .group = SoundGroup::Interface});
}

void playMusic(Step& step, bool hurried) {
  static const Sound steady = groove(0.22);
  static const Sound fast = groove(0.16);
  step.audio().playMusic(hurried ? fast : steady, {.volume = 0.4, .crossFade = 0.3});
}

}  // namespace duel
