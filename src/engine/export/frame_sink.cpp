#include "video/frame_sink.hpp"

#include "audio/wav.hpp"
#include "os/folder.hpp"
#include "video/ffmpeg_sink.hpp"

#include <algorithm>

namespace gesso {
namespace {

class PngFolder final : public FrameSink {
 public:
  explicit PngFolder(std::string folder) : folder_(std::move(folder)) {}

  Result<void> add(const Canvas& picture, std::int64_t number) override {
    if (!first_) first_ = number;
    return picture.savePng(stem(number) + ".png");
  }

  Result<void> finish(const SoundTrack& sound) override {
    if (!sound.file()) return {};
    return sound.file()->copyTo(stem(first_.value_or(0)) + ".wav", wavHeader(sound.frames(), Mixer::rate));
  }

 private:
  std::string stem(std::int64_t number) const {
    constexpr std::size_t digits = 6;
    const std::string name = std::to_string(number);
    return folder_ + std::string(digits - std::min(digits, name.size()), '0') + name;
  }

  std::string folder_;
  std::optional<std::int64_t> first_;
};

}  // namespace

std::optional<VideoFormat> videoFormatOf(std::string_view path) {
  std::string name(path);
  std::ranges::transform(name, name.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
  if (name.ends_with(".gif")) return VideoFormat::Gif;
  if (name.ends_with(".mp4")) return VideoFormat::Mp4;
  if (name.ends_with(".webm")) return VideoFormat::WebM;
  if (name.ends_with('/')) return VideoFormat::PngFolder;
  return std::nullopt;
}

Result<std::unique_ptr<FrameSink>> openFrameSink(const VideoSettings& settings) {
  if (videoFormatOf(settings.path) != VideoFormat::PngFolder) return openFfmpegSink(settings);
  if (const Result<void> created = os::createFolders(settings.path); !created) return created.error();
  return {std::make_unique<PngFolder>(settings.path)};
}

}  // namespace gesso
