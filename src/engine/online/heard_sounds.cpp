#include "engine/online/heard_sounds.hpp"

#include "engine/audio/audio_access.hpp"

#include <algorithm>
#include <cmath>

namespace gesso::online {
namespace {

/// A sound that comes to be known later than this is taken up where it has got to, if it still plays.
constexpr double longestLateness = 0.3;
constexpr double cancellingFade = 0.03;

/// A step that synthesises a sound makes a new one each time that it is run.
bool isSameSound(const Sound& a, const Sound& b) {
  return a == b || (a.duration() == b.duration() && hashState(a) == hashState(b));
}

/// Other players' cameras are not heard here. Someone who has none, such as a spectator, hears them all.
detail::Soundscape asHeardBy(int player, detail::Soundscape soundscape) {
  const auto isAnothers = [&](const detail::SoundListener& each) { return each.player && each.player != player; };
  if (!std::ranges::all_of(soundscape.listeners, isAnothers)) std::erase_if(soundscape.listeners, isAnothers);
  return soundscape;
}

}  // namespace

HeardSounds::HeardSounds(Audio own) : audio_(std::move(own)) { detail::AudioAccess::playbacks(audio_).clear(); }

void HeardSounds::rollBack(std::int64_t steps) {
  for (Heard& each : heard_) {
    each.doubted = each.doubted || each.step >= steps;
    each.lastSeen = std::min(each.lastSeen, steps);
    each.latest.fadeOut.reset();
  }
  heardSteps_ = std::min(heardSteps_, steps);
}

HeardSounds::Heard* HeardSounds::find(Voice inGame) {
  const auto found =
      std::ranges::find_if(heard_, [&](const Heard& each) { return !each.doubted && each.latest.voice == inGame; });
  return found == heard_.end() ? nullptr : &*found;
}

void HeardSounds::follow(const Playback& playback, std::int64_t step) {
  Heard* heard = find(playback.voice);
  if (!heard && playback.fresh) {
    for (Heard& each : heard_) {
      const bool nearer = !heard || std::abs(each.step - step) < std::abs(heard->step - step);
      if (each.doubted && nearer && isSameSound(each.latest.sound, playback.sound)) heard = &each;
    }
    if (heard) heard->step = step;
  }
  // One that is not fresh began before a snapshot, and so before any step that can be rolled back.
  if (!heard) heard = &heard_.emplace_back(Heard{playback, playback.fresh ? step : -1});
  heard->latest = playback;
  heard->lastSeen = step + 1;
  heard->doubted = false;
}

void HeardSounds::hear(const Simulation& simulation) {
  if (simulation.steps() <= heardSteps_) return;
  heardSteps_ = simulation.steps();
  for (const Playback& playback : simulation.audio().playbacks()) follow(playback, heardSteps_ - 1);
}

void HeardSounds::settle(const Simulation& shown, std::int64_t confirmed, bool catchingUp, int player) {
  detail::AudioAccess::soundscape(audio_) = asHeardBy(player, detail::AudioAccess::soundscape(shown.audio()));
  std::vector<Playback>& playing = detail::AudioAccess::playbacks(audio_);
  playing.clear();
  // While the game is behind where it has been, a sound of its future may yet come true.
  const auto cancelled = [&](const Heard& each) { return each.doubted && each.step < shown.steps(); };
  for (Heard& each : heard_) {
    if (each.doubted && !cancelled(each)) continue;
    Playback playback = each.latest;
    if (each.doubted) playback.fadeOut = cancellingFade;
    const bool alive = !each.doubted && each.lastSeen >= shown.steps();
    const bool resumes = each.stopped && alive && !playback.fadeOut;
    const double lateness = playback.age + static_cast<double>(shown.steps() - each.lastSeen) * shown.dt();
    const bool begins =
        !catchingUp && each.voice == Voice() && !playback.fadeOut && (alive || lateness <= longestLateness);
    playback.fresh = begins || resumes;
    if (playback.fresh) each.voice = {++lastVoice_};
    if (begins && lateness <= longestLateness && !playback.options.loop && !playback.isMusic && playback.seeks == 0) {
      playback.position = playback.options.offset;
      playback.age = 0;
    }
    playback.voice = each.voice;
    const bool stops = playback.fadeOut && !each.stopped;
    each.stopped = !playback.fresh && (each.stopped || stops);
    if (each.voice != Voice() && (alive || playback.fresh || stops)) playing.push_back(std::move(playback));
  }
  std::erase_if(heard_, [&](const Heard& each) { return each.doubted ? cancelled(each) : each.lastSeen < confirmed; });
}

}  // namespace gesso::online
