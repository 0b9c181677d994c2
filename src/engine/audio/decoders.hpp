#pragma once

// Each parser checks a file and keeps what its decoder needs, to be decoded as it plays. An error gives only the cause.

#include "engine/audio/sound_data.hpp"

#include <miniaudio.h>

namespace gesso {

inline constexpr std::int64_t maxSoundSamples = std::int64_t{1} << 32;

struct ParsedSound {
  SoundData data;
  std::string flaw{};  ///< Something that players shrug off.
};

Result<ParsedSound> parseWav(std::string_view file);
Result<ParsedSound> parseVorbis(std::string_view file);
Result<ParsedSound> parseFlac(std::string_view file);
Result<ParsedSound> parseMp3(std::string_view file);
/// Whether MPEG audio frames begin at or near its start.
bool looksLikeMp3(std::string_view file);
struct Mp3Place {
  std::size_t byte = 0;
  std::int64_t sample = 0;
};
/// Where the frame that holds `sample` starts, among the bare frames that `parseMp3` keeps.
Mp3Place findMp3Frame(std::string_view frames, std::int64_t sample);
/// What follows any ID3v2 tags.
std::string_view afterId3(std::string_view file);

/// Gives `sound` this rate, and these channels or else a mix of them in stereo.
Result<void> setFormat(SoundData& sound, std::int64_t rate, std::span<const ma_channel> speakers);
/// `decoder`, with the lead-in, the downmix and the exact length of `sound`.
std::unique_ptr<SampleReader> shapeDecoded(std::shared_ptr<const SoundData> sound,
                                           std::unique_ptr<SampleReader> decoder);

/// Takes `bytes` for miniaudio to decode, and the format and length that their header states.
Result<SoundData> describeWithMiniaudio(std::vector<std::uint8_t> bytes, const char* refusal);
/// How many frames it really gives, up to `maxSoundSamples`.
std::int64_t countWithMiniaudio(const SoundData& sound);

inline int decodedChannels(const SoundData& sound) {
  return std::max(sound.channels, static_cast<int>(sound.downmix.size()));
}

inline Error cutShort(std::int64_t held, std::int64_t claimed, const char* unit) {
  return {"is cut short: it has " + std::to_string(held) + " of its " + std::to_string(claimed) + ' ' + unit};
}

/// The whole number in `size` bytes from `at`, or in as many of them as there are.
inline std::uint64_t numberAt(std::string_view bytes, std::size_t at, std::size_t size, bool bigEndian) {
  const std::string_view digits = bytes.substr(std::min(at, bytes.size()), size);
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < digits.size(); ++i)
    number = number << 8 | static_cast<std::uint8_t>(digits[bigEndian ? i : digits.size() - 1 - i]);
  return number;
}

}  // namespace gesso
