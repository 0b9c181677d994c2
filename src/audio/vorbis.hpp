#pragma once

#include "audio/sound_data.hpp"

namespace gesso {

/// Checks an Ogg Vorbis file, and keeps it compressed. An error gives only the cause.
Result<SoundData> parseVorbis(std::span<const std::uint8_t> bytes);
std::unique_ptr<SampleReader> openVorbis(std::shared_ptr<const SoundData> sound);

}  // namespace gesso
