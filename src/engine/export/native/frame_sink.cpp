#include "engine/export/native/frame_sink.hpp"

#include "canvas/image/png_file.hpp"
#include "engine/export/native/ffmpeg_sink.hpp"
#include "engine/export/native/frame_bytes.hpp"
#include "engine/export/native/wav_header.hpp"
#include "sim/core/parse_number.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/user_files.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>

namespace gesso {
namespace {

class PngFolder final : public FrameSink {
 public:
  explicit PngFolder(const VideoSettings& settings)
      : folder_(settings.path), pixelScale_(settings.pixelScale), straight_(settings.width, settings.height) {}

  Result<void> add(const PixelView& picture, std::int64_t number) override {
    if (!first_ || startsPart(number)) {
      if (first_)
        warnOnce(folder_ + ": this export runs into the part from frame " + std::to_string(number) +
                 ", and replaces it all");
      if (Result<void> cleared = clearFrom(number); !cleared) return cleared;
    }
    next_ = number + 1;
    if (!first_ && number > 0) {
      if (Result<void> marked = os::writeFile(markOfPart(number), {}); !marked) return marked;
    }
    if (!first_) first_ = number;
    packStraight(picture, straight_.data());
    return codec::saveTaggedPng(straight_, pixelScale_, stem(number) + ".png");
  }

  Result<void> finish(const SoundTrack& sound) override {
    const auto isLaterPart = [&](const std::string& name) {
      const auto start = name.starts_with(".part-") ? parseNumber<std::int64_t>(name.substr(6)) : std::nullopt;
      return start >= next_ && os::exists(stem(*start) + ".png");
    };
    if (std::ranges::any_of(os::listFolder(folder_), isLaterPart))
      warnOnce(folder_ + ": its frames after " + std::to_string(next_ - 1) +
               " are kept, as they were exported with --from");
    if (!sound.file()) return {};
    return sound.file()->copyTo(stem(first_.value_or(0)) + ".wav", wavHeader(sound.frames(), Mixer::rate));
  }

 private:
  /// A hidden file marks where an export with `--from` starts, so that the parts of a film can be made in any order.
  std::string markOfPart(std::int64_t number) const { return folder_ + ".part-" + std::to_string(number); }
  bool startsPart(std::int64_t number) const { return os::exists(markOfPart(number)); }

  /// Removes what an earlier export left, up to the next part.
  Result<void> clearFrom(std::int64_t first) const {
    if (Result<void> removed = os::removeFile(markOfPart(first)); !removed) return removed;
    for (std::int64_t number = first; os::exists(stem(number) + ".png") && !startsPart(number); ++number) {
      for (const char* extension : {".png", ".wav"}) {
        if (Result<void> removed = os::removeFile(stem(number) + extension); !removed) return removed;
      }
    }
    return {};
  }

  std::string stem(std::int64_t number) const {
    constexpr std::size_t digits = 6;
    const std::string name = std::to_string(number);
    return folder_ + std::string(digits - std::min(digits, name.size()), '0') + name;
  }

  std::string folder_;
  double pixelScale_;
  ImageData straight_;
  std::optional<std::int64_t> first_;
  std::int64_t next_ = 0;
};

}  // namespace

Result<std::unique_ptr<FrameSink>> openFrameSink(const VideoSettings& settings) {
  if (settings.format() != VideoFormat::PngFolder) return openFfmpegSink(settings);
  if (const Result<void> created = os::createFolders(settings.path); !created) return created.error();
  return {std::make_unique<PngFolder>(settings)};
}

}  // namespace gesso
