#pragma once

#include "engine/export/native/frame_sink.hpp"

namespace gesso {

/// Encodes GIF, MP4, WebM or ProRes with the `ffmpeg` program, and warns if alpha is lost.
Result<std::unique_ptr<FrameSink>> openFfmpegSink(const VideoSettings& settings);

}  // namespace gesso
