#include "sounds.hpp"

#include <gesso/engine/audio/synth.hpp>

#include <cmath>

namespace platformer {
namespace {

/// Quick notes, of which the last rings on.
Sound jingle(std::initializer_list<double> notes, double spacing, double ring, Waveform wave = Waveform::Square) {
  std::vector<Tone> tones;
  for (const double note : notes) {
    tones.push_back(
        {.wave = wave, .frequency = noteFrequency(note), .duration = spacing, .volume = 0.2, .sustain = 0.7});
  }
  tones.back().duration = ring;
  tones.back().sustain = 0.1;
  return synthesize(tones);
}

Sound glide(Waveform wave, double from, double to, double duration, double volume, double vibrato = 0) {
  return synthesize(Tone{wave, from, to, duration, volume, 0.003, 0.3, 0.3, vibrato, 22});
}

Sound effect(Event::Kind kind) {
  switch (kind) {
    case Event::Jump: return glide(Waveform::Square, 280, 640, 0.14, 0.2);
    case Event::Land: return glide(Waveform::Noise, 300, 90, 0.07, 0.2);
    case Event::Coin: return jingle({86, 91}, 0.05, 0.22);
    case Event::Gem: return jingle({79, 83, 86, 91, 95, 98}, 0.055, 0.5);
    case Event::Crate: return jingle({55, 86, 91, 86, 91}, 0.05, 0.25);
    case Event::Stomp: return glide(Waveform::Square, 620, 130, 0.13, 0.35);
    case Event::Bounce: return glide(Waveform::Triangle, 150, 760, 0.36, 0.55, 2);
    case Event::Crumble: return glide(Waveform::Noise, 700, 120, 0.25, 0.2);
    case Event::Thud: return glide(Waveform::Noise, 130, 25, 0.3, 0.5);
    case Event::Lantern: return jingle({67, 72, 76, 79}, 0.08, 0.6);
    case Event::Hurt: return glide(Waveform::Sawtooth, 440, 90, 0.32, 0.35, 1.5);
    case Event::Splash: return glide(Waveform::Noise, 1900, 240, 0.55, 0.3);
    default: return jingle({67, 72, 76, 79, 76, 79, 81, 83, 84}, 0.11, 1);
  }
}

}  // namespace

void playSound(Audio& audio, const Event& event, const Level& level) {
  static const std::vector<Sound> effects = [] {
    std::vector<Sound> all;
    for (int kind = 0; kind <= Event::Goal; ++kind) all.push_back(effect(static_cast<Event::Kind>(kind)));
    return all;
  }();
  const double away = (event.at.x - level.hero.feet().x) / 260;
  if (std::abs(away) >= 1) return;
  const double pitch = event.kind == Event::Stomp ? 0.85 + 0.15 * level.stompsInARow : 1;
  audio.play(effects[event.kind], {.volume = 1 - std::abs(away), .pitch = pitch, .pan = away});
}

void playSound(Audio& audio, MenuEvent event) {
  static const Sound tick = glide(Waveform::Triangle, 660, 720, 0.06, 0.35);
  static const Sound chime = jingle({72, 79}, 0.05, 0.15);
  if (event == MenuEvent::None) return;
  const double pitch = event == MenuEvent::Back ? 0.7 : event == MenuEvent::Changed ? 1.3 : 1;
  audio.play(event == MenuEvent::Chosen ? chime : tick, {.pitch = pitch});
}

void playGameOver(Audio& audio) {
  static const Sound dirge = jingle({69, 67, 64, 62, 60, 57}, 0.2, 1.2);
  audio.play(dirge);
}

}  // namespace platformer
