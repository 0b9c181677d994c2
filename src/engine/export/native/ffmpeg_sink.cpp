#include "video/ffmpeg_sink.hpp"

#include "canvas/canvas_access.hpp"
#include "os/process.hpp"
#include "os/working_files.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace gesso {
namespace {

using Arguments = std::vector<std::string>;

/// Splits fixed options at spaces. Never for a path.
Arguments words(std::string_view text) {
  Arguments arguments;
  while (!text.empty()) {
    arguments.emplace_back(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(text.size(), arguments.back().size() + 1));
  }
  return arguments;
}

/// The prefix keeps ffmpeg from reading a folder's name as an option or a protocol.
Arguments file(const os::ScratchFile& scratch) { return {"file:" + scratch.path()}; }

Result<std::unique_ptr<os::ChildProcess>> startFfmpeg(std::initializer_list<Arguments> parts) {
  Arguments all = words("ffmpeg -nostdin -hide_banner -loglevel error -xerror -y");
  for (const Arguments& part : parts) all.insert(all.end(), part.begin(), part.end());
  return os::ChildProcess::start(all);
}

Result<void> runFfmpeg(std::initializer_list<Arguments> parts) {
  const auto process = startFfmpeg(parts);
  return process ? (*process)->finish() : process.error();
}

Arguments encoderFor(VideoFormat format) {
  // Players assume different matrices for untagged video, so both convert and say which.
  const std::string convert =
      "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=yuv420p"
      " -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
  switch (format) {
    case VideoFormat::Mp4:  // H.264 needs even sides.
      return words("-vf pad=ceil(iw/2)*2:ceil(ih/2)*2," + convert +
                   " -c:v libx264 -crf 18 -movflags +faststart -f mp4");
    case VideoFormat::WebM:
      return words("-vf " + convert + " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm");
    default:  // A GIF's palette depends on every frame, so they wait on disk, without loss.
      return words("-c:v qtrle -pix_fmt rgb24 -f mov");
  }
}

class FfmpegSink final : public FrameSink {
 public:
  FfmpegSink(VideoSettings settings, os::ScratchFile encoded, std::unique_ptr<os::ChildProcess> encoder)
      : settings_(std::move(settings)), encoded_(std::move(encoded)), encoder_(std::move(encoder)) {}

  Result<void> add(const Canvas& picture, std::int64_t /*number*/) override {
    const PixelView view = CanvasAccess::pixels(picture);
    const std::size_t rowBytes = view.width * sizeof *view.pixels;
    packed_.resize(rowBytes * view.height);
    for (int y = 0; y < view.height; ++y) std::memcpy(&packed_[y * rowBytes], view.pixels + y * view.stride, rowBytes);
    ++frames_;
    return encoder_->write(packed_) ? Result<void>() : named(encoder_->finish());
  }

  Result<void> finish(const SoundTrack& sound) override {
    if (const Result<void> encoded = encoder_->finish(); !encoded) return named(encoded);
    if (videoFormatOf(settings_.path) == VideoFormat::Gif) return makeGif();
    return sound.file() ? addSound(*sound.file()) : encoded_.copyTo(settings_.path);
  }

 private:
  Result<void> named(const Result<void>& result) const {
    return result ? result : Error{settings_.path + ": not written: " + result.error().message};
  }

  Result<void> addSound(const os::ScratchFile& samples) const {
    const Result<os::ScratchFile> film = os::ScratchFile::beside(settings_.path);
    if (!film) return film.error();
    const bool mp4 = videoFormatOf(settings_.path) == VideoFormat::Mp4;
    const Result<void> made =
        runFfmpeg({words("-i"), file(encoded_), words("-f s16le -ac 2 -ar " + std::to_string(Mixer::rate) + " -i"),
                   file(samples), words("-c:v copy -b:a 160k"),
                   words(mp4 ? "-c:a aac -movflags +faststart -f mp4" : "-c:a libopus -f webm"), file(*film)});
    return made ? film->copyTo(settings_.path) : named(made);
  }

  Result<void> makeGif() const {
    const Result<os::ScratchFile> palette = os::ScratchFile::beside(settings_.path);
    if (!palette) return palette.error();
    const Result<os::ScratchFile> gif = os::ScratchFile::beside(settings_.path);
    if (!gif) return gif.error();

    // Delays are whole hundredths of a second; the last one makes up the total.
    const auto hundredths = [&](std::int64_t frames) { return std::llround(100.0 * frames / settings_.fps); };
    const std::string lastDelay = std::to_string(hundredths(frames_) - hundredths(frames_ - 1));
    Result<void> made =
        runFfmpeg({words("-f mov -i"), file(encoded_), words("-vf palettegen -c:v png -f nut"), file(*palette)});
    if (made) {
      // An ordered dither stays still from frame to frame, which looks calmer and compresses better.
      made = runFfmpeg(
          {words("-f mov -i"), file(encoded_), words("-f nut -i"), file(*palette),
           words("-lavfi paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif -final_delay " + lastDelay),
           file(*gif)});
    }
    return made ? gif->copyTo(settings_.path) : named(made);
  }

  VideoSettings settings_;
  os::ScratchFile encoded_;
  std::unique_ptr<os::ChildProcess> encoder_;
  std::vector<std::uint8_t> packed_;
  std::int64_t frames_ = 0;
};

}  // namespace

Result<std::unique_ptr<FrameSink>> openFfmpegSink(const VideoSettings& settings) {
  Result<os::ScratchFile> encoded = os::ScratchFile::beside(settings.path);
  if (!encoded) return encoded.error();
  const std::string size = std::to_string(settings.width) + "x" + std::to_string(settings.height);
  const std::string rate = std::to_string(std::llround(settings.fps * 1000)) + "/1000";
  auto encoder =
      startFfmpeg({words("-f rawvideo -pixel_format rgb0 -video_size " + size + " -framerate " + rate + " -i pipe:0"),
                   encoderFor(*videoFormatOf(settings.path)), file(*encoded)});
  if (!encoder) {
    return Error{settings.path + ": " + encoder.error().message + "; install ffmpeg, or export PNG files to a folder/"};
  }
  return {std::make_unique<FfmpegSink>(settings, std::move(*encoded), std::move(*encoder))};
}

}  // namespace gesso
