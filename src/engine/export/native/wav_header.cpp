#include "engine/export/native/wav_header.hpp"

#include <algorithm>
#include <string_view>

namespace gesso {

std::vector<std::uint8_t> wavHeader(std::int64_t frames, int rate) {
  constexpr std::uint64_t frameBytes = 4;
  constexpr std::uint64_t unknownSize = 0xffffffff;
  std::vector<std::uint8_t> header;
  const auto text = [&](std::string_view letters) {
    for (const char letter : letters) header.push_back(letter);
  };
  const auto number = [&](std::uint64_t value, int size) {
    for (int i = 0; i < size; ++i) header.push_back(static_cast<std::uint8_t>(std::min(value, unknownSize) >> (8 * i)));
  };
  text("RIFF");
  number(36 + frames * frameBytes, 4);
  text("WAVEfmt ");
  number(16, 4);
  number(1, 2);  // PCM.
  number(2, 2);  // Channels.
  number(rate, 4);
  number(rate * frameBytes, 4);
  number(frameBytes, 2);
  number(16, 2);  // Bits.
  text("data");
  number(frames * frameBytes, 4);
  return header;
}

}  // namespace gesso
