#include "audio/wav.hpp"

#include "os/file.hpp"

#include <algorithm>
#include <bit>

namespace gesso {
namespace {

using Bytes = std::span<const std::uint8_t>;

constexpr std::uint64_t unknownSize = 0xffffffff;

std::uint64_t littleEndian(const std::uint8_t* bytes, int size) {
  std::uint64_t value = 0;
  for (int i = 0; i < size; ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
  return value;
}

int sampleBytes(Encoding encoding) {
  switch (encoding) {
    case Encoding::Signed16: return 2;
    case Encoding::Signed24: return 3;
    case Encoding::Signed32:
    case Encoding::Float32: return 4;
    case Encoding::Float64: return 8;
    default: return 1;
  }
}

std::optional<Encoding> encodingOf(std::uint64_t tag, std::uint64_t bits) {
  using enum Encoding;
  struct Known {
    std::uint64_t tag;
    Encoding encoding;
  };
  constexpr Known all[] = {{1, Unsigned8}, {1, Signed16}, {1, Signed24}, {1, Signed32},
                           {3, Float32},   {3, Float64},  {6, ALaw},     {7, MuLaw}};
  for (const Known& known : all) {
    if (known.tag == tag && std::cmp_equal(sampleBytes(known.encoding), (bits + 7) / 8)) return known.encoding;
  }
  return std::nullopt;
}

Result<SoundData> parseFormat(Bytes chunk) {
  constexpr std::uint64_t extensible = 0xfffe;
  const auto field = [&](std::size_t at, int size) {
    return at + size <= chunk.size() ? littleEndian(&chunk[at], size) : 0;
  };
  if (chunk.size() < 16) return Error{"its format chunk is too short"};
  const std::uint64_t tag = field(0, 2) == extensible ? field(24, 2) : field(0, 2);
  const std::optional<Encoding> encoding = encodingOf(tag, field(14, 2));
  if (!encoding) {
    return Error{"has WAV encoding " + std::to_string(tag) + " with " + std::to_string(field(14, 2)) +
                 " bits a sample; export it as PCM or Ogg Vorbis"};
  }
  const auto channels = static_cast<std::int64_t>(field(2, 2));
  const auto rate = static_cast<std::int64_t>(field(4, 4));
  if (const Result<void> usual = checkSoundFormat(rate, channels); !usual) return usual.error();
  if (std::cmp_not_equal(field(12, 2), channels * sampleBytes(*encoding))) {
    return Error{"its block size does not match its channels and bits"};
  }
  return SoundData{*encoding, static_cast<int>(rate), static_cast<int>(channels)};
}

/// The telephone encodings of ITU-T G.711: a sign, three bits of exponent and four of mantissa.
float expandCompanded(std::uint8_t byte, bool aLaw) {
  const int code = byte ^ (aLaw ? 0xd5 : 0xff);
  const int exponent = code >> 4 & 7;
  const int mantissa = code & 15;
  const int aMagnitude = exponent == 0 ? mantissa * 16 + 8 : (mantissa * 16 + 264) << (exponent - 1);
  const int magnitude = aLaw ? aMagnitude : ((mantissa * 8 + 132) << exponent) - 132;
  return static_cast<float>(code & 0x80 ? -magnitude : magnitude) / 32768;
}

float decodeSample(const std::uint8_t* bytes, Encoding encoding) {
  const auto whole = [&](int size) {
    return static_cast<float>(static_cast<std::int32_t>(littleEndian(bytes, size) << (32 - 8 * size))) * 0x1p-31F;
  };
  switch (encoding) {
    case Encoding::Unsigned8: return static_cast<float>(*bytes - 128) / 128;
    case Encoding::Signed16: return whole(2);
    case Encoding::Signed24: return whole(3);
    case Encoding::Signed32: return whole(4);
    case Encoding::Float32: return tame(std::bit_cast<float>(static_cast<std::uint32_t>(littleEndian(bytes, 4))));
    case Encoding::Float64: return tame(static_cast<float>(std::bit_cast<double>(littleEndian(bytes, 8))));
    default: return expandCompanded(*bytes, encoding == Encoding::ALaw);
  }
}

class PcmReader final : public SampleReader {
 public:
  explicit PcmReader(std::shared_ptr<const SoundData> sound) : sound_(std::move(sound)) {}

  std::size_t read(std::span<float> samples) override {
    const SoundData& sound = *sound_;
    const int size = sampleBytes(sound.encoding);
    const std::size_t frames = std::min<std::size_t>(samples.size() / sound.channels, sound.frames - next_);
    const std::uint8_t* const source = sound.bytes.data() + next_ * sound.channels * size;
    for (std::size_t i = 0; i < frames * sound.channels; ++i)
      samples[i] = decodeSample(source + i * size, sound.encoding);
    next_ += static_cast<std::int64_t>(frames);
    return frames * sound.channels;
  }

  void seek(std::int64_t frame) override { next_ = std::clamp<std::int64_t>(frame, 0, sound_->frames); }

 private:
  std::shared_ptr<const SoundData> sound_;
  std::int64_t next_ = 0;
};

}  // namespace

Result<SoundData> parseWav(Bytes bytes) {
  std::optional<SoundData> sound;
  std::optional<Bytes> samples;
  for (std::size_t at = 12; at + 8 <= bytes.size() && !(sound && samples);) {
    const std::string_view name = os::asText(bytes.subspan(at, 4));
    std::uint64_t size = littleEndian(&bytes[at + 4], 4);
    const Bytes rest = bytes.subspan(at + 8);
    // A program that writes to a pipe cannot go back to fill in the size.
    if (name == "data" && (size == unknownSize || (size == 0 && littleEndian(&bytes[4], 4) <= at))) size = rest.size();
    if (size > rest.size()) {
      return Error{"is cut short: the chunk at byte " + std::to_string(at) + " lacks " +
                   std::to_string(size - rest.size()) + " bytes"};
    }
    if (name == "data") samples = rest.first(size);
    if (name == "fmt ") {
      Result<SoundData> format = parseFormat(rest.first(size));
      if (!format) return format;
      sound = std::move(*format);
    }
    at += 8 + size + size % 2;
  }
  if (!sound) return Error{"has no format chunk"};
  if (!samples) return Error{"has no data chunk"};
  sound->frames = std::ssize(*samples) / (sound->channels * sampleBytes(sound->encoding));
  sound->bytes.assign(samples->begin(), samples->end());
  return std::move(*sound);
}

std::unique_ptr<SampleReader> openPcm(std::shared_ptr<const SoundData> sound) {
  return std::make_unique<PcmReader>(std::move(sound));
}

std::vector<std::uint8_t> wavHeader(std::int64_t frames, int rate) {
  constexpr std::uint64_t frameBytes = 4;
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
