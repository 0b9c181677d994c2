#pragma once

#include "system/working_files.hpp"

#include <gesso/engine/audio/mixer.hpp>

namespace gesso {

/// The sound of an export, kept on disk until the pictures are done. A film with no sound makes no file.
class SoundTrack {
 public:
  /// Errors name `destination`, and the file waits in its folder.
  explicit SoundTrack(std::string destination) : destination_(std::move(destination)) {}

  /// Only the samples from `time` on are kept; before this call, none are.
  void beginAt(double time);
  /// Follows `audio` for a step that ends at `time`.
  Result<void> addStep(const Audio& audio, double time);

  /// Pairs of 16-bit samples at the mixer's rate, least significant byte first. Null if all were silent.
  const os::ScratchFile* file() const { return scratch_ ? &*scratch_ : nullptr; }
  std::int64_t frames() const { return keptFrames_; }

 private:
  Result<void> keep();

  std::string destination_;
  Mixer mixer_;
  std::vector<float> samples_;
  std::optional<std::int64_t> firstFrame_;
  std::int64_t mixedFrames_ = 0;
  std::int64_t keptFrames_ = 0;
  std::optional<os::ScratchFile> scratch_;
};

}  // namespace gesso
