#pragma once

#include "engine/audio/resampler.hpp"

#include <gesso/engine/audio/audio.hpp>

#include <array>
#include <atomic>

namespace gesso {

/// One sound on its way into the mix. The game's thread makes and steers it; only the mixing thread calls `addTo`.
class Channel {
 public:
  /// Starts where `playback` has got to. `gain` is that of its group and the master.
  Channel(const Playback& playback, double gain);

  void steer(const PlayOptions& options, double gain);
  /// Fades it out. A second call can only hasten that.
  void stop(double seconds);

  /// Adds to left and right pairs. False once it has ended.
  bool addTo(std::span<float> samples);

 private:
  using Pair = Resampler::Pair;

  // Set by the game's thread.
  std::atomic<float> targets_[2] = {};
  std::atomic<float> pitch_ = 1;
  std::atomic<float> fadeOutPerSample_ = 0;

  double framesPerSample_;
  Resampler source_;
  double framesLeft_;  ///< Until the end; infinite in a loop.

  Pair gains_{};
  double fadedIn_ = 0;
  double fadeInPerSample_;
  double notFadedOut_;
  bool startsFadingOut_;
};

}  // namespace gesso
