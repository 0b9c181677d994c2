#pragma once

#include <gesso/engine/audio/audio.hpp>

#include <atomic>

namespace gesso {

/// Turns a group down while the game has a voice in another. Unlike a compressor that listens to the samples, it does
/// not pump between the words of a line.
class Ducker {
 public:
  /// For the game's thread.
  void steer(const Audio& audio, SoundGroup group);
  void process(std::span<float> samples, bool afterSilence);

 private:
  // Set by the game's thread.
  std::atomic<float> target_ = 1;
  std::atomic<float> seconds_ = 1;  ///< In which to get there.

  double gain_ = 1;
  double heading_ = 1;  ///< The target that `perSample_` is for.
  double perSample_ = 0;
};

}  // namespace gesso
