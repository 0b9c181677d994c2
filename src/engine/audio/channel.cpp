#include "audio/channel.hpp"

#include <gesso/audio/mixer.hpp>
#include <gesso/math/scalar.hpp>

#include <algorithm>
#include <limits>

namespace gesso {
namespace {

static_assert(std::atomic<float>::is_always_lock_free);

// Any sudden change of level is heard as a click. A sound's own ends are softened least, to keep a drum's attack.
constexpr double edgeSeconds = 0.001;
constexpr double cutSeconds = 0.005;
constexpr float gainSmoothing = 1 / (0.003F * Mixer::rate);

/// The Catmull-Rom spline from `b` to `c`.
float interpolate(float a, float b, float c, float d, float t) {
  return b + 0.5F * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

}  // namespace

Channel::Channel(const Playback& playback, double gain)
    : reader_(SampleReader::open(SoundAccess::data(playback.sound))),
      channels_(playback.sound.channels()),
      loops_(playback.options.loop),
      framesPerSample_(1.0 * playback.sound.rate() / Mixer::rate),
      framesLeft_(loops_ ? std::numeric_limits<double>::infinity()
                         : (playback.sound.duration() - playback.position) * playback.sound.rate()),
      fadeInPerSample_(1 / (Mixer::rate * std::max(playback.options.fadeIn - playback.age,
                                                   playback.position > 0 ? cutSeconds : edgeSeconds))) {
  reader_->seek(std::llround(playback.position * playback.sound.rate()));
  for (std::size_t i = 1; i < window_.size(); ++i) window_[i] = nextFrame();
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

Channel::Pair Channel::nextFrame() {
  if (blockAt_ == blockSize_) {
    blockAt_ = 0;
    blockSize_ = reader_->read(block_);
    if (blockSize_ == 0 && loops_) {
      reader_->seek(0);
      blockSize_ = reader_->read(block_);
    }
    if (blockSize_ == 0) return {};
  }
  blockAt_ += channels_;
  return {block_[blockAt_ - channels_], block_[blockAt_ - 1]};
}

bool Channel::addTo(std::span<float> samples) {
  constexpr float inaudible = 1e-4F;
  const Pair targets{targets_[0], targets_[1]};
  const double advance = framesPerSample_ * pitch_;
  const double fadeOut = fadeOutPerSample_;
  const double edgeFrames = edgeSeconds * Mixer::rate * advance;
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
    fade_ = fadeOut > 0 ? fade_ - fadeOut : std::min(1.0, fade_ + fadeInPerSample_);
    if (fade_ <= 0 || framesLeft_ <= 0) return false;
    const auto level = static_cast<float>(fade_ * std::min(1.0, framesLeft_ / edgeFrames));
    for (std::size_t side = 0; side < 2; ++side) {
      const float gap = targets[side] - gains_[side];
      gains_[side] = std::abs(gap) < inaudible ? targets[side] : gains_[side] + gap * gainSmoothing;
      const float value = interpolate(window_[0][side], window_[1][side], window_[2][side], window_[3][side],
                                      static_cast<float>(between_));
      samples[i + side] += value * gains_[side] * level;
    }
    framesLeft_ -= advance;
    for (between_ += advance; between_ >= 1; between_ -= 1) window_ = {window_[1], window_[2], window_[3], nextFrame()};
  }
  return true;
}

}  // namespace gesso
