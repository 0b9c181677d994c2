#include "engine/audio/audio_access.hpp"

#include <algorithm>

namespace gesso::detail {
namespace {

bool isWithin(double value, double low, double high) { return value >= low && value <= high; }

bool isPossible(const Playback& playback) {
  const PlayOptions& options = playback.options;
  return !playback.sound.empty() && isWithin(options.volume, 0, 16) && isWithin(options.pitch, 1.0 / 16, 16) &&
         isWithin(options.pan, -1, 1) && isWithin(options.fadeIn, 0, 3600) && options.group >= SoundGroup::Effects &&
         options.group <= SoundGroup::Interface && isWithin(playback.position, 0, playback.sound.duration()) &&
         isWithin(playback.age, 0, 1e10) && isWithin(playback.fadeOut.value_or(0), 0, 3600) &&
         isWithin(options.offset, 0, playback.sound.duration()) && isWithin(playback.level, 0, 1);
}

}  // namespace

AudioAccess::Saved AudioAccess::save(const Audio& audio) {
  return {audio.playbacks_,   audio.lastId_,        audio.music_,
          audio.playedOnce_,  audio.askedForMusic_, std::to_array(audio.groupVolumes_),
          audio.masterVolume_};
}

bool AudioAccess::restore(Saved saved, Audio& audio) {
  const auto isVolume = [](double volume) { return isWithin(volume, 0, 16); };
  if (saved.playbacks.size() > std::size_t{4} * Audio::maxVoices || !std::ranges::all_of(saved.playbacks, isPossible) ||
      !std::ranges::all_of(saved.groupVolumes, isVolume) || !isVolume(saved.masterVolume)) {
    return false;
  }
  audio.playbacks_ = std::move(saved.playbacks);
  audio.lastId_ = saved.lastId;
  audio.music_ = saved.music;
  audio.playedOnce_ = saved.playedOnce;
  audio.askedForMusic_ = saved.askedForMusic;
  std::ranges::copy(saved.groupVolumes, audio.groupVolumes_);
  audio.masterVolume_ = saved.masterVolume;
  return true;
}

}  // namespace gesso::detail
