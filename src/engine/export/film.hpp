#pragma once

#include <gesso/canvas/context/canvas.hpp>

#include <cstdint>
#include <memory>
#include <optional>

namespace gesso {

class Audio;

enum class VideoFormat { Gif, Mp4, WebM, PngFolder, Svg };

/// By the name's ending, in either case. A folder's name ends in a slash.
std::optional<VideoFormat> videoFormatOf(std::string_view path);

/// Browsers play a GIF whose frames are shorter than this allows at 10 frames a second.
inline constexpr double maxGifFps = 50;

struct VideoSettings {
  std::string path{};  ///< `videoFormatOf` must know it.
  int width = 0;       ///< Of every picture, in device pixels.
  int height = 0;
  double fps = 60;
};

/// An export that is being made: its pictures, its sound, and a bar that shows its progress.
class Film {
 public:
  virtual ~Film() = default;

  /// Follows `audio` for a step that ends at `time`. Before the film begins, it is not `heard`.
  virtual Result<void> addStep(const Audio& audio, double time, bool heard) = 0;
  /// `number` counts from the start of the game, and `progress` from 0 to 1.
  virtual Result<void> addFrame(const Canvas& picture, std::int64_t number, double progress) = 0;
  virtual Result<void> finish() = 0;
};

Result<std::unique_ptr<Film>> startFilm(const VideoSettings& settings);

}  // namespace gesso
