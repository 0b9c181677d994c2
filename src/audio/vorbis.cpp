#include "audio/vorbis.hpp"

#include "os/file.hpp"

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace gesso {
namespace {

using Bytes = std::span<const std::uint8_t>;

// A page's header, from RFC 3533, section 6.
constexpr std::size_t flagsAt = 5;
constexpr std::size_t serialAt = 14;
constexpr std::size_t checksumAt = 22;
constexpr std::size_t segmentCountAt = 26;
constexpr std::size_t headerBytes = 27;
constexpr int lastPageFlag = 4;

constexpr auto checksumTable = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte << 24;
    for (int bit = 0; bit < 8; ++bit) remainder = remainder << 1 ^ (remainder >> 31 ? 0x04c11db7 : 0);
    table[byte] = remainder;
  }
  return table;
}();

bool checksumHolds(Bytes page) {
  std::uint32_t sum = 0;
  std::uint32_t stated = 0;
  for (std::size_t i = 0; i < page.size(); ++i) {
    const bool inField = i >= checksumAt && i < checksumAt + 4;
    if (inField) stated |= std::uint32_t{page[i]} << (8 * (i - checksumAt));
    sum = sum << 8 ^ checksumTable[sum >> 24 ^ (inField ? 0 : page[i])];
  }
  return sum == stated;
}

/// The pages of the file's one stream. The decoder trusts its input, so no damage may get past this.
Result<Bytes> checkPages(Bytes bytes) {
  for (std::size_t at = 0;;) {
    const Bytes rest = bytes.subspan(at);
    const std::string place = " at byte " + std::to_string(at);
    if (rest.size() < headerBytes || rest.size() < headerBytes + rest[segmentCountAt])
      return Error{"is cut short" + place};
    if (!os::asText(rest).starts_with("OggS")) return Error{"is damaged" + place + ": no page starts there"};
    const Bytes segments = rest.subspan(headerBytes, rest[segmentCountAt]);
    const std::size_t size = std::accumulate(segments.begin(), segments.end(), headerBytes + segments.size());
    if (rest.size() < size) return Error{"is cut short" + place};
    if (!checksumHolds(rest.first(size))) return Error{"is damaged" + place + ": a page fails its checksum"};
    if (at == 0 && !os::asText(rest.subspan(headerBytes + segments.size())).starts_with("\1vorbis")) {
      return Error{"is an Ogg file that holds something other than Vorbis, such as Opus; export it as Ogg Vorbis"};
    }
    const bool last = rest[flagsAt] & lastPageFlag;
    if (!std::ranges::equal(rest.subspan(serialAt, 4), bytes.subspan(serialAt, 4)) ||
        (last && os::asText(rest.subspan(size)).starts_with("OggS"))) {
      return Error{"holds more than one stream; export it as a single Ogg Vorbis stream"};
    }
    at += size;
    if (last) return bytes.first(at);
  }
}

using Decoder = std::unique_ptr<stb_vorbis, decltype(&stb_vorbis_close)>;

Decoder openDecoder(Bytes bytes) {
  int error = 0;
  return {stb_vorbis_open_memory(bytes.data(), static_cast<int>(bytes.size()), &error, nullptr), stb_vorbis_close};
}

class VorbisReader final : public SampleReader {
 public:
  explicit VorbisReader(std::shared_ptr<const SoundData> sound)
      : sound_(std::move(sound)), decoder_(openDecoder(sound_->bytes)) {}

  std::size_t read(std::span<float> samples) override {
    if (!decoder_) return 0;
    const int channels = sound_->channels;
    const int frames = stb_vorbis_get_samples_float_interleaved(decoder_.get(), channels, samples.data(),
                                                                static_cast<int>(samples.size()));
    for (float& sample : samples.first(frames * channels)) sample = tame(sample);
    return frames * channels;
  }

  void seek(std::int64_t frame) override {
    if (!decoder_) return;
    if (frame <= 0 || !stb_vorbis_seek(decoder_.get(), static_cast<unsigned>(frame)))
      stb_vorbis_seek_start(decoder_.get());
  }

 private:
  std::shared_ptr<const SoundData> sound_;
  Decoder decoder_;
};

}  // namespace

Result<SoundData> parseVorbis(Bytes bytes) {
  const Result<Bytes> pages = checkPages(bytes);
  if (!pages) return pages.error();
  const Decoder decoder = openDecoder(*pages);
  if (!decoder) return Error{"its Vorbis headers cannot be read; export it again"};
  const stb_vorbis_info info = stb_vorbis_get_info(decoder.get());
  if (const Result<void> usual = checkSoundFormat(info.sample_rate, info.channels); !usual) return usual.error();
  return SoundData{Encoding::Vorbis,
                   static_cast<int>(info.sample_rate),
                   info.channels,
                   stb_vorbis_stream_length_in_samples(decoder.get()),
                   {pages->begin(), pages->end()},
                   openVorbis};
}

std::unique_ptr<SampleReader> openVorbis(std::shared_ptr<const SoundData> sound) {
  return std::make_unique<VorbisReader>(std::move(sound));
}

}  // namespace gesso
