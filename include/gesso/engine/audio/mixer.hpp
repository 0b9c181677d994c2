#pragma once

#include <gesso/engine/audio/audio.hpp>

namespace gesso {

/// Turns an `Audio` into samples, for the sound device, a video's sound track and tests alike.
/// `mix` may run on one thread while the other members are called on another.
class Mixer {
 public:
  static constexpr int rate = 48000;

  Mixer();
  ~Mixer();

  /// Starts, changes and stops sounds to match `audio`. Call it after every step.
  void follow(const Audio& audio);
  /// Fades everything out at once, as for a pause. The next `follow` takes up each sound where its `audio` has got to.
  void silence();
  /// `silence` with no fade, for a mixer that nobody is listening to. It must not be mixing meanwhile.
  void discard();

  /// Fills `samples` with the next left and right pairs, from -1 to 1. It never waits, and only a stream's decoder
  /// allocates.
  void mix(std::span<float> samples);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gesso
