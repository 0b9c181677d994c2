#pragma once

#include "audio/sound_data.hpp"

namespace gesso {

/// An error gives only the cause.
Result<SoundData> parseWav(std::span<const std::uint8_t> bytes);
/// For any encoding but Vorbis.
std::unique_ptr<SampleReader> openPcm(std::shared_ptr<const SoundData> sound);

/// What goes before `frames` pairs of 16-bit samples to make a WAV file.
std::vector<std::uint8_t> wavHeader(std::int64_t frames, int rate);

}  // namespace gesso
