// The calls that set an effect are here, in a module of their own, so that a linker takes the effects only into the
// programs that make such a call.

#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "engine/audio/audio_access.hpp"
#include "engine/audio/group_effects.hpp"
#include "engine/audio_effects/ducker.hpp"
#include "engine/audio_effects/low_pass.hpp"
#include "engine/audio_effects/reverb.hpp"

namespace gesso {
namespace {

class EffectChain final : public GroupEffects {
 public:
  void steer(const Audio& audio, SoundGroup group) override {
    const detail::SoundGroupSettings& settings = detail::AudioAccess::soundscape(audio).groups[static_cast<int>(group)];
    reverb_.steer(settings.reverb);
    lowPass_.steer(settings.cutoff);
    ducker_.steer(audio, group);
    // The volumes come before the effects, but a player who turns the sound off wants no echoes either.
    if (audio.masterVolume() == 0 || audio.volume(group) == 0) silence();
  }

  void silence() override { reverb_.silence(); }

  void process(std::span<float> samples, bool afterSilence) override {
    reverb_.process(samples, afterSilence);
    lowPass_.process(samples, afterSilence);
    ducker_.process(samples, afterSilence);
  }

 private:
  Reverb reverb_;
  LowPass lowPass_;
  Ducker ducker_;
};

bool offerEffects() {
  GroupEffects::make = []() -> std::unique_ptr<GroupEffects> { return std::make_unique<EffectChain>(); };
  return true;
}

// At the program's start and not at the first call, because a late joiner gets the settings in a snapshot.
[[maybe_unused]] const bool effectsAreOffered = offerEffects();

}  // namespace

void Audio::setLowPass(SoundGroup group, double cutoff) {
  if (!areAudioNumbers({cutoff})) return;
  settingsOf(group).cutoff = clamp(cutoff, 20, detail::openCutoff);
  settingsOf(group).hasEffects = true;
}

void Audio::setReverb(SoundGroup group, const ReverbOptions& options) {
  if (!areAudioNumbers({options.volume, options.decay, options.treble})) return;
  settingsOf(group).reverb = {clamp(options.volume, 0, 4), clamp(options.decay, 0.1, 30),
                              clamp(options.treble, 0.1, 1)};
  settingsOf(group).hasEffects = true;
}

void Audio::setDucking(SoundGroup group, const DuckingOptions& options) {
  if (!areAudioNumbers({options.volume, options.attack, options.release})) return;
  if (options.under == group && options.volume < 1) return warnOnce("setDucking: a group cannot duck under itself");
  settingsOf(group).ducking = {options.under, clamp(options.volume, 0, 1), clamp(options.attack, 0, 3600),
                               clamp(options.release, 0, 3600)};
  settingsOf(group).hasEffects = true;
}

}  // namespace gesso
