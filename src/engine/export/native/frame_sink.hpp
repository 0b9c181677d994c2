#pragma once

#include "engine/export/film.hpp"
#include "engine/export/native/sound_track.hpp"

namespace gesso {

/// Takes the frames of an export one at a time, and keeps none in memory.
/// Dropped before `finish`, it leaves no half-written file.
class FrameSink {
 public:
  virtual ~FrameSink() = default;

  /// `number` counts from the start of the game, so that exports of its parts can be merged.
  virtual Result<void> add(const Canvas& picture, std::int64_t number) = 0;
  virtual Result<void> finish(const SoundTrack& sound) = 0;
};

Result<std::unique_ptr<FrameSink>> openFrameSink(const VideoSettings& settings);

}  // namespace gesso
