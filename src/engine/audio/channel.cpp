#include "engine/audio/channel.hpp"

#include <gesso/engine/audio/mixer.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "engine/audio/audio_access.hpp"
#include "engine/audio/hearing.hpp"
#include "engine/audio/resampler.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

namespace gesso {
namespace {

static_assert(std::atomic<float>::is_always_lock_free);

// Any sudden change of level is heard as a click. A sound's own ends are softened least, to keep a drum's attack.
constexpr double edgeSeconds = 0.001;
constexpr double cutSeconds = 0.005;
constexpr float gainSmoothing = 1 / (0.003F * Mixer::rate);

class SoundChannel final : public Channel {
 public:
  SoundChannel(const Playback& playback, const Audio& audio);

  void steer(const Playback& playback, const Audio& audio) override;
  void stop(double seconds) override;
  bool addTo(std::span<float> samples) override;

 private:
  using Pair = Resampler::Pair;

  // Set by the game's thread.
  std::atomic<float> targets_[2] = {};
  std::atomic<float> pitch_ = 1;
  std::atomic<float> fadeOutPerSample_ = 0;

  double framesPerSample_;
  Resampler source_;
  double framesLeft_;  ///< Until the end; infinite in a loop.

  Pair gains_{};
  double fadedIn_ = 0;
  double fadedInAtStart_;  ///< How far a fade-in had got before a pause or a seek. It catches up with that quickly.
  double fadeInPerSample_;
  double notFadedOut_;
  bool startsFadingOut_;
};

SoundChannel::SoundChannel(const Playback& playback, const Audio& audio)
    : framesPerSample_(1.0 * playback.sound.rate() / Mixer::rate),
      source_(playback.sound, std::llround(playback.position * playback.sound.rate()), playback.options.loop,
              16 * framesPerSample_),
      framesLeft_(playback.options.loop ? std::numeric_limits<double>::infinity()
                                        : (playback.sound.duration() - playback.position) * playback.sound.rate()),
      fadedInAtStart_(inverseLerp(0, playback.options.fadeIn, playback.age)),
      fadeInPerSample_(
          1 / (Mixer::rate * std::max(playback.options.fadeIn, playback.position > 0 ? cutSeconds : edgeSeconds))),
      notFadedOut_(playback.level),
      startsFadingOut_(playback.fadeOut.has_value()) {
  steer(playback, audio);
  gains_ = {targets_[0], targets_[1]};
}

void SoundChannel::steer(const Playback& playback, const Audio& audio) {
  const PlayOptions& options = playback.options;
  const double gain = audio.masterVolume() * audio.volume(options.group) * options.volume;
  const std::array<double, 2> sides = sideGains(options, detail::AudioAccess::soundscape(audio));
  for (const int side : {0, 1}) targets_[side] = static_cast<float>(gain * sides[side]);
  pitch_ = static_cast<float>(options.pitch);
  if (playback.fadeOut) stop(*playback.fadeOut);
}

void SoundChannel::stop(double seconds) {
  const auto perSample = static_cast<float>(1 / (Mixer::rate * std::max(seconds, cutSeconds)));
  fadeOutPerSample_ = std::max<float>(fadeOutPerSample_, perSample);
}

bool SoundChannel::addTo(std::span<float> samples) {
  constexpr float inaudible = 1e-4F;
  const Pair targets{targets_[0], targets_[1]};
  const double advance = framesPerSample_ * pitch_;
  const double fadeOut = fadeOutPerSample_;
  const double edgeFrames = edgeSeconds * Mixer::rate * advance;
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
    const double rise = fadedIn_ < fadedInAtStart_ ? 1 / (cutSeconds * Mixer::rate) : fadeInPerSample_;
    if (fadeOut == 0 || startsFadingOut_) fadedIn_ = std::min(1.0, fadedIn_ + rise);
    notFadedOut_ -= fadeOut;
    if (notFadedOut_ <= 0 || fadedIn_ == 0 || framesLeft_ <= 0) return false;
    const auto level = static_cast<float>(fadedIn_ * notFadedOut_ * std::min(1.0, framesLeft_ / edgeFrames));
    const Pair values = source_.next(advance);
    for (std::size_t side = 0; side < 2; ++side) {
      const float gap = targets[side] - gains_[side];
      gains_[side] = std::abs(gap) < inaudible ? targets[side] : gains_[side] + gap * gainSmoothing;
      samples[i + side] += values[side] * gains_[side] * level;
    }
    framesLeft_ -= advance;
  }
  return true;
}

}  // namespace

std::unique_ptr<Channel> openChannel(const Playback& playback, const Audio& audio) {
  return std::make_unique<SoundChannel>(playback, audio);
}

}  // namespace gesso
