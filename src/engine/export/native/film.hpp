#pragma once

#include "engine/export/native/frame_sink.hpp"
#include "engine/export/native/progress_bar.hpp"

namespace gesso {

/// An export that is being made: its pictures, its sound, and a bar that shows its progress.
class Film {
 public:
  static Result<std::unique_ptr<Film>> start(const VideoSettings& settings);

  SoundTrack& sound() { return sound_; }
  /// `number` counts from the start of the game, and `progress` from 0 to 1.
  Result<void> addFrame(const PixelView& picture, std::int64_t number, double progress);
  Result<void> finish() { return sink_->finish(sound_); }

 private:
  Film(std::unique_ptr<FrameSink> sink, const std::string& path);

  std::unique_ptr<FrameSink> sink_;
  SoundTrack sound_;
  ProgressBar bar_;
};

}  // namespace gesso
