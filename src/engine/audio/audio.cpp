#include <gesso/engine/audio/audio.hpp>
#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

bool areNumbers(std::initializer_list<double> values) {
  if (std::ranges::none_of(values, [](double value) { return std::isnan(value); })) return true;
  warnOnce("a call to Audio was ignored, as it was given NaN");
  return false;
}

double asVolume(double volume) { return clamp(volume, 0, 16); }
double asPitch(double pitch) { return clamp(pitch, 1.0 / 16, 16); }
double asPan(double pan) { return clamp(pan, -1, 1); }
double asFade(double seconds) { return clamp(seconds, 0, 3600); }

}  // namespace

Playback* Audio::find(Voice voice) {
  const auto found = std::ranges::find(playbacks_, voice, &Playback::voice);
  return found == playbacks_.end() ? nullptr : &*found;
}

bool Audio::playing(Voice voice) const {
  return std::ranges::any_of(playbacks_, [&](const Playback& each) { return each.voice == voice && !each.fadeOut; });
}

Voice Audio::play(const Sound& sound, const PlayOptions& options) {
  if (sound.empty() || !areNumbers({options.volume, options.pitch, options.pan, options.fadeIn, options.offset}))
    return {};
  const double wanted = clamp(options.offset, 0, 1e9);
  const double offset = options.loop ? wrap(wanted, 0, sound.duration()) : wanted;
  if (offset >= sound.duration()) return {};
  if (std::ranges::count_if(playbacks_, [](const Playback& each) { return !each.fadeOut; }) >= maxVoices) {
    const auto claim = [&](const Playback& each) {
      return each.fadeOut ? 3 : each.voice == music_ ? 2 : int{each.options.loop};
    };
    const auto weakest = std::ranges::min_element(playbacks_, {}, claim);
    weakest->fadeOut = 0;
    if (weakest->fresh) playbacks_.erase(weakest);
  }
  // The mixer has room for only so many that are fading out.
  if (playbacks_.size() >= std::size_t{3} * maxVoices) {
    const auto oldest = std::ranges::find_if(playbacks_, [](const Playback& each) { return each.fadeOut > 0; });
    if (oldest != playbacks_.end()) oldest->fadeOut = 0;
    std::erase_if(playbacks_, [](const Playback& each) { return each.fresh && each.fadeOut == 0.0; });
  }
  playbacks_.push_back({.sound = sound,
                        .options = {asVolume(options.volume), asPitch(options.pitch), asPan(options.pan), options.loop,
                                    asFade(options.fadeIn), options.group, offset},
                        .voice = {++lastId_},
                        .position = offset});
  return playbacks_.back().voice;
}

void Audio::stop(Voice voice, double fadeOut) {
  if (Playback* const found = find(voice); found && areNumbers({fadeOut}))
    found->fadeOut = asFade(std::min(fadeOut, found->fadeOut.value_or(fadeOut)));
}

void Audio::setVolume(Voice voice, double volume) {
  if (Playback* const found = find(voice); found && areNumbers({volume})) found->options.volume = asVolume(volume);
}

void Audio::setPitch(Voice voice, double pitch) {
  if (Playback* const found = find(voice); found && areNumbers({pitch})) found->options.pitch = asPitch(pitch);
}

void Audio::setPan(Voice voice, double pan) {
  if (Playback* const found = find(voice); found && areNumbers({pan})) found->options.pan = asPan(pan);
}

Voice Audio::playMusic(const Sound& music, const MusicOptions& options) {
  if (!areNumbers({options.volume, options.crossFade, options.offset})) return {};
  askedForMusic_ = true;
  const bool goesOn = playing(music_) && find(music_)->sound == music;
  if (goesOn) setVolume(music_, options.volume);
  if (goesOn && !options.loop) playedOnce_ = music;
  if (goesOn || (!options.loop && !music.empty() && playedOnce_ == music)) return music_;
  stopMusic(options.crossFade);
  music_ = play(music, {.volume = options.volume,
                        .loop = options.loop,
                        .fadeIn = options.crossFade,
                        .group = SoundGroup::Music,
                        .offset = options.offset});
  if (Playback* const started = find(music_)) started->isMusic = true;
  if (!options.loop) playedOnce_ = music;
  return music_;
}

void Audio::stopMusic(double fadeOut) {
  playedOnce_ = {};
  for (const Playback& each : playbacks_) {
    if (each.isMusic) stop(each.voice, fadeOut);
  }
}

void Audio::setVolume(SoundGroup group, double volume) {
  if (areNumbers({volume})) groupVolumes_[static_cast<int>(group)] = asVolume(volume);
}

void Audio::setMasterVolume(double volume) {
  if (areNumbers({volume})) masterVolume_ = asVolume(volume);
}

void Audio::advance(double dt) {
  for (Playback& each : playbacks_) {
    each.position += dt * each.options.pitch;
    if (each.options.loop) each.position = wrap(each.position, 0, each.sound.duration());
    each.age += dt;
    each.fresh = false;
    if (each.fadeOut) each.level = *each.fadeOut > 0 ? each.level - dt / *each.fadeOut : 0;
  }
  if (!std::exchange(askedForMusic_, false)) playedOnce_ = {};
  std::erase_if(playbacks_,
                [](const Playback& each) { return each.level <= 0 || each.position >= each.sound.duration(); });
}

}  // namespace gesso
