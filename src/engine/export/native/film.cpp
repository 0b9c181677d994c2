#include "engine/export/native/film.hpp"

namespace gesso {

Film::Film(std::unique_ptr<FrameSink> sink, const std::string& path)
    : sink_(std::move(sink)), sound_(path.ends_with('/') ? path + "sound.wav" : path) {}

Result<std::unique_ptr<Film>> Film::start(const VideoSettings& settings) {
  Result<std::unique_ptr<FrameSink>> sink = openFrameSink(settings);
  if (!sink) return sink.error();
  return std::unique_ptr<Film>(new Film(std::move(*sink), settings.path));
}

Result<void> Film::addFrame(const PixelView& picture, std::int64_t number, double progress) {
  Result<void> added = sink_->add(picture, number);
  if (added) bar_.show(progress);
  return added;
}

}  // namespace gesso
