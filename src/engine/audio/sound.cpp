#include "engine/audio/channel.hpp"
#include "engine/audio/decoders.hpp"
#include "system/file.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace gesso {
namespace {

constexpr std::int64_t maxDecodedSamples = std::int64_t{1} << 27;

class FloatReader final : public SampleReader {
 public:
  explicit FloatReader(std::shared_ptr<const SoundData> sound) : sound_(std::move(sound)) {}

  std::size_t read(std::span<float> samples) override {
    const int channels = sound_->channels;
    const std::size_t count = std::min<std::size_t>(samples.size() / channels, sound_->frames - next_) * channels;
    std::memcpy(samples.data(), sound_->bytes.data() + next_ * channels * sizeof(float), count * sizeof(float));
    for (float& sample : samples.first(count)) sample = tame(sample);
    next_ += static_cast<std::int64_t>(count) / channels;
    return count;
  }
  void seek(std::int64_t frame) override { next_ = std::clamp<std::int64_t>(frame, 0, sound_->frames); }

 private:
  std::shared_ptr<const SoundData> sound_;
  std::int64_t next_ = 0;
};

Result<ParsedSound> parse(std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return Error{"is empty"};
  if (bytes.size() > maxSoundFileBytes) return Error{"is larger than the limit of 1 GiB"};
  const std::string_view file = afterId3(os::asText(bytes));
  if (file.empty()) return Error{"is cut short in its ID3 tag"};
  if (file.starts_with("OggS")) return parseVorbis(file);
  if (file.starts_with("fLaC")) return parseFlac(file);
  if (file.size() >= 12 && file.substr(8, 4) == "WAVE") return parseWav(file);
  if (looksLikeMp3(file)) return parseMp3(file);
  return Error{"is not a WAV, Ogg Vorbis, MP3 or FLAC file"};
}

}  // namespace

Result<void> checkSoundFormat(std::int64_t rate, std::int64_t channels) {
  if (channels < 1 || channels > 2) return Error{"has " + std::to_string(channels) + " channels; use mono or stereo"};
  if (rate >= minSoundRate && rate <= maxSoundRate) return {};
  return Error{"has " + std::to_string(rate) + " samples a second; the limits are 1,000 and 384,000"};
}

Sound SoundAccess::wrap(SoundData data) {
  Sound sound;
  data.openChannel = openChannel;
  if (data.frames > 0) sound.data_ = std::make_shared<SoundData>(std::move(data));
  return sound;
}

Sound SoundAccess::share(std::shared_ptr<const SoundData> data) {
  Sound sound;
  sound.data_ = std::move(data);
  return sound;
}

Sound SoundAccess::withOrigin(Sound sound, SoundOrigin origin) {
  if (sound.data_) std::const_pointer_cast<SoundData>(sound.data_)->origin = std::move(origin);
  return sound;
}

std::unique_ptr<SampleReader> SampleReader::open(std::shared_ptr<const SoundData> sound) {
  const auto openDecoder = sound->openDecoder;
  return openDecoder ? openDecoder(std::move(sound)) : std::make_unique<FloatReader>(std::move(sound));
}

Sound::Sound(std::span<const float> samples, int rate, int channels) {
  static_assert(std::endian::native == std::endian::little);
  const Result<void> usual = checkSoundFormat(rate, channels);
  GESSO_ASSERT(usual, ("a sound " + usual.error().message).c_str());
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(samples.data());
  *this = SoundAccess::wrap({rate, channels, std::ssize(samples) / channels, {bytes, bytes + samples.size_bytes()}});
}

double Sound::duration() const { return data_ ? static_cast<double>(data_->frames) / data_->rate : 0; }
int Sound::rate() const { return data_ ? data_->rate : 0; }
int Sound::channels() const { return data_ ? data_->channels : 0; }

std::vector<float> Sound::samples() const {
  std::vector<float> all;
  if (!data_) return all;
  const std::unique_ptr<SampleReader> reader = SampleReader::open(data_);
  all.resize(static_cast<std::size_t>(data_->frames * data_->channels));
  for (std::span<float> rest = all; !rest.empty();)
    rest = rest.subspan(reader->read(rest.first(std::min<std::size_t>(rest.size(), 4096))));
  return all;
}

Result<Sound> decodeMusic(std::span<const std::uint8_t> bytes, std::string_view name) {
  Result<ParsedSound> parsed = parse(bytes);
  if (!parsed) return Error{std::string(name) + ": " + parsed.error().message};
  if (parsed->data.frames * decodedChannels(parsed->data) >= maxSoundSamples)
    return Error{std::string(name) + ": has over 2^32 samples"};
  if (!parsed->flaw.empty()) warnOnce(std::string(name) + ": " + parsed->flaw);
  return SoundAccess::wrap(std::move(parsed->data));
}

Result<Sound> decodeSound(std::span<const std::uint8_t> bytes, std::string_view name) {
  Result<Sound> sound = decodeMusic(bytes, name);
  const SoundData* const data = sound ? SoundAccess::data(*sound).get() : nullptr;
  if (!data || !data->compressed) return sound;
  if (data->frames * data->channels > maxDecodedSamples) {
    return Error{std::string(name) + ": has over 2^27 samples, too many to decode at once; use loadMusic"};
  }
  return Sound(sound->samples(), data->rate, data->channels);
}

}  // namespace gesso
