#pragma once

// Running the ffmpeg program, and finding the encoders that this copy of it has.

#include "engine/export/native/frame_sink.hpp"
#include "system/process.hpp"

namespace gesso::ffmpeg {

using Arguments = std::vector<std::string>;

/// Splits fixed options at spaces. Never for a path.
Arguments words(std::string_view text);

Result<std::unique_ptr<os::ChildProcess>> start(std::initializer_list<Arguments> parts);
Result<void> run(std::initializer_list<Arguments> parts);

/// The options for frames, and for samples, that come through the pipe or from a file named next.
Arguments rawFrames(const VideoSettings& settings);
Arguments rawSamples();

struct Encoders {
  Arguments picture;  ///< With its filters.
  Arguments sound;
};

/// Tries each on a blank frame, since ffmpeg also lists encoders whose library or hardware is missing.
Result<Encoders> chooseEncoders(const VideoSettings& settings);

}  // namespace gesso::ffmpeg
