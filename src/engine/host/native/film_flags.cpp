#include "engine/host/film_flags.hpp"

#include "engine/export/video_format.hpp"
#include "sim/core/parse_number.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>

namespace gesso {

void declareFilmFlags(std::vector<FlagRule>& rules, const RunOptions& options, CommandLine& line) {
  const auto declare = [&](const std::string& name, auto& target, int most, const char* help) {
    // A game that had a flag of this name before the runner did keeps it.
    if (std::ranges::count(options.flags, name, &GameFlag::name) > 0) return;
    const auto accept = [&target, most](const std::string& text) {
      const int number = parseNumber<int>(text).value_or(0);
      target = number;
      return number >= 1 && number <= most;
    };
    rules.push_back({"--" + name, "Output", "N", help, "a whole number from 1 to " + std::to_string(most), accept});
  };
  declare("export-quality", line.quality, 100, "From 1, the smallest file, to 100, the best picture (80)");
  declare("motion-blur", line.motionBlur, maxBlurSamples, "Blend N moments into each frame of the export");
}

Result<void> settleFilmFlags(CommandLine& line) {
  const std::optional<VideoFormat> format = videoFormatOf(line.video);
  const bool isFilm = format && format != VideoFormat::Svg;
  if (line.motionBlur > 1 && !isFilm) return Error{"--motion-blur needs an --export to a video or a folder"};
  if (line.quality && (!isFilm || format == VideoFormat::PngFolder))
    return Error{"--export-quality needs an --export to a video"};
  if (format == VideoFormat::Gif && line.frameRate() > maxGifFps) {
    if (line.fps) warnOnce("browsers slow down a GIF of more than 50 frames a second, so this one has 50");
    line.fps = maxGifFps;
  }
  return {};
}

}  // namespace gesso
