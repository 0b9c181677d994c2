#pragma once

#include "audio/sound_data.hpp"

#include <gesso/audio/audio.hpp>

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
  using Pair = std::array<float, 2>;

  Pair nextFrame();

  // Set by the game's thread.
  std::atomic<float> targets_[2] = {};
  std::atomic<float> pitch_ = 1;
  std::atomic<float> fadeOutPerSample_ = 0;

  std::unique_ptr<SampleReader> reader_;
  std::array<float, 512> block_{};
  std::size_t blockSize_ = 0;
  std::size_t blockAt_ = 0;
  int channels_;
  bool loops_;
  double framesPerSample_;
  double framesLeft_;  ///< Until the end; infinite in a loop.

  std::array<Pair, 4> window_{};  ///< The frames around the place being played, which is `between_` past the second.
  double between_ = 0;
  Pair gains_{};
  double fade_ = 0;
  double fadeInPerSample_;
};

}  // namespace gesso
