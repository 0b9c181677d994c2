#include "sounds.hpp"

namespace survivors {
namespace {

using enum Waveform;

/// The partials of a church bell: hum, tierce, quint and nominal.
Tone bellTone(double frequency, double duration) {
  return {.wave = Sine,
          .frequency = frequency,
          .duration = duration,
          .volume = 0.8,
          .sustain = 0,
          .chord = {-12, 3.1, 7, 12, 19.2}};
}

Tone brass(double note, double duration, std::array<double, 5> chord) {
  return {.frequency = noteFrequency(note),
          .duration = duration,
          .volume = 0.4,
          .sustain = 0.4,
          .duty = 0.3,
          .chord = chord};
}

struct Effects {
  Sound hit = synthesize({Noise, 1500, 500, 0.05, 0.16});
  Sound crit = synthesize({Square, 700, 180, 0.08, 0.12});
  Sound kill = synthesize({Triangle, 330, 70, 0.11, 0.25});
  Sound roar = synthesize({.wave = Sawtooth,
                           .frequency = 110,
                           .endFrequency = 42,
                           .duration = 1.3,
                           .volume = 0.7,
                           .attack = 0.1,
                           .vibrato = 1.5,
                           .vibratoRate = 23,
                           .chord = {1, 6}});
  Sound hurt = synthesize({Sawtooth, 260, 70, 0.2, 0.45});
  Sound heal = synthesize({Sine, 660, 990, 0.18, 0.12});
  Sound dash = synthesize({Noise, 500, 3500, 0.17, 0.22, 0.04});
  Sound gem = synthesize({{Sine, 880, {}, 0.03, 0.14}, {Sine, 1319, {}, 0.09, 0.14}});
  Sound fanfare =
      synthesize({brass(69, 0.09, {7}), brass(73, 0.09, {3}), brass(76, 0.09, {5}), brass(81, 0.55, {-5, -8, -12})});
  Sound lament = synthesize({brass(64, 0.25, {-4}), brass(62, 0.25, {-3}), brass(57, 0.9, {3, -12})});
  Sound treasure = synthesize({{Triangle, 784, {}, 0.06},
                               {Triangle, 1047, {}, 0.06},
                               {.wave = Triangle, .frequency = 1319, .duration = 0.35, .chord = {3, 8}}});
  Sound kindle = synthesize({Noise, 150, 1400, 0.7, 0.45, 0.15});
  Sound knell = synthesize(bellTone(165, 2.6));
  /// By `AttackKind`.
  std::array<Sound, 8> attacks{synthesize({Triangle, 900, 380, 0.09, 0.13}),
                               synthesize({Noise, 3600, 700, 0.16, 0.2, 0.03}),
                               synthesize({{Noise, 6000, 2000, 0.05, 0.26}, {Noise, 700, 90, 0.3, 0.24}}),
                               synthesize({Sine, 300, 620, 0.14, 0.12}),
                               synthesize({{Square, 2600, 3300, 0.03, 0.07}, {Noise, 900, 250, 0.45, 0.2}}),
                               synthesize(bellTone(440, 1.1)),
                               synthesize({Noise, 500, 50, 0.3, 0.3}),
                               synthesize({.wave = Square,
                                           .frequency = 440,
                                           .endFrequency = 110,
                                           .duration = 0.5,
                                           .volume = 0.3,
                                           .vibrato = 1,
                                           .chord = {6}})};
  Sound tick = synthesize({Triangle, 587, {}, 0.05, 0.25});
  Sound confirm = synthesize({{Triangle, 587, {}, 0.05, 0.3}, {Triangle, 880, {}, 0.14, 0.3}});
};

const Effects& effects() {
  static const Effects made;
  return made;
}

}  // namespace

void setUpSound(Audio& audio) {
  audio.setReverb(SoundGroup::Effects, {.volume = 0.22, .decay = 1.4});
  audio.setReverb(SoundGroup::Speech, {.volume = 0.4, .decay = 2.5});
  audio.setDucking(SoundGroup::Music, {.under = SoundGroup::Speech, .volume = 0.45});
}

void playSound(Audio& audio, const Happening& happening, int gemStreak) {
  const Effects& sounds = effects();
  // Where it happens varies the pitch, which saves a random number.
  const double pitch = 0.9 + wrap(happening.at.x * 7 + happening.at.y * 3, 0, 1) / 5;
  const auto place = [&](const Sound& sound, int priority, int limit, double volume = 1) {
    audio.play(sound, {.volume = volume, .pitch = pitch, .priority = priority, .limit = limit, .place = happening.at});
  };
  const auto herald = [&](const Sound& sound) {
    audio.play(sound, {.group = SoundGroup::Speech, .priority = 3, .limit = 1});
  };
  constexpr int pentatonic[] = {0, 3, 5, 7, 10, 12, 15, 17};
  switch (happening.event) {
    case Event::Hit: return place(sounds.hit, -1, 3);
    case Event::Crit: return place(sounds.crit, 0, 2);
    case Event::Kill:
      return static_cast<Breed>(happening.what) >= Breed::Ogre ? herald(sounds.roar) : place(sounds.kill, 0, 4);
    case Event::Hurt: return place(sounds.hurt, 2, 2);
    case Event::Heal: return place(sounds.heal, 1, 1);
    case Event::Dash: return place(sounds.dash, 1, 2);
    case Event::Kindle: return place(sounds.kindle, 2, 2);
    case Event::Chest: return place(sounds.treasure, 2, 2);
    case Event::Attack: return place(sounds.attacks[happening.what], 1, 2, 0.7);
    case Event::Fall: return herald(sounds.lament);
    case Event::Rise:
    case Event::Level: return herald(sounds.fanfare);
    case Event::Surge: return herald(sounds.knell);
    case Event::Ogre:
    case Event::Lich: return herald(sounds.roar);
    case Event::Gem:
      audio.play(sounds.gem,
                 {.pitch = math::pow(2, pentatonic[gemStreak % 8] / 12.0), .limit = 3, .place = happening.at});
  }
}

void playMenuSound(Audio& audio, MenuEvent event) {
  if (event == MenuEvent::None) return;
  audio.play(event == MenuEvent::Chosen ? effects().confirm : effects().tick,
             {.pitch = event == MenuEvent::Back ? 0.75 : 1, .group = SoundGroup::Interface, .priority = 2});
}

}  // namespace survivors
