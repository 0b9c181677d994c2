#pragma once

#include "engine/audio/sound_data.hpp"

namespace gesso {

/// Reads a sound at any speed, through a windowed sinc filter that leaves out what the output's rate cannot hold.
class Resampler {
 public:
  using Pair = std::array<float, 2>;

  /// `fastest` is the largest `advance` that it will be given. Only this allocates.
  Resampler(const Sound& sound, std::int64_t start, bool loops, double fastest);

  /// The left and right samples at the present place, which then moves on by `advance` of the sound's frames.
  Pair next(double advance);

 private:
  /// Makes sure of that many frames after `at_`.
  void lookAhead(std::size_t count);
  Pair filtered(double advance);

  std::unique_ptr<SampleReader> reader_;
  int channels_;
  bool loops_;
  std::size_t history_;  ///< Frames that are kept before `at_`.
  std::vector<Pair> frames_;
  std::size_t filled_;
  std::size_t at_;
  double between_ = 0;  ///< How far the present place is past `at_`.
};

}  // namespace gesso
