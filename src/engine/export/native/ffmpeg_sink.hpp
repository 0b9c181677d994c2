#pragma once

#include "engine/export/native/frame_sink.hpp"

namespace gesso {

/// Encodes GIF, MP4 or WebM with the `ffmpeg` program. Translucent pixels come out as if over black.
Result<std::unique_ptr<FrameSink>> openFfmpegSink(const VideoSettings& settings);

}  // namespace gesso
