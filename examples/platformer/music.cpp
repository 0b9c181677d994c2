// A small band: a melody with an echo, broken chords, a bass and drums.

#include "sounds.hpp"

#include <gesso/engine/audio/mixer.hpp>
#include <gesso/engine/audio/synth.hpp>

#include <algorithm>
#include <map>

namespace platformer {
namespace {

/// Notes are steps of a major scale: '1' to '7', 'a' to 'g' an octave up, and 'E' to 'G' for 5 to 7 an octave down.
struct Score {
  int key = 60;
  double eighth = 0.2;      ///< Seconds.
  std::string_view chords;  ///< The root of each bar.
  std::string_view melody;  ///< Eight to a bar. '-' holds a note, and '.' is a rest.
  Waveform lead = Waveform::Square;
  bool drums = true;
};

// clang-format off
constexpr Score scores[] = {
    {67, 0.205, "1564154145364251",
     "3-565-3-" "2-G25---" "6-a65-3-" "4-321---" "3-565-a-" "b-a75-2-" "6-536-2-" "1---..35"
     "6--a6-5-" "5--75-2-" "3-57b-7-" "a--76---" "6-a-c-a-" "b-a-6-4-" "5-6-7-b-" "a---...."},
    {65, 0.225, "6415645326164536",
     "6--53-5-" "6-a-6---" "5--31-3-" "2---..35" "6--53-5-" "6-a-c-b-" "b-a-7-5-" "3---...."
     "2-346-4-" "3-1-F---" "1-235-a-" "6---..56" "a--6a-c-" "b--7b-5-" "7-5-3-5-" "6---...."},
    {62, 0.19, "6645664345664533",
     "6.63a-76" "3-6-c---" "d-c-a-6-" "7-a-b---" "6.63a-76" "c-b-a-b-" "c-a-6-a-" "7---..35"
     "6-a-d-c-" "b-7-5-7-" "a-76c---" "..cba-76" "4-6-a-d-" "e-d-b-7-" "c--b7-5-" "3---5-7-"},
    {72, 0.3, "16451645", "3--5a-5-" "6---3-1-" "4--6a-6-" "5---2---" "3--5a-b-" "c---a-6-" "6-5-4-3-" "2---....",
     Waveform::Triangle, false},
};
// clang-format on

int stepOf(char note) { return note >= 'a' ? note - 'a' + 7 : note >= 'A' ? note - 'A' - 7 : note - '1'; }

class Band {
 public:
  explicit Band(const Score& score) : score_(score), samples_(2 * samplesIn(score.melody.size())) {}

  Sound play() {
    for (std::size_t at = 0; at < score_.melody.size(); ++at) {
      sing(at);
      accompany(at);
    }
    return {samples_, Mixer::rate, 2};
  }

 private:
  std::size_t samplesIn(std::size_t eighths) const {
    return eighths * static_cast<std::size_t>(score_.eighth * Mixer::rate);
  }

  double frequency(int step, int octave) const {
    constexpr int semitones[] = {0, 2, 4, 5, 7, 9, 11};
    const int octaves = (step + 7) / 7 - 1 + octave;
    return noteFrequency(score_.key + semitones[(step + 7) % 7] + 12 * octaves);
  }

  /// What runs past the end comes round to the start, so that the loop has no seam.
  void add(std::size_t eighth, const Tone& tone, float left, float right) {
    std::vector<float>& note = notes_[{tone.frequency, tone.duration}];
    if (note.empty()) note = synthesize(tone).samples();
    std::size_t at = 2 * samplesIn(eighth % score_.melody.size());
    for (const float sample : note) {
      samples_[at] += sample * left;
      samples_[at + 1] += sample * right;
      at = at + 2 == samples_.size() ? 0 : at + 2;
    }
  }

  void sing(std::size_t at) {
    const char note = score_.melody[at];
    if (note == '-' || note == '.') return;
    const std::size_t end = std::min(score_.melody.find_first_not_of('-', at + 1), score_.melody.size());
    const Tone tone{.wave = score_.lead,
                    .frequency = frequency(stepOf(note), 0),
                    .duration = (end - at + 0.4) * score_.eighth,
                    .volume = score_.lead == Waveform::Square ? 0.17 : 0.22,
                    .attack = 0.01,
                    .sustain = 0.35,
                    .duty = 0.3,
                    .vibrato = 0.1,
                    .vibratoRate = 5.5};
    add(at, tone, 1, 0.9F);
    add(at + 3, tone, 0.1F, 0.26F);
  }

  void accompany(std::size_t at) {
    constexpr int broken[] = {0, 4, 7, 4, 2, 4, 7, 4};
    const int root = stepOf(score_.chords[at / 8]);
    const std::size_t beat = at % 8;
    add(at, {Waveform::Sine, frequency(root + broken[beat], -1), {}, 1.8 * score_.eighth, 0.085}, 1, 0.55F);
    if (beat == 0 || beat == 3 || beat == 4 || beat == 6) {
      add(at,
          {Waveform::Triangle, frequency(root + (beat == 6 ? 4 : 0), -2), {}, 1.7 * score_.eighth, 0.24, 0.005, 0.4}, 1,
          1);
    }
    if (!score_.drums) return;
    add(at, {Waveform::Noise, 5000, {}, 0.035, 0.035}, 0.6F, 1);
    if (beat % 4 == 0) add(at, {Waveform::Sine, 150, 45, 0.12, 0.26}, 1, 1);
    if (beat % 4 == 2) add(at, {Waveform::Noise, 1500, 700, 0.1, 0.1}, 1, 1);
  }

  const Score& score_;
  std::vector<float> samples_;
  std::map<std::pair<double, double>, std::vector<float>> notes_;  // By frequency and duration.
};

template <Tune Which>
const Sound& performance() {
  static const Sound sound = Band(scores[static_cast<int>(Which)]).play();
  return sound;
}

}  // namespace

const Sound& music(Tune tune) {
  switch (tune) {
    case Tune::Meadow: return performance<Tune::Meadow>();
    case Tune::Ridge: return performance<Tune::Ridge>();
    case Tune::Peaks: return performance<Tune::Peaks>();
    default: return performance<Tune::Title>();
  }
}

}  // namespace platformer
