// Voice stealing: which sound gives way when there are too many.

#include "engine/audio/voice_limits.hpp"

#include "engine/audio/hearing.hpp"

#include <algorithm>
#include <tuple>

namespace gesso {
namespace {

/// No sound cuts off one of a higher rank.
auto rankOf(const Playback& playback, bool inEarshot) {
  const PlayOptions& options = playback.options;
  const bool leads = options.group == SoundGroup::Speech || options.group == SoundGroup::Music;
  return std::tuple(playback.isMusic, options.priority, leads, inEarshot || options.loop);
}

/// How much a voice would be missed. Within a rank, one of many copies of a short sound is missed least, so a burst of
/// hits takes its room from itself and not from a long line that nobody marked as speech.
auto worthOf(const Playback& playback, std::ptrdiff_t copies, const detail::Soundscape& soundscape) {
  const PlayOptions& options = playback.options;
  const bool inEarshot = isInEarshot(options, soundscape);
  return std::tuple(rankOf(playback, inEarshot), options.loop, inEarshot, options.group == SoundGroup::Interface,
                    playback.sound.duration() / static_cast<double>(copies));
}

std::ptrdiff_t copiesOf(const Sound& sound, std::span<const Playback> playbacks) {
  return std::ranges::count_if(playbacks, [&](const Playback& each) { return !each.fadeOut && each.sound == sound; });
}

/// Stops the voice that is worth least, and the oldest of equals. It is one of the newcomer's sound if `ownKind`.
bool stealVoice(const Playback& newcomer, bool ownKind, std::vector<Playback>& playbacks,
                const detail::Soundscape& soundscape) {
  Playback* weakest = nullptr;
  decltype(worthOf(newcomer, 1, soundscape)) least;
  const Sound* counted = nullptr;
  std::ptrdiff_t copies = 0;
  for (Playback& each : playbacks) {
    if (each.fadeOut || (ownKind && each.sound != newcomer.sound)) continue;
    if (!counted || *counted != each.sound) copies = copiesOf(each.sound, playbacks);
    counted = &each.sound;
    const auto worth = worthOf(each, copies, soundscape);
    if (weakest && worth >= least) continue;
    weakest = &each;
    least = worth;
  }
  if (!weakest || rankOf(newcomer, isInEarshot(newcomer.options, soundscape)) < std::get<0>(least)) return false;
  weakest->fadeOut = 0;
  if (weakest->fresh) playbacks.erase(playbacks.begin() + (weakest - playbacks.data()));
  return true;
}

}  // namespace

bool makeRoomFor(const Playback& newcomer, std::vector<Playback>& playbacks, const detail::Soundscape& soundscape) {
  if (newcomer.options.limit == 0) return false;
  while (copiesOf(newcomer.sound, playbacks) >= newcomer.options.limit) {
    if (!stealVoice(newcomer, true, playbacks, soundscape)) return false;
  }
  const auto playing = std::ranges::count_if(playbacks, [](const Playback& each) { return !each.fadeOut; });
  if (playing >= Audio::maxVoices && !stealVoice(newcomer, false, playbacks, soundscape)) return false;

  // The mixer has room for only so many that are fading out.
  if (playbacks.size() >= std::size_t{3} * Audio::maxVoices) {
    const auto oldest = std::ranges::find_if(playbacks, [](const Playback& each) { return each.fadeOut > 0; });
    if (oldest != playbacks.end()) oldest->fadeOut = 0;
    std::erase_if(playbacks, [](const Playback& each) { return each.fresh && each.fadeOut == 0.0; });
  }
  return true;
}

}  // namespace gesso
