#include "engine/audio/channel.hpp"

#include <gesso/engine/audio/mixer.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace gesso {
namespace {

static_assert(std::atomic<float>::is_always_lock_free);

// Any sudden change of level is heard as a click. A sound's own ends are softened least, to keep a drum's attack.
constexpr double edgeSeconds = 0.001;
constexpr double cutSeconds = 0.005;
constexpr float gainSmoothing = 1 / (0.003F * Mixer::rate);

}  // namespace

Channel::Channel(const Playback& playback, double gain)
    : framesPerSample_(1.0 * playback.sound.rate() / Mixer::rate),
      source_(playback.sound, std::llround(playback.position * playback.sound.rate()), playback.options.loop,
              16 * framesPerSample_),
      framesLeft_(playback.options.loop ? std::numeric_limits<double>::infinity()
                                        : (playback.sound.duration() - playback.position) * playback.sound.rate()),
      fadeInPerSample_(1 / (Mixer::rate * std::max(playback.options.fadeIn - playback.age,
                                                   playback.position > 0 ? cutSeconds : edgeSeconds))),
      notFadedOut_(playback.level),
      startsFadingOut_(playback.fadeOut.has_value()) {
  if (playback.fadeOut) stop(*playback.fadeOut);
  steer(playback.options, gain);
  gains_ = {targets_[0], targets_[1]};
}

void Channel::steer(const PlayOptions& options, double gain) {
  // In the middle both sides are at full level; the far side falls along a quarter cosine.
  const auto side = [&](double away) {
    return gain * options.volume * (away >= 1 ? 0 : math::cos(clamp(away, 0, 1) * pi / 2));
  };
  targets_[0] = static_cast<float>(side(options.pan));
  targets_[1] = static_cast<float>(side(-options.pan));
  pitch_ = static_cast<float>(options.pitch);
}

void Channel::stop(double seconds) {
  const auto perSample = static_cast<float>(1 / (Mixer::rate * std::max(seconds, cutSeconds)));
  fadeOutPerSample_ = std::max<float>(fadeOutPerSample_, perSample);
}

bool Channel::addTo(std::span<float> samples) {
  constexpr float inaudible = 1e-4F;
  const Pair targets{targets_[0], targets_[1]};
  const double advance = framesPerSample_ * pitch_;
  const double fadeOut = fadeOutPerSample_;
  const double edgeFrames = edgeSeconds * Mixer::rate * advance;
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
    if (fadeOut == 0 || startsFadingOut_) fadedIn_ = std::min(1.0, fadedIn_ + fadeInPerSample_);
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

}  // namespace gesso
