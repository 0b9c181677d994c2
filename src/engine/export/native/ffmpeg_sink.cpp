#include "engine/export/native/ffmpeg_sink.hpp"

#include "engine/export/native/ffmpeg.hpp"
#include "engine/export/native/frame_bytes.hpp"
#include "system/working_files.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

using ffmpeg::Arguments;
using ffmpeg::words;

/// The prefix keeps ffmpeg from reading a folder's name as an option or a protocol.
Arguments file(const os::ScratchFile& scratch) { return {"file:" + scratch.path()}; }

Arguments containerOf(std::string_view path) {
  const VideoFormat format = *videoFormatOf(path);
  return words(format == VideoFormat::Mp4    ? "-movflags +faststart -f mp4"
               : format == VideoFormat::WebM ? "-f webm"
                                             : "-f mov");
}

class FfmpegSink final : public FrameSink {
 public:
  FfmpegSink(VideoSettings settings, os::ScratchFile encoded, std::unique_ptr<os::ChildProcess> encoder,
             Arguments soundEncoder)
      : settings_(std::move(settings)),
        encoded_(std::move(encoded)),
        encoder_(std::move(encoder)),
        soundEncoder_(std::move(soundEncoder)) {}

  Result<void> add(const PixelView& picture, std::int64_t /*number*/) override {
    ++frames_;
    const bool written = settings_.keepsAlpha() ? writeWithAlpha(picture) : writeOverBlack(picture);
    return written ? Result<void>() : named(encoder_->finish());
  }

  Result<void> finish(const SoundTrack& sound) override {
    if (const Result<void> encoded = encoder_->finish(); !encoded) return named(encoded);
    if (settings_.format() == VideoFormat::Gif) return makeGif();
    return sound.file() ? addSound(*sound.file()) : encoded_.copyTo(settings_.path);
  }

 private:
  /// A few rows at a time, which are then still in the cache when the pipe takes them.
  bool writeOverBlack(const PixelView& picture) {
    constexpr int bandPixels = 1 << 15;
    const int rows = std::max(1, bandPixels / picture.width);
    bool opaque = true;
    for (int top = 0; top < picture.height; top += rows) {
      const PixelView band{picture.pixels + top * picture.stride, picture.width, std::min(rows, picture.height - top),
                           picture.stride};
      packed_.resize(sizeof *band.pixels * band.width * band.height);
      if (!packOverBlack(band, packed_)) opaque = false;
      if (!encoder_->write(packed_)) return false;
    }
    if (!opaque) {
      const bool couldKeep = settings_.format() != VideoFormat::Mp4;
      warnOnce(settings_.path + ": the picture's alpha is dropped, so it shows over black; to keep it, " +
               (couldKeep ? "make RunOptions::background transparent" : "export F.webm, F.mov or DIR/"));
    }
    return true;
  }

  bool writeWithAlpha(const PixelView& picture) {
    packed_.resize(sizeof *picture.pixels * picture.width * picture.height);
    const VideoFormat format = settings_.format();
    packStraight(picture, packed_);
    if (format == VideoFormat::WebM) spreadColors(packed_, picture.width, picture.height);
    if (format == VideoFormat::Gif && !hardenAlpha(packed_)) {
      warnOnce(settings_.path +
               ": a GIF's pixels are clear or opaque, so the alpha between is dropped; to keep it, "
               "export F.webm, F.mov or DIR/");
    }
    return encoder_->write(packed_);
  }

  Result<void> named(const Result<void>& result) const {
    return result ? result : Error{settings_.path + ": not written: " + result.error().message};
  }

  Result<void> addSound(const os::ScratchFile& samples) const {
    const Result<os::ScratchFile> film = os::ScratchFile::beside(settings_.path);
    if (!film) return film.error();
    const Result<void> made =
        ffmpeg::run({words("-i"), file(encoded_), ffmpeg::rawSamples(), file(samples), words("-c:v copy"),
                     soundEncoder_, containerOf(settings_.path), file(*film)});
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
    const std::string colors = std::to_string(std::clamp(256 * settings_.quality / defaultVideoQuality, 4, 256));
    Result<void> made =
        ffmpeg::run({words("-f mov -i"), file(encoded_),
                     words("-vf palettegen=max_colors=" + colors + " -c:v png -f nut"), file(*palette)});
    if (made) {
      // An ordered dither stays still from frame to frame, which looks calmer and compresses better.
      made = ffmpeg::run(
          {words("-f mov -i"), file(encoded_), words("-f nut -i"), file(*palette),
           words("-lavfi paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif -final_delay " + lastDelay),
           file(*gif)});
    }
    return made ? gif->copyTo(settings_.path) : named(made);
  }

  VideoSettings settings_;
  os::ScratchFile encoded_;
  std::unique_ptr<os::ChildProcess> encoder_;
  Arguments soundEncoder_;
  std::vector<std::uint8_t> packed_;
  std::int64_t frames_ = 0;
};

}  // namespace

Result<std::unique_ptr<FrameSink>> openFfmpegSink(const VideoSettings& settings) {
  Result<os::ScratchFile> encoded = os::ScratchFile::beside(settings.path);
  if (!encoded) return encoded.error();
  const Result<ffmpeg::Encoders> chosen = ffmpeg::chooseEncoders(settings);
  auto encoder = chosen ? ffmpeg::start({ffmpeg::rawFrames(settings), words("pipe:0"), chosen->picture,
                                         containerOf(settings.path), file(*encoded)})
                        : chosen.error();
  if (!encoder) return Error{settings.path + ": not written: " + encoder.error().message};
  return {std::make_unique<FfmpegSink>(settings, std::move(*encoded), std::move(*encoder), chosen->sound)};
}

}  // namespace gesso
