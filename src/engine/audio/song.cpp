#include <gesso/engine/audio/song.hpp>

#include <gesso/engine/audio/mixer.hpp>
#include <gesso/sim/state/state.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace gesso {

Sound synthesizeSong(std::span<const SongNote> notes, double duration) {
  const auto isPlaced = [](const SongNote& note) {
    return note.time >= 0 && std::isfinite(note.time) && std::abs(note.pan) <= 1;
  };
  if (!expect(
          duration * Mixer::rate >= 1 && duration <= 600 && std::ranges::all_of(notes, isPlaced),
          "synthesizeSong: its duration must be above 0 and up to 600, no time negative, and each pan from -1 to 1"))
    return {};
  const auto frames = static_cast<std::size_t>(std::llround(duration * Mixer::rate));
  std::vector<float> samples(2 * frames);
  // A song repeats itself, so each of its tones is made once.
  std::map<std::uint64_t, std::vector<const SongNote*>> byTone;
  for (const SongNote& note : notes) byTone[hashState(note.tone)].push_back(&note);
  for (const auto& [hash, alike] : byTone) {
    const Tone& tone = alike.front()->tone;
    const std::vector<float> played = synthesize(tone).samples();
    if (played.empty() && tone.duration != 0) return {};
    for (const SongNote* note : alike) {
      const auto left = static_cast<float>(std::min(1.0, 1 - note->pan));
      const auto right = static_cast<float>(std::min(1.0, 1 + note->pan));
      std::size_t at = static_cast<std::size_t>(std::llround(std::fmod(note->time, duration) * Mixer::rate)) % frames;
      for (const float sample : played) {
        samples[2 * at] += sample * left;
        samples[2 * at + 1] += sample * right;
        at = at + 1 == frames ? 0 : at + 1;
      }
    }
  }
  return {samples, Mixer::rate, 2};
}

}  // namespace gesso
