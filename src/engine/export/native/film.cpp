#include "engine/export/film.hpp"

#include "engine/export/native/frame_sink.hpp"
#include "engine/export/native/progress_bar.hpp"

namespace gesso {
namespace {

class FilmOnDisk final : public Film {
 public:
  FilmOnDisk(std::unique_ptr<FrameSink> sink, const std::string& path)
      : sink_(std::move(sink)), sound_(path.ends_with('/') ? path + "sound.wav" : path) {}

  Result<void> addStep(const Audio& audio, double time, bool heard) override {
    return sound_.addStep(audio, time, heard);
  }

  Result<void> addFrame(const Canvas& picture, std::int64_t number, double progress) override {
    Result<void> added = sink_->add(picture, number);
    if (added) bar_.show(progress);
    return added;
  }

  Result<void> finish() override { return sink_->finish(sound_); }

 private:
  std::unique_ptr<FrameSink> sink_;
  SoundTrack sound_;
  ProgressBar bar_;
};

}  // namespace

Result<std::unique_ptr<Film>> startFilm(const VideoSettings& settings) {
  Result<std::unique_ptr<FrameSink>> sink = openFrameSink(settings);
  if (!sink) return sink.error();
  return {std::make_unique<FilmOnDisk>(std::move(*sink), settings.path)};
}

}  // namespace gesso
