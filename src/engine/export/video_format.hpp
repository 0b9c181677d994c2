#pragma once

#include <optional>
#include <string_view>

namespace gesso {

enum class VideoFormat { Gif, Mp4, WebM, Mov, PngFolder, Svg };

/// By the name's ending, in either case. A folder's name ends in a slash.
std::optional<VideoFormat> videoFormatOf(std::string_view path);

/// Browsers play a GIF whose frames are shorter than this allows at 10 frames a second.
inline constexpr double maxGifFps = 50;
inline constexpr int defaultVideoQuality = 80;
/// So many bytes still add up within 16 bits.
inline constexpr int maxBlurSamples = 256;

}  // namespace gesso
