#pragma once

#include "canvas/context/canvas_access.hpp"
#include "engine/export/native/sound_track.hpp"
#include "engine/export/video_format.hpp"

namespace gesso {

struct VideoSettings {
  std::string path{};  ///< `videoFormatOf` must know it.
  int width = 0;       ///< Of every picture, in device pixels.
  int height = 0;
  double fps = 60;
  double pixelScale = 1;
  int quality = defaultVideoQuality;  ///< From 1 to 100.
  bool translucent = false;           ///< Whether the game's background is.

  VideoFormat format() const { return *videoFormatOf(path); }
  /// GIF and WebM pay for alpha in size, and must choose before the first frame.
  bool keepsAlpha() const {
    if (format() == VideoFormat::Gif || format() == VideoFormat::WebM) return translucent;
    return format() != VideoFormat::Mp4;
  }
};

/// Takes the frames of an export one at a time, and keeps none in memory.
/// Dropped before `finish`, it leaves no half-written file.
class FrameSink {
 public:
  virtual ~FrameSink() = default;

  /// `number` counts from the start of the game, so that exports of its parts can be merged.
  virtual Result<void> add(const PixelView& picture, std::int64_t number) = 0;
  virtual Result<void> finish(const SoundTrack& sound) = 0;
};

Result<std::unique_ptr<FrameSink>> openFrameSink(const VideoSettings& settings);

}  // namespace gesso
