#include "engine/audio_effects/ducker.hpp"

#include <gesso/engine/audio/mixer.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "engine/audio/audio_access.hpp"
#include "engine/audio/hearing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

bool isGroupHeard(const Audio& audio, SoundGroup group) {
  const detail::Soundscape& soundscape = detail::AudioAccess::soundscape(audio);
  return audio.volume(group) > 0 && std::ranges::any_of(audio.playbacks(), [&](const Playback& each) {
           return each.options.group == group && each.options.volume > 0 && !each.fadeOut &&
                  !isHeld(each, soundscape) && isInEarshot(each.options, soundscape);
         });
}

}  // namespace

void Ducker::steer(const Audio& audio, SoundGroup group) {
  constexpr double quickest = 0.005;
  const DuckingOptions& options = detail::AudioAccess::soundscape(audio).groups[static_cast<int>(group)].ducking;
  const double target = isGroupHeard(audio, options.under) ? options.volume : 1;
  if (static_cast<float>(target) == target_) return;
  seconds_ = static_cast<float>(std::max(quickest, target < target_ ? options.attack : options.release));
  target_ = static_cast<float>(target);
}

void Ducker::process(std::span<float> samples, bool afterSilence) {
  const double target = target_;
  if (std::exchange(heading_, target) != target) perSample_ = std::abs(target - gain_) / (seconds_ * Mixer::rate);
  // Only down: a group that is ducked right out is silent too, and must come back slowly.
  if (afterSilence) gain_ = std::min(gain_, target);
  for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
    gain_ = moveToward(gain_, target, perSample_);
    samples[i] *= static_cast<float>(gain_);
    samples[i + 1] *= static_cast<float>(gain_);
  }
}

}  // namespace gesso
