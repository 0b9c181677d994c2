#include "engine/audio/audio_access.hpp"

#include <algorithm>

namespace gesso::detail {
namespace {

bool isWithin(double value, double low, double high) { return value >= low && value <= high; }

bool isGroup(SoundGroup group) { return group >= SoundGroup::Effects && group <= SoundGroup::Interface; }

bool isPossibleGroup(const SoundGroupSettings& group) {
  const ReverbOptions& reverb = group.reverb;
  const DuckingOptions& ducking = group.ducking;
  return isWithin(group.cutoff, 20, openCutoff) && isWithin(reverb.volume, 0, 4) && isWithin(reverb.decay, 0.1, 30) &&
         isWithin(reverb.treble, 0.1, 1) && isGroup(ducking.under) && isWithin(ducking.volume, 0, 1) &&
         isWithin(ducking.attack, 0, 3600) && isWithin(ducking.release, 0, 3600);
}

// Places and listeners need no check: any numbers give gains from 0 to 1.
bool isPossible(const Playback& playback) {
  const PlayOptions& options = playback.options;
  return !playback.sound.empty() && isWithin(options.volume, 0, 16) && isWithin(options.pitch, 1.0 / 16, 16) &&
         isWithin(options.pan, -1, 1) && isWithin(options.fadeIn, 0, 3600) && isGroup(options.group) &&
         isWithin(playback.position, 0, playback.sound.duration()) && isWithin(playback.age, 0, 1e10) &&
         isWithin(playback.fadeOut.value_or(0), 0, 3600) && isWithin(options.offset, 0, playback.sound.duration()) &&
         isWithin(playback.level, 0, 1);
}

}  // namespace

AudioAccess::Saved AudioAccess::save(const Audio& audio) {
  return {audio.playbacks_,    audio.lastId_,        audio.music_,
          audio.playedOnce_,   audio.askedForMusic_, std::to_array(audio.groupVolumes_),
          audio.masterVolume_, audio.soundscape_};
}

bool AudioAccess::restore(Saved saved, Audio& audio) {
  const auto isVolume = [](double volume) { return isWithin(volume, 0, 16); };
  if (saved.playbacks.size() > std::size_t{4} * Audio::maxVoices || !std::ranges::all_of(saved.playbacks, isPossible) ||
      !std::ranges::all_of(saved.groupVolumes, isVolume) || !isVolume(saved.masterVolume) ||
      !std::ranges::all_of(saved.soundscape.groups, isPossibleGroup) ||
      saved.soundscape.listeners.size() > maxListeners) {
    return false;
  }
  audio.playbacks_ = std::move(saved.playbacks);
  audio.lastId_ = saved.lastId;
  audio.music_ = saved.music;
  audio.playedOnce_ = saved.playedOnce;
  audio.askedForMusic_ = saved.askedForMusic;
  std::ranges::copy(saved.groupVolumes, audio.groupVolumes_);
  audio.masterVolume_ = saved.masterVolume;
  audio.soundscape_ = std::move(saved.soundscape);
  return true;
}

}  // namespace gesso::detail
