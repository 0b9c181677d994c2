#include "engine/export/video_format.hpp"

#include <algorithm>
#include <string>

namespace gesso {

std::optional<VideoFormat> videoFormatOf(std::string_view path) {
  std::string name(path);
  std::ranges::transform(name, name.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
  if (name.ends_with(".gif")) return VideoFormat::Gif;
  if (name.ends_with(".mp4")) return VideoFormat::Mp4;
  if (name.ends_with(".webm")) return VideoFormat::WebM;
  if (name.ends_with(".mov")) return VideoFormat::Mov;
  if (name.ends_with(".svg")) return VideoFormat::Svg;
  if (name.ends_with('/')) return VideoFormat::PngFolder;
  return std::nullopt;
}

}  // namespace gesso
