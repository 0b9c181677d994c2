// WAV, FLAC and MP3 go through miniaudio.

#include "engine/audio/decoders.hpp"
#include "system/file.hpp"

namespace gesso {
namespace {

ma_encoding_format formatOf(std::span<const std::uint8_t> bytes) {
  if (os::asText(bytes).starts_with("fLaC")) return ma_encoding_format_flac;
  return os::asText(bytes).starts_with('\xff') ? ma_encoding_format_mp3 : ma_encoding_format_wav;
}

class MiniaudioReader final : public SampleReader {
 public:
  /// The bytes must outlive it.
  explicit MiniaudioReader(std::span<const std::uint8_t> bytes) {
    ma_decoder_config config = ma_decoder_config_init(ma_format_f32, 0, 0);
    config.encodingFormat = formatOf(bytes);
    open_ = ma_decoder_init_memory(bytes.data(), bytes.size(), &config, &decoder_) == MA_SUCCESS;
  }
  MiniaudioReader(const MiniaudioReader&) = delete;
  MiniaudioReader& operator=(const MiniaudioReader&) = delete;
  ~MiniaudioReader() override {
    if (open_) ma_decoder_uninit(&decoder_);
  }

  ma_decoder* decoder() { return open_ ? &decoder_ : nullptr; }

  std::size_t read(std::span<float> samples) override {
    if (!open_) return 0;
    ma_uint64 frames = 0;
    ma_decoder_read_pcm_frames(&decoder_, samples.data(), samples.size() / decoder_.outputChannels, &frames);
    return static_cast<std::size_t>(frames) * decoder_.outputChannels;
  }

  void seek(std::int64_t frame) override {
    if (open_) ma_decoder_seek_to_pcm_frame(&decoder_, frame);
  }

 private:
  ma_decoder decoder_{};
  bool open_ = false;
};

std::int64_t framesIn(std::span<const std::uint8_t> bytes) {
  MiniaudioReader reader(bytes);
  std::int64_t samples = 0;
  float block[4096];
  for (std::size_t count = 1; count > 0 && samples <= maxSoundSamples;)
    samples += static_cast<std::int64_t>(count = reader.read(block));
  return reader.decoder() ? samples / reader.decoder()->outputChannels : 0;
}

/// miniaudio finds a place in an MP3 either by decoding all before it, or roughly. This starts a little before it.
class Mp3Reader final : public SampleReader {
 public:
  explicit Mp3Reader(std::span<const std::uint8_t> bytes) : bytes_(bytes), whole_(bytes) {}

  std::size_t read(std::span<float> samples) override { return current_->read(samples); }

  void seek(std::int64_t frame) override {
    constexpr std::int64_t runUp = 1 << 15;  // A frame may keep its data in those before it.
    if (frame <= runUp) return (current_ = &whole_)->seek(frame);
    const Mp3Place from = findMp3Frame(os::asText(bytes_), frame - runUp);
    const Mp3Place to = findMp3Frame(os::asText(bytes_), frame);
    current_ = &rest_.emplace(bytes_.subspan(from.byte));
    // The first few give nothing, for lack of that data.
    current_->seek(framesIn(bytes_.subspan(from.byte, to.byte - from.byte)) + frame - to.sample);
  }

 private:
  std::span<const std::uint8_t> bytes_;
  MiniaudioReader whole_;
  std::optional<MiniaudioReader> rest_;
  MiniaudioReader* current_ = &whole_;
};

std::unique_ptr<SampleReader> openWithMiniaudio(std::shared_ptr<const SoundData> sound) {
  const std::span<const std::uint8_t> bytes = sound->bytes;
  if (formatOf(bytes) == ma_encoding_format_mp3)
    return shapeDecoded(std::move(sound), std::make_unique<Mp3Reader>(bytes));
  return shapeDecoded(std::move(sound), std::make_unique<MiniaudioReader>(bytes));
}

}  // namespace

Result<SoundData> describeWithMiniaudio(std::vector<std::uint8_t> bytes, const char* refusal) {
  SoundData sound{.bytes = std::move(bytes), .openDecoder = openWithMiniaudio};
  sound.compressed = formatOf(sound.bytes) != ma_encoding_format_wav;
  MiniaudioReader reader(sound.bytes);
  ma_decoder* const decoder = reader.decoder();
  if (!decoder) return Error{refusal};
  std::vector<ma_channel> speakers(decoder->outputChannels);
  ma_decoder_get_data_format(decoder, nullptr, nullptr, nullptr, speakers.data(), speakers.size());
  if (const Result<void> usual = setFormat(sound, decoder->outputSampleRate, speakers); !usual) return usual.error();
  ma_uint64 frames = 0;
  ma_decoder_get_length_in_pcm_frames(decoder, &frames);
  sound.frames = static_cast<std::int64_t>(std::min<ma_uint64>(frames, maxSoundSamples));
  return sound;
}

std::int64_t countWithMiniaudio(const SoundData& sound) { return framesIn(sound.bytes); }

}  // namespace gesso
