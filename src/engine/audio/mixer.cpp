#include <gesso/engine/audio/mixer.hpp>

#include "engine/audio/audio_access.hpp"
#include "engine/audio/channel.hpp"
#include "engine/audio/group_effects.hpp"
#include "engine/audio/sound_data.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace gesso {
namespace {

/// Sounds that are fading out need room too.
constexpr int slotCount = 4 * Audio::maxVoices;
constexpr std::size_t samplesPerBlock = 1024;

/// Short or repeated sounds are those that pile up. They have a limiter of their own, as a burst of them would
/// otherwise turn the speech and the music down with it.
bool isOfCrowd(const Playback& playback, const Audio& audio) {
  if (playback.sound.duration() < 1 && !playback.options.loop) return true;
  return std::ranges::any_of(audio.playbacks(), [&](const Playback& other) {
    return other.sound == playback.sound && other.voice != playback.voice;
  });
}

}  // namespace

struct Mixer::Impl {
  /// Turns a mix down at once when it would clip, and back up slowly.
  class Limiter {
   public:
    void process(std::span<float> samples) {
      constexpr float release = 1 / (0.2F * Mixer::rate);
      for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
        peak_ = std::max({1.0F, peak_ * (1 - release), std::abs(samples[i]), std::abs(samples[i + 1])});
        samples[i] /= peak_;
        samples[i + 1] /= peak_;
      }
    }

   private:
    float peak_ = 1;
  };

  /// From when the game's thread sets `sounding` until the mixing thread clears it, the former changes only `voice`.
  struct Slot {
    std::atomic<bool> sounding = false;
    std::unique_ptr<Channel> channel;
    int group = 0;
    bool ofCrowd = false;
    Voice voice;
  };

  /// Where the sounds of one group meet.
  struct Bus {
    std::unique_ptr<GroupEffects> effects;
    std::atomic<bool> hasEffects = false;  ///< Hands `effects` to the mixing thread.
    Limiter crowdLimiter;
    bool silent = true;  ///< In the latest block.
  };

  /// A voice as it was last followed. A change ends its channel, and another takes it up where the game has it.
  struct Cue {
    Voice voice;
    std::uint32_t seeks = 0;
    bool held = false;

    friend bool operator==(const Cue&, const Cue&) = default;
  };

  Slot* slotOf(Voice voice) {
    const auto found = std::ranges::find(slots, voice, &Slot::voice);
    return found == slots.end() ? nullptr : &*found;
  }

  void start(const Playback& playback, const Audio& audio) {
    const auto free = std::ranges::find_if(slots, [](const Slot& slot) { return !slot.channel; });
    if (free == slots.end()) return;
    free->channel = SoundAccess::data(playback.sound)->openChannel(playback, audio);
    free->group = static_cast<int>(playback.options.group);
    free->ofCrowd = isOfCrowd(playback, audio);
    free->voice = playback.voice;
    free->sounding = true;
  }

  static void cut(Slot& slot) {
    if (slot.channel) slot.channel->stop(0);
    slot.voice = {};
  }

  void followEffects(const Audio& audio) {
    for (int group = 0; group < detail::soundGroupCount; ++group) {
      Bus& bus = buses[group];
      if (!bus.effects && GroupEffects::make && detail::AudioAccess::soundscape(audio).groups[group].hasEffects)
        bus.effects = GroupEffects::make();
      if (!bus.effects) continue;
      bus.effects->steer(audio, static_cast<SoundGroup>(group));
      bus.hasEffects = true;
    }
  }

  Cue followVoice(const Playback& playback, const Audio& audio) {
    const Cue cue{playback.voice, playback.seeks, isHeld(playback, detail::AudioAccess::soundscape(audio))};
    const auto before = std::ranges::find(cues, cue.voice, &Cue::voice);
    const bool changed = before != cues.end() && *before != cue;
    Slot* const slot = slotOf(playback.voice);
    if (slot && !changed && !cue.held) {
      slot->channel->steer(playback, audio);
      return cue;
    }
    if (slot) cut(*slot);
    if (!cue.held && playback.fadeOut != 0.0 && (playback.fresh || changed || takesUpAll)) start(playback, audio);
    return cue;
  }

  void addChannels(int group, bool ofCrowd, std::span<float> samples) {
    for (Slot& slot : slots) {
      if (!slot.sounding || slot.group != group || slot.ofCrowd != ofCrowd) continue;
      if (!slot.channel->addTo(samples)) slot.sounding = false;
    }
  }

  void addGroup(int group, std::span<float> samples) {
    Bus& bus = buses[group];
    std::array<float, samplesPerBlock> room{};
    const std::span<float> own(room.data(), samples.size());
    addChannels(group, true, own);
    bus.crowdLimiter.process(own);
    addChannels(group, false, own);
    if (bus.hasEffects) bus.effects->process(own, bus.silent);
    bus.silent = std::ranges::all_of(own, [](float sample) { return sample == 0; });
    for (std::size_t i = 0; i < own.size(); ++i) samples[i] += own[i];
  }

  std::array<Slot, slotCount> slots;
  std::array<Bus, detail::soundGroupCount> buses;
  std::vector<Cue> cues;
  bool takesUpAll = true;
  Limiter limiter;
};

Mixer::Mixer() : impl_(std::make_unique<Impl>()) {}
Mixer::~Mixer() = default;

void Mixer::follow(const Audio& audio) {
  for (Impl::Slot& slot : impl_->slots) {
    if (!slot.channel || slot.sounding) continue;
    slot.channel.reset();
    slot.voice = {};
  }
  // First, so that no new sound is heard without its group's effects.
  impl_->followEffects(audio);
  std::vector<Impl::Cue> cues(audio.playbacks().size());
  for (std::size_t i = 0; i < cues.size(); ++i) cues[i] = impl_->followVoice(audio.playbacks()[i], audio);
  impl_->cues = std::move(cues);
  impl_->takesUpAll = false;
}

void Mixer::silence() {
  for (Impl::Slot& slot : impl_->slots) Impl::cut(slot);
  for (Impl::Bus& bus : impl_->buses) {
    if (bus.effects) bus.effects->silence();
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
  for (std::size_t done = 0; done < samples.size(); done += samplesPerBlock) {
    const std::span<float> block = samples.subspan(done, std::min(samplesPerBlock, samples.size() - done));
    for (int group = 0; group < detail::soundGroupCount; ++group) impl_->addGroup(group, block);
  }
  impl_->limiter.process(samples);
}

}  // namespace gesso
