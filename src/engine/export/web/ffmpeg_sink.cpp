#include "engine/export/ffmpeg_sink.hpp"

namespace gesso {

Result<std::unique_ptr<FrameSink>> openFfmpegSink(const VideoSettings& settings) {
  return Error{settings.path + ": a browser cannot export films; download a recording and export that natively"};
}

}  // namespace gesso
