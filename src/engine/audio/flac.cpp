#include "engine/audio/decoders.hpp"

namespace gesso {

Result<ParsedSound> parseFlac(std::string_view file) {
  Result<SoundData> sound =
      describeWithMiniaudio({file.begin(), file.end()}, "its FLAC header is cut short or damaged");
  if (!sound) return sound.error();
  const std::int64_t claimed = sound->frames;
  if (claimed * decodedChannels(*sound) >= maxSoundSamples) return ParsedSound{std::move(*sound)};
  // The decoder passes over a frame whose checksum fails.
  sound->frames = countWithMiniaudio(*sound);
  if (sound->frames < claimed || (sound->frames == 0 && file.size() > 1 << 16)) {
    return Error{"is cut short or damaged: it has " + std::to_string(sound->frames) + " of its " +
                 std::to_string(claimed) + " samples. If it was trimmed on purpose, encode it again"};
  }
  // A file that was written to a pipe has no length in its header, and the decoder would then not seek.
  constexpr int lengthEnd = 26;
  for (int i = 1; claimed == 0 && i <= 4; ++i)
    sound->bytes[lengthEnd - i] = static_cast<std::uint8_t>(sound->frames >> 8 * (i - 1));
  return ParsedSound{std::move(*sound)};
}

}  // namespace gesso
