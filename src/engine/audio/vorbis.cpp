#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cstdio>

#include "engine/audio/decoders.hpp"
#include "engine/audio/ogg.hpp"

namespace gesso {
namespace {

using Bytes = std::span<const std::uint8_t>;

class VorbisReader final : public SampleReader {
 public:
  /// The bytes must outlive it.
  explicit VorbisReader(Bytes bytes)
      : bytes_(bytes), status_(ov_open_callbacks(this, &file_, nullptr, 0, {take, move, nullptr, tell})) {}
  VorbisReader(const VorbisReader&) = delete;
  VorbisReader& operator=(const VorbisReader&) = delete;
  ~VorbisReader() override {
    if (status_ == 0) ov_clear(&file_);
  }

  /// Fills in the format that the file's headers state.
  Result<void> describe(SoundData& sound) {
    if (status_ != 0) return Error{"its Vorbis headers cannot be read; export it again"};
    const vorbis_info& info = *ov_info(&file_, 0);
    for (int stream = 1; stream < ov_streams(&file_); ++stream) {
      const vorbis_info& later = *ov_info(&file_, stream);
      if (later.rate != info.rate || later.channels != info.channels)
        return Error{"joins streams of different rates or channels; export it as one"};
    }
    std::vector<ma_channel> speakers(info.channels);
    ma_channel_map_init_standard(ma_standard_channel_map_vorbis, speakers.data(), speakers.size(), info.channels);
    sound.frames = std::clamp<std::int64_t>(ov_pcm_total(&file_, -1) - sound.leadIn, 0, maxSoundSamples);
    return setFormat(sound, info.rate, speakers);
  }

  std::size_t read(std::span<float> samples) override {
    if (status_ != 0) return 0;
    const int channels = ov_info(&file_, 0)->channels;
    float** planes = nullptr;
    long frames = OV_HOLE;
    while (frames == OV_HOLE) {
      frames = ov_read_float(&file_, &planes, static_cast<int>(samples.size()) / channels, nullptr);
    }
    if (frames <= 0) return 0;
    for (long index = 0; index < frames * channels; ++index) {
      samples[index] = planes[index % channels][index / channels];
    }
    return frames * channels;
  }

  void seek(std::int64_t frame) override {
    if (status_ == 0) ov_pcm_seek(&file_, frame);
  }

 private:
  static std::size_t take(void* into, std::size_t size, std::size_t count, void* self) {
    auto& reader = *static_cast<VorbisReader*>(self);
    const Bytes rest = reader.bytes_.subspan(reader.position_);
    count = std::min(count, rest.size() / size);
    std::copy_n(rest.data(), count * size, static_cast<std::uint8_t*>(into));
    reader.position_ += count * size;
    return count;
  }
  static int move(void* self, ogg_int64_t offset, int whence) {
    auto& reader = *static_cast<VorbisReader*>(self);
    const ogg_int64_t size = std::ssize(reader.bytes_);
    if (whence == SEEK_CUR) offset += tell(self);
    if (whence == SEEK_END) offset += size;
    reader.position_ = std::clamp<ogg_int64_t>(offset, 0, size);
    return 0;
  }
  static long tell(void* self) { return static_cast<long>(static_cast<VorbisReader*>(self)->position_); }

  Bytes bytes_;
  std::size_t position_ = 0;
  OggVorbis_File file_{};
  int status_;
};

std::unique_ptr<SampleReader> openVorbis(std::shared_ptr<const SoundData> sound) {
  auto decoder = std::make_unique<VorbisReader>(sound->bytes);
  return shapeDecoded(std::move(sound), std::move(decoder));
}

}  // namespace

Result<ParsedSound> parseVorbis(std::string_view file) {
  Result<PlainOgg> plain = makePlainOgg(file);
  if (!plain) return plain.error();
  SoundData sound{
      .bytes = std::move(plain->bytes), .openDecoder = openVorbis, .compressed = true, .leadIn = plain->leadIn};
  if (const Result<void> known = VorbisReader(sound.bytes).describe(sound); !known) return known.error();
  return ParsedSound{std::move(sound), plain->lackedEnd ? "has no end flag, so it may be cut short" : ""};
}

}  // namespace gesso
