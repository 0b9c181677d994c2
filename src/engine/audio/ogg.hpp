#pragma once

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace gesso {

/// Only the Vorbis streams of an Ogg file, one after another, each from position 0 to an end flag.
struct PlainOgg {
  std::vector<std::uint8_t> bytes{};
  std::int64_t leadIn = 0;  ///< Frames at the start that are not part of the sound.
  bool lackedEnd = false;
};

/// libvorbisfile misjudges the length of other files, and passes over damage in silence. An error gives only the cause.
Result<PlainOgg> makePlainOgg(std::string_view file);

}  // namespace gesso
