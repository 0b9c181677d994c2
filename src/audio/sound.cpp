#include "audio/vorbis.hpp"
#include "audio/wav.hpp"
#include "os/file.hpp"

#include <bit>

namespace gesso {
namespace {

constexpr std::size_t maxFileBytes = std::size_t{1} << 30;
constexpr std::int64_t maxDecodedSamples = std::int64_t{1} << 27;

Result<SoundData> parse(std::span<const std::uint8_t> bytes) {
  const std::string_view text = os::asText(bytes);
  if (bytes.size() > maxFileBytes) return Error{"is larger than the limit of 1 GiB"};
  if (text.starts_with("OggS")) return parseVorbis(bytes);
  if (text.starts_with("RIFF") && text.size() >= 12 && text.substr(8, 4) == "WAVE") return parseWav(bytes);
  return Error{bytes.empty() ? "is empty" : "is not a WAV or Ogg Vorbis file"};
}

}  // namespace

Result<void> checkSoundFormat(std::int64_t rate, std::int64_t channels) {
  if (channels < 1 || channels > 2) return Error{"has " + std::to_string(channels) + " channels; use mono or stereo"};
  if (rate >= minSoundRate && rate <= maxSoundRate) return {};
  return Error{"has " + std::to_string(rate) + " samples a second; the limits are 1,000 and 384,000"};
}

Sound SoundAccess::wrap(SoundData data) {
  Sound sound;
  if (data.frames > 0) sound.data_ = std::make_shared<const SoundData>(std::move(data));
  return sound;
}

std::unique_ptr<SampleReader> SampleReader::open(std::shared_ptr<const SoundData> sound) {
  const auto openReader = sound->openDecoder ? sound->openDecoder : openPcm;
  return openReader(std::move(sound));
}

Sound::Sound(std::span<const float> samples, int rate, int channels) {
  static_assert(std::endian::native == std::endian::little);
  const Result<void> usual = checkSoundFormat(rate, channels);
  GESSO_ASSERT(usual, ("a sound " + usual.error().message).c_str());
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(samples.data());
  *this = SoundAccess::wrap(
      {Encoding::Float32, rate, channels, std::ssize(samples) / channels, {bytes, bytes + samples.size_bytes()}});
}

double Sound::duration() const { return data_ ? static_cast<double>(data_->frames) / data_->rate : 0; }
int Sound::rate() const { return data_ ? data_->rate : 0; }
int Sound::channels() const { return data_ ? data_->channels : 0; }

std::vector<float> Sound::samples() const {
  std::vector<float> all;
  if (!data_) return all;
  const std::unique_ptr<SampleReader> reader = SampleReader::open(data_);
  // A Vorbis file may hold less than it claims, so room is not made in advance.
  const auto claimed = static_cast<std::size_t>(data_->frames * data_->channels);
  for (float block[4096]; all.size() < claimed;) {
    const std::size_t count = std::min(reader->read(block), claimed - all.size());
    if (count == 0) break;
    all.insert(all.end(), block, block + count);
  }
  return all;
}

Result<Sound> decodeMusic(std::span<const std::uint8_t> bytes, std::string_view name) {
  Result<SoundData> data = parse(bytes);
  if (!data) return Error{std::string(name) + ": " + data.error().message};
  return SoundAccess::wrap(std::move(*data));
}

Result<Sound> decodeSound(std::span<const std::uint8_t> bytes, std::string_view name) {
  Result<Sound> sound = decodeMusic(bytes, name);
  const SoundData* const data = sound ? SoundAccess::data(*sound).get() : nullptr;
  if (!data || data->encoding != Encoding::Vorbis) return sound;
  if (data->frames * data->channels > maxDecodedSamples) {
    return Error{std::string(name) + ": has over 2^27 samples, too many to decode at once; use loadMusic"};
  }
  return Sound(sound->samples(), data->rate, data->channels);
}

Result<Sound> loadSound(std::string_view path) {
  const auto bytes = os::readFile(path, maxFileBytes);
  return bytes ? decodeSound(*bytes, path) : bytes.error();
}

Result<Sound> loadMusic(std::string_view path) {
  const auto bytes = os::readFile(path, maxFileBytes);
  return bytes ? decodeMusic(*bytes, path) : bytes.error();
}

}  // namespace gesso
