// Four tunes for organ, harp, bass and drums.

#include "sounds.hpp"

namespace survivors {
namespace {

/// Notes are steps of a scale: '1' to '7', and 'a' to 'g' an octave up.
struct Score {
  int key;
  std::array<int, 7> scale;
  double eighth;            ///< Seconds.
  std::string_view chords;  ///< The root of each bar.
  std::string_view melody;  ///< Eight to a bar. '-' holds a note, and '.' is a rest.
  std::string_view drums;   ///< One bar of kick, snare and hat.
};

constexpr std::array harmonicMinor{0, 2, 3, 5, 7, 8, 11};
constexpr std::array major{0, 2, 4, 5, 7, 9, 11};

// clang-format off
constexpr Score scores[] = {
    {69, harmonicMinor, 0.34, "16451645",
     "5--3a-5-" "6---3-1-" "4--6a-6-" "5---2---" "5--ac-b-" "a---6-a-" "6-5-4-6-" "5---7---", ""},
    {69, harmonicMinor, 0.2, "1164116544116455",
     "1.13531." "5-6-5-3-" "6.6a6-3-" "4-6-4-2-" "1.135-a-" "7-a-5-3-" "6-a-c-a-" "b-7-5---"
     "d--ca-6-" "4-6-a-d-" "c--ba-5-" "3-5-a-c-" "c-a-6-a-" "d-a-6-4-" "5-7-b-d-" "c-b-7-5-", "khshkksh"},
    {62, harmonicMinor, 0.165, "1162116544116255",
     "a7a5a7a5" "a-c-b-a-" "6-a-c-a-" "b-a-6-4-" "a7a5a7a5" "c-e-d-c-" "f-e-c-a-" "7-b-e---"
     "d-dcd-f-" "d-a-6-a-" "c-cbc-e-" "c-a-5-a-" "f-e-d-c-" "d-c-b-a-" "7a7b7c7d" "e---7---", "kkskkhss"},
    {69, major, 0.27, "15641451",
     "3--5a---" "b-a-7-5-" "6--ac---" "a-6-4-6-" "5--ac-e-" "d-c-a-6-" "7--ab-7-" "a-------", "k..h.h.."},
};
// clang-format on

int degreeOf(char note) { return note >= 'a' ? note - 'a' + 7 : note - '1'; }

Sound perform(const Score& score) {
  using enum Waveform;
  const auto semitones = [&](int degree) { return 1.0 * score.scale[degree % 7] + 12 * (degree - degree % 7) / 7.0; };
  const auto pitch = [&](int degree, int octave) { return noteFrequency(score.key + semitones(degree) + 12 * octave); };
  const bool driving = score.eighth < 0.25;
  std::vector<SongNote> notes;
  for (std::size_t at = 0; at < score.melody.size(); ++at) {
    const double time = static_cast<double>(at) * score.eighth;
    const int root = degreeOf(score.chords[at / 8]);
    const std::size_t beat = at % 8;
    if (const char note = score.melody[at]; note != '-' && note != '.') {
      const std::size_t end = std::min(score.melody.find_first_not_of('-', at + 1), score.melody.size());
      const Tone lead{.wave = driving ? Square : Triangle,
                      .frequency = pitch(degreeOf(note), 0),
                      .duration = (static_cast<double>(end - at) + 0.5) * score.eighth,
                      .volume = driving ? 0.1 : 0.2,
                      .attack = 0.01,
                      .duty = 0.25,
                      .vibrato = 0.12,
                      .vibratoRate = 5.5};
      notes.push_back({time, lead});
      notes.push_back({time + 3 * score.eighth, lead, 0.8});
      notes.back().tone.volume /= 4;
    }
    if (beat == 0) {
      const std::array<double, 5> triad{semitones(root + 2) - semitones(root), semitones(root + 4) - semitones(root)};
      notes.push_back({time,
                       {.wave = Triangle,
                        .frequency = pitch(root, -2),
                        .duration = 9 * score.eighth,
                        .volume = 0.2,
                        .attack = 0.25,
                        .sustain = 0.6,
                        .chord = triad},
                       0.3});
    }
    constexpr int broken[] = {0, 4, 7, 9, 7, 4, 2, 4};
    notes.push_back({time, {Sine, pitch(root + broken[beat], -1), {}, 2 * score.eighth, 0.07}, -0.6});
    if (driving) notes.push_back({time, {Sawtooth, pitch(root, beat % 4 == 2 ? -2 : -3), {}, score.eighth, 0.13}});
    const char drum = score.drums.empty() ? '.' : score.drums[beat];
    if (drum == 'k') notes.push_back({time, {Sine, 140, 42, 0.14, 0.3}});
    if (drum == 's') notes.push_back({time, {Noise, 1700, 700, 0.12, 0.11}});
    if (drum == 'h') notes.push_back({time, {Noise, 5500, {}, 0.04, 0.04}, 0.4});
  }
  return synthesizeSong(notes, static_cast<double>(score.melody.size()) * score.eighth);
}

}  // namespace

const Sound& music(Tune tune) {
  // All are made at once, so that the game does not stumble as the lich arrives.
  static const std::array tunes{perform(scores[0]), perform(scores[1]), perform(scores[2]), perform(scores[3])};
  return tunes[static_cast<int>(tune)];
}

}  // namespace survivors
