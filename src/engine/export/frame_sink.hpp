#pragma once

#include "engine/export/sound_track.hpp"

#include <gesso/canvas/context/canvas.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace gesso {

enum class VideoFormat { Gif, Mp4, WebM, PngFolder };

/// By the name's ending, in either case. A folder's name ends in a slash.
std::optional<VideoFormat> videoFormatOf(std::string_view path);

/// Browsers play a GIF whose frames are shorter than this allows at 10 frames a second.
inline constexpr double maxGifFps = 50;

/// Takes the frames of an export one at a time, and keeps none in memory.
/// Dropped before `finish`, it leaves no half-written file.
class FrameSink {
 public:
  virtual ~FrameSink() = default;

  /// `number` counts from the start of the game, so that exports of its parts can be merged.
  virtual Result<void> add(const Canvas& picture, std::int64_t number) = 0;
  virtual Result<void> finish(const SoundTrack& sound) = 0;
};

struct VideoSettings {
  std::string path{};  ///< `videoFormatOf` must know it.
  int width = 0;       ///< Of every picture, in device pixels.
  int height = 0;
  double fps = 60;
};

Result<std::unique_ptr<FrameSink>> openFrameSink(const VideoSettings& settings);

}  // namespace gesso
