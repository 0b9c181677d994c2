#include <gesso/engine/audio/audio.hpp>
#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "engine/audio/audio_access.hpp"
#include "engine/audio/voice_limits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

double asVolume(double volume) { return clamp(volume, 0, 16); }
double asPitch(double pitch) { return clamp(pitch, 1.0 / 16, 16); }
double asPan(double pan) { return clamp(pan, -1, 1); }
double asFade(double seconds) { return clamp(seconds, 0, 3600); }
Vec2 asPlace(Vec2 place) {
  return {clamp(place.x, -farthestPlace, farthestPlace), clamp(place.y, -farthestPlace, farthestPlace)};
}

/// At most the sound's duration, where it has ended.
double asPosition(double seconds, const Sound& sound, bool loops) {
  return loops ? wrap(clamp(seconds, 0, 1e9), 0, sound.duration()) : clamp(seconds, 0, sound.duration());
}

PlayOptions withinRanges(PlayOptions options, const Sound& sound) {
  options.volume = asVolume(options.volume);
  options.pitch = asPitch(options.pitch);
  options.pan = asPan(options.pan);
  options.fadeIn = asFade(options.fadeIn);
  options.offset = asPosition(options.offset, sound, options.loop);
  options.limit = std::clamp(options.limit, 0, Audio::maxVoices);
  if (options.place) options.place = asPlace(*options.place);
  if (options.range) options.range = clamp(*options.range, 0, farthestPlace);
  return options;
}

}  // namespace

bool areAudioNumbers(std::initializer_list<double> values) {
  if (std::ranges::none_of(values, [](double value) { return std::isnan(value); })) return true;
  warnOnce("a call to Audio was ignored, as it was given NaN");
  return false;
}

Playback* Audio::find(Voice voice) {
  const auto found = std::ranges::find(playbacks_, voice, &Playback::voice);
  return found == playbacks_.end() ? nullptr : &*found;
}

const Playback* Audio::findPlaying(Voice voice) const {
  const auto found = std::ranges::find(playbacks_, voice, &Playback::voice);
  return found == playbacks_.end() || found->fadeOut ? nullptr : &*found;
}

bool Audio::playing(Voice voice) const { return findPlaying(voice) != nullptr; }

Voice Audio::play(const Sound& sound, const PlayOptions& options) { return start(sound, options, false); }

Voice Audio::start(const Sound& sound, const PlayOptions& options, bool isMusic) {
  const Vec2 place = options.place.value_or(Vec2{});
  if (sound.empty() || !areAudioNumbers({options.volume, options.pitch, options.pan, options.fadeIn, options.offset,
                                         place.x, place.y, options.range.value_or(0)})) {
    return {};
  }
  Playback playback{.sound = sound, .options = withinRanges(options, sound), .isMusic = isMusic};
  playback.position = playback.options.offset;
  if (playback.position >= sound.duration() || !makeRoomFor(playback, playbacks_, soundscape_)) return {};
  playback.voice = {++lastId_};
  playbacks_.push_back(std::move(playback));
  return playbacks_.back().voice;
}

void Audio::stop(Voice voice, double fadeOut) {
  if (Playback* const found = find(voice); found && areAudioNumbers({fadeOut}))
    found->fadeOut = asFade(std::min(fadeOut, found->fadeOut.value_or(fadeOut)));
}

void Audio::setVolume(Voice voice, double volume) {
  if (Playback* const found = find(voice); found && areAudioNumbers({volume})) found->options.volume = asVolume(volume);
}

void Audio::setPitch(Voice voice, double pitch) {
  if (Playback* const found = find(voice); found && areAudioNumbers({pitch})) found->options.pitch = asPitch(pitch);
}

void Audio::setPan(Voice voice, double pan) {
  if (Playback* const found = find(voice); found && areAudioNumbers({pan})) found->options.pan = asPan(pan);
}

void Audio::setPlace(Voice voice, Vec2 place) {
  if (Playback* const found = find(voice); found && areAudioNumbers({place.x, place.y}))
    found->options.place = asPlace(place);
}

void Audio::pause(Voice voice) {
  if (Playback* const found = find(voice)) found->paused = true;
}

void Audio::resume(Voice voice) {
  if (Playback* const found = find(voice)) found->paused = false;
}

bool Audio::paused(Voice voice) const {
  const Playback* const found = findPlaying(voice);
  return found && isHeld(*found, soundscape_);
}

void Audio::seek(Voice voice, double seconds) {
  // A game that keeps a voice on its own clock asks on every step for the place where the voice already is.
  constexpr double rounding = 1e-6;
  if (!playing(voice) || !areAudioNumbers({seconds})) return;
  Playback& playback = *find(voice);
  const double wanted = asPosition(seconds, playback.sound, playback.options.loop);
  if (wanted >= playback.sound.duration()) return stop(voice);
  if (std::abs(wanted - playback.position) > rounding) ++playback.seeks;
  playback.position = wanted;
}

double Audio::position(Voice voice) const {
  const Playback* const found = findPlaying(voice);
  return found ? found->position : 0;
}

void Audio::seek(SoundGroup group, double seconds) {
  for (const Playback& each : playbacks_) {
    if (each.options.group == group) seek(each.voice, seconds);
  }
}

double Audio::position(SoundGroup group) const {
  double newest = 0;
  for (const Playback& each : playbacks_) {
    if (each.options.group == group && !each.fadeOut) newest = each.position;
  }
  return newest;
}

void Audio::stop(SoundGroup group, double fadeOut) {
  if (!areAudioNumbers({fadeOut})) return;
  if (group == SoundGroup::Music) stopMusic(fadeOut);
  for (const Playback& each : playbacks_) {
    if (each.options.group == group) stop(each.voice, fadeOut);
  }
}

Voice Audio::playMusic(const Sound& music, const MusicOptions& options) {
  if (!areAudioNumbers({options.volume, options.crossFade, options.offset})) return {};
  askedForMusic_ = true;
  const bool goesOn = playing(music_) && find(music_)->sound == music;
  if (goesOn) setVolume(music_, options.volume);
  if (goesOn && !options.loop) playedOnce_ = music;
  if (goesOn || (!options.loop && !music.empty() && playedOnce_ == music)) return music_;
  stopMusic(options.crossFade);
  const PlayOptions asMusic{.volume = options.volume,
                            .loop = options.loop,
                            .fadeIn = options.crossFade,
                            .group = SoundGroup::Music,
                            .offset = options.offset};
  music_ = start(music, asMusic, true);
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
  if (areAudioNumbers({volume})) groupVolumes_[static_cast<int>(group)] = asVolume(volume);
}

void Audio::setMasterVolume(double volume) {
  if (areAudioNumbers({volume})) masterVolume_ = asVolume(volume);
}

void Audio::advance(double dt) {
  for (Playback& each : playbacks_) {
    const double played = isHeld(each, soundscape_) ? 0 : dt;
    each.position += played * each.options.pitch;
    if (each.options.loop) each.position = wrap(each.position, 0, each.sound.duration());
    each.age += played;
    each.fresh = false;
    if (each.fadeOut) each.level = *each.fadeOut > 0 ? each.level - dt / *each.fadeOut : 0;
  }
  soundscape_.listenersAreFresh = false;
  if (!std::exchange(askedForMusic_, false)) playedOnce_ = {};
  std::erase_if(playbacks_,
                [](const Playback& each) { return each.level <= 0 || each.position >= each.sound.duration(); });
}

}  // namespace gesso
