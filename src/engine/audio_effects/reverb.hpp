#pragma once

#include "engine/audio_effects/glide.hpp"

#include <array>
#include <vector>

namespace gesso {

/// A feedback delay network (Jot and Chaigne, "Digital delay networks for designing artificial reverberators"). Its
/// lines mix without loss, so the decay time is exactly what their own gains make it.
class Reverb {
 public:
  Reverb();

  /// For the game's thread.
  void steer(const ReverbOptions& options);
  /// For the game's thread: fades out and forgets the echoes so far.
  void silence() { silencing_ = true; }
  void process(std::span<float> samples, bool afterSilence);

 private:
  static constexpr std::size_t lineCount = 8;

  struct Delay {
    std::vector<float> samples;
    std::size_t at = 0;

    double oldest() const { return samples[at]; }
    void push(double sample);
  };

  struct Line {
    Delay delay;
    Glide gain;  ///< Of one pass, at low frequencies.
    Glide pole;  ///< Of the filter that takes more off the high ones.
    double filtered = 0;
  };

  double diffuse(std::size_t side, double sample);
  std::array<double, 2> echo(double left, double right);
  void forget();

  std::array<std::array<Delay, 3>, 2> diffusers_;
  std::array<Line, lineCount> lines_;
  Glide inputGain_;
  Glide volume_;
  std::atomic<bool> silencing_ = false;
  double unsilenced_ = 1;
  double opening_ = 0;  ///< Fades the input in, as to come in on a sound that is under way would echo a click.
  bool empty_ = true;
};

}  // namespace gesso
