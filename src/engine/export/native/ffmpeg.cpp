#include "engine/export/native/ffmpeg.hpp"

#include <algorithm>
#include <cmath>

namespace gesso::ffmpeg {
namespace {

struct Candidates {
  std::string_view format;
  std::vector<std::string> options;  ///< Each starts with an encoder's name. The best is first.
};

Candidates pictureCandidates(const VideoSettings& settings) {
  // An encoder's own number at the default quality, and how much it falls for each point above that.
  const double gain = settings.quality - defaultVideoQuality;
  const auto level = [&](double usual, double perPoint) {
    return std::to_string(std::lround(usual - perPoint * gain));
  };
  // For encoders with no setting for constant quality: a quarter of a bit for each pixel.
  const double usualRate = std::clamp(0.25 * settings.width * settings.height * settings.fps, 1e6, 1e8);
  const std::string rate = " -b:v " + std::to_string(std::llround(usualRate * std::exp2(gain / 15)));
  switch (settings.format()) {
    case VideoFormat::Mp4:
      return {"H.264",
              {"libx264 -crf " + level(18, 0.4), "libopenh264" + rate, "h264_videotoolbox" + rate, "h264_mf" + rate,
               "h264_nvenc" + rate, "h264_amf" + rate, "h264_v4l2m2m" + rate}};
    case VideoFormat::WebM:  // VP8 refuses alpha together with alternate reference frames.
      return {"VP9 or VP8",
              {"libvpx-vp9 -crf " + level(24, 0.49) + " -b:v 0 -cpu-used 4 -row-mt 1",
               "libvpx -auto-alt-ref 0 -crf " + level(10, 0.3) + rate}};
    case VideoFormat::Mov:
      return {"ProRes 4444", {"prores_ks -profile:v 4444 -qscale:v " + level(4, 0.15), "prores_aw -profile:v 4"}};
    default:  // A GIF's palette depends on every frame, so they wait on disk, without loss.
      if (settings.keepsAlpha()) return {"lossless", {"qtrle -pix_fmt argb", "png -pix_fmt rgba"}};
      return {"lossless", {"qtrle -pix_fmt rgb24", "png -pix_fmt rgb24"}};
  }
}

Candidates soundCandidates(VideoFormat format) {
  const std::string rate = " -b:a 160k";
  if (format == VideoFormat::Mov) return {"PCM", {"pcm_s16le"}};
  if (format == VideoFormat::Mp4) return {"AAC", {"aac" + rate, "libfdk_aac" + rate}};
  return {"Opus or Vorbis", {"libopus" + rate, "libvorbis" + rate, "opus -strict -2" + rate}};
}

Arguments filtersFor(const VideoSettings& settings) {
  const VideoFormat format = settings.format();
  if (format == VideoFormat::Gif) return {};
  const std::string evenSides = format == VideoFormat::Mp4 ? "pad=ceil(iw/2)*2:ceil(ih/2)*2," : "";
  const char* const layout = format == VideoFormat::Mov ? "yuva444p10le"
                             : settings.keepsAlpha()    ? "yuva420p"
                                                        : "yuv420p";
  // Players assume different matrices for untagged video, so both convert and say which. Older versions of ffmpeg
  // take the tags from the options, and newer ones from the frames.
  return words("-vf " + evenSides + "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=" + layout +
               ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
               " -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv");
}

/// The options of the first candidate that takes `size` zero bytes of `input`.
Result<Arguments> firstThatWorks(const Candidates& candidates, const std::string& flag, const Arguments& input,
                                 std::size_t size, const Arguments& filters) {
  const std::vector<std::uint8_t> zeros(size);
  std::string names;
  std::string firstFailure;
  for (const std::string& each : candidates.options) {
    Arguments options = words(flag + ' ' + each);
    options.insert(options.end(), filters.begin(), filters.end());
    const auto trial = start({input, words("pipe:0"), options, words("-f null -")});
    if (!trial) return Error{trial.error().message + "; install ffmpeg, or export PNG files to a folder/"};
    (*trial)->write(zeros);
    const Result<void> finished = (*trial)->finish();
    if (finished) return options;
    if (os::interrupted()) return finished.error();
    if (names.empty()) firstFailure = finished.error().message;
    names += (names.empty() ? "" : ", ") + options[1];
  }
  return Error{firstFailure + "; it has no " + std::string(candidates.format) + " encoder that works (" + names +
               "), so export another format, or install another ffmpeg"};
}

}  // namespace

Arguments words(std::string_view text) {
  Arguments arguments;
  while (!text.empty()) {
    arguments.emplace_back(text.substr(0, text.find(' ')));
    text.remove_prefix(std::min(text.size(), arguments.back().size() + 1));
  }
  return arguments;
}

Result<std::unique_ptr<os::ChildProcess>> start(std::initializer_list<Arguments> parts) {
  Arguments all = words("ffmpeg -nostdin -hide_banner -loglevel error -xerror -y");
  for (const Arguments& part : parts) all.insert(all.end(), part.begin(), part.end());
  return os::ChildProcess::start(all);
}

Result<void> run(std::initializer_list<Arguments> parts) {
  const auto process = start(parts);
  return process ? (*process)->finish() : process.error();
}

Arguments rawFrames(const VideoSettings& settings) {
  const std::string size = std::to_string(settings.width) + "x" + std::to_string(settings.height);
  // ffmpeg takes the nearest fraction of small terms, so 30000/1001 comes through exactly.
  const std::string rate = std::to_string(std::llround(settings.fps * 1e12)) + "/1e12";
  const std::string layout = settings.keepsAlpha() ? "rgba" : "rgb0";
  return words("-f rawvideo -pixel_format " + layout + " -video_size " + size + " -framerate " + rate + " -i");
}

Arguments rawSamples() { return words("-f s16le -ac 2 -ar " + std::to_string(Mixer::rate) + " -i"); }

Result<Encoders> chooseEncoders(const VideoSettings& settings) {
  const VideoFormat format = settings.format();
  const Result<Arguments> picture =
      firstThatWorks(pictureCandidates(settings), "-c:v", rawFrames(settings),
                     std::size_t{4} * settings.width * settings.height, filtersFor(settings));
  if (!picture) return picture.error();
  if (format == VideoFormat::Gif) return Encoders{*picture, {}};

  const Result<Arguments> sound =
      firstThatWorks(soundCandidates(format), "-c:a", rawSamples(), 4 * Mixer::rate / 10, {});
  if (!sound) return sound.error();
  return Encoders{*picture, *sound};
}

}  // namespace gesso::ffmpeg
