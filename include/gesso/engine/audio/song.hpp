#pragma once

#include <gesso/engine/audio/synth.hpp>

namespace gesso {

/// A tone at its moment in a song.
struct SongNote {
  double time = 0;  ///< Seconds from the start; not negative.
  Tone tone{};
  double pan = 0;  ///< From -1, only left, to 1, only right.
};

/// Mixes notes that may overlap into a stereo sound of `duration` seconds, up to 600. What runs past the end comes
/// round to the start, so a loop has no seam. A number out of range is reported, and gives an empty sound.
///
///     std::vector<SongNote> notes;
///     for (int beat = 0; beat < 8; ++beat) notes.push_back({beat * 0.25, {.frequency = noteFrequency(60 + beat)}});
///     step.audio().playMusic(synthesizeSong(notes, 2));
Sound synthesizeSong(std::span<const SongNote> notes, double duration);

}  // namespace gesso
