#pragma once

#include <cstdint>
#include <vector>

namespace gesso {

/// What goes before `frames` pairs of 16-bit samples to make a WAV file.
std::vector<std::uint8_t> wavHeader(std::int64_t frames, int rate);

}  // namespace gesso
