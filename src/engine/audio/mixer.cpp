#include <gesso/engine/audio/mixer.hpp>

#include "engine/audio/channel.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

/// Sounds that are fading out need room too.
constexpr int slotCount = 4 * Audio::maxVoices;
constexpr float limiterRelease = 1 / (0.2F * Mixer::rate);

}  // namespace

struct Mixer::Impl {
  /// `channel` belongs to the mixing thread from when the game's thread sets `sounding` until the former clears it.
  struct Slot {
    std::atomic<bool> sounding = false;
    std::unique_ptr<Channel> channel;
    Voice voice;
  };

  Slot* slotOf(Voice voice) {
    const auto found = std::ranges::find(slots, voice, &Slot::voice);
    return found == slots.end() ? nullptr : &*found;
  }

  void start(const Playback& playback, double gain) {
    const auto free = std::ranges::find_if(slots, [](const Slot& slot) { return !slot.channel; });
    if (free == slots.end()) return;
    free->channel = std::make_unique<Channel>(playback, gain);
    free->voice = playback.voice;
    free->sounding = true;
  }

  /// Turns the whole mix down at once when it would clip, and back up slowly.
  void limit(std::span<float> samples) {
    for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
      peak = std::max({1.0F, peak * (1 - limiterRelease), std::abs(samples[i]), std::abs(samples[i + 1])});
      samples[i] /= peak;
      samples[i + 1] /= peak;
    }
  }

  std::array<Slot, slotCount> slots;
  bool takesUpAll = true;
  float peak = 1;
};

Mixer::Mixer() : impl_(std::make_unique<Impl>()) {}
Mixer::~Mixer() = default;

void Mixer::follow(const Audio& audio) {
  for (Impl::Slot& slot : impl_->slots) {
    if (!slot.channel || slot.sounding) continue;
    slot.channel.reset();
    slot.voice = {};
  }
  for (const Playback& playback : audio.playbacks()) {
    const double gain = audio.masterVolume() * audio.volume(playback.options.group);
    if (Impl::Slot* const slot = impl_->slotOf(playback.voice)) {
      slot->channel->steer(playback.options, gain);
      if (playback.fadeOut) slot->channel->stop(*playback.fadeOut);
    } else if (playback.fadeOut != 0.0 && (playback.fresh || impl_->takesUpAll)) {
      impl_->start(playback, gain);
    }
  }
  impl_->takesUpAll = false;
}

void Mixer::silence() {
  for (Impl::Slot& slot : impl_->slots) {
    if (slot.channel) slot.channel->stop(0);
    slot.voice = {};
  }
  impl_->takesUpAll = true;
}

void Mixer::discard() {
  silence();
  std::vector<float> unheard(2 * rate / 10);
  mix(unheard);
}

void Mixer::mix(std::span<float> samples) {
  std::ranges::fill(samples, 0.0F);
  for (Impl::Slot& slot : impl_->slots) {
    if (slot.sounding && !slot.channel->addTo(samples)) slot.sounding = false;
  }
  impl_->limit(samples);
}

}  // namespace gesso
