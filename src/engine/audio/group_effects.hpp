#pragma once

#include <gesso/engine/audio/audio.hpp>

namespace gesso {

/// What is done to the sum of a group's sounds. The game's thread makes and steers it; only the mixing thread calls
/// `process`.
class GroupEffects {
 public:
  /// Null unless the program can set an effect, so that other programs do not link them.
  inline static std::unique_ptr<GroupEffects> (*make)() = nullptr;

  virtual ~GroupEffects() = default;

  virtual void steer(const Audio& audio, SoundGroup group) = 0;
  /// Fades out the echoes of what has been played so far.
  virtual void silence() = 0;

  /// Changes left and right pairs in place. After silence nothing can click, so settings then hold at once.
  virtual void process(std::span<float> samples, bool afterSilence) = 0;
};

}  // namespace gesso
