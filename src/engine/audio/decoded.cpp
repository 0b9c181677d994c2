// What lies between any decoder and the mixer.

#include "engine/audio/decoders.hpp"

#include <algorithm>

namespace gesso {
namespace {

constexpr int maxChannels = 64;

/// As in ITU-R BS.775, which browsers follow. Speakers that it does not know take the sides by turns.
StereoShare shareOf(ma_channel speaker, std::size_t index) {
  constexpr float half = 0.70710678F;
  switch (speaker) {
    case MA_CHANNEL_FRONT_LEFT: return {1, 0};
    case MA_CHANNEL_FRONT_RIGHT: return {0, 1};
    case MA_CHANNEL_LFE: return {0, 0};
    case MA_CHANNEL_FRONT_CENTER: return {half, half};
    case MA_CHANNEL_BACK_CENTER: return {0.5F, 0.5F};
    case MA_CHANNEL_BACK_LEFT:
    case MA_CHANNEL_SIDE_LEFT: return {half, 0};
    case MA_CHANNEL_BACK_RIGHT:
    case MA_CHANNEL_SIDE_RIGHT: return {0, half};
    default: return index % 2 == 0 ? StereoShare{half, 0} : StereoShare{0, half};
  }
}

class ShapedReader final : public SampleReader {
 public:
  ShapedReader(std::shared_ptr<const SoundData> sound, std::unique_ptr<SampleReader> decoder)
      : sound_(std::move(sound)), decoder_(std::move(decoder)) {
    if (sound_->leadIn > 0) decoder_->seek(sound_->leadIn);
  }

  std::size_t read(std::span<float> samples) override {
    const int channels = sound_->channels;
    samples = samples.first(std::min<std::int64_t>(std::ssize(samples) / channels, sound_->frames - next_) * channels);
    if (samples.empty()) return 0;
    std::size_t count = sound_->downmix.empty() ? decoder_->read(samples) : readMixed(samples);
    // Games count on a sound's duration, so frames that cannot be decoded are silence.
    if (count == 0) std::fill_n(samples.begin(), count = samples.size(), 0.0F);
    for (float& sample : samples.first(count)) sample = tame(sample);
    next_ += static_cast<std::int64_t>(count) / channels;
    return count;
  }

  void seek(std::int64_t frame) override {
    frame = std::clamp<std::int64_t>(frame, 0, sound_->frames);
    if (std::exchange(next_, frame) != frame) decoder_->seek(sound_->leadIn + frame);
  }

 private:
  std::size_t readMixed(std::span<float> pairs) {
    const std::vector<StereoShare>& shares = sound_->downmix;
    float block[16 * maxChannels];
    const std::size_t room = std::min(pairs.size() / 2, std::size(block) / shares.size());
    const std::size_t frames = decoder_->read({block, room * shares.size()}) / shares.size();
    std::fill_n(pairs.begin(), 2 * frames, 0.0F);
    for (std::size_t i = 0; i < frames * shares.size(); ++i) {
      for (const int side : {0, 1}) pairs[i / shares.size() * 2 + side] += block[i] * shares[i % shares.size()][side];
    }
    return 2 * frames;
  }

  std::shared_ptr<const SoundData> sound_;  ///< Holds the bytes that `decoder_` reads.
  std::unique_ptr<SampleReader> decoder_;
  std::int64_t next_ = 0;
};

}  // namespace

Result<void> setFormat(SoundData& sound, std::int64_t rate, std::span<const ma_channel> speakers) {
  if (speakers.size() > maxChannels)
    return Error{"has " + std::to_string(speakers.size()) + " channels; the limit is 64"};
  sound.channels = std::min(static_cast<int>(speakers.size()), 2);
  if (Result<void> usual = checkSoundFormat(rate, sound.channels); !usual) return usual;
  sound.rate = static_cast<int>(rate);
  for (std::size_t i = 0; speakers.size() > 2 && i < speakers.size(); ++i)
    sound.downmix.push_back(shareOf(speakers[i], i));
  return {};
}

std::unique_ptr<SampleReader> shapeDecoded(std::shared_ptr<const SoundData> sound,
                                           std::unique_ptr<SampleReader> decoder) {
  return std::make_unique<ShapedReader>(std::move(sound), std::move(decoder));
}

}  // namespace gesso
