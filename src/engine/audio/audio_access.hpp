#pragma once

#include <gesso/engine/audio/audio.hpp>

#include <array>

namespace gesso {

/// No sound is further from the origin, so that distances stay finite.
inline constexpr double farthestPlace = 1e15;
inline constexpr std::size_t maxListeners = 16;

/// Reports a NaN among them.
bool areAudioNumbers(std::initializer_list<double> values);

/// Whether it is paused, by itself or with its group.
inline bool isHeld(const Playback& playback, const detail::Soundscape& soundscape) {
  return playback.paused || soundscape.groups[static_cast<int>(playback.options.group)].paused;
}

}  // namespace gesso

namespace gesso::detail {

struct AudioAccess {
  /// All of an `Audio`, as state.
  struct Saved {
    std::vector<Playback> playbacks{};
    std::uint64_t lastId = 0;
    Voice music{};
    Sound playedOnce{};
    bool askedForMusic = false;
    std::array<double, 4> groupVolumes{};
    double masterVolume = 1;
    Soundscape soundscape{};
  };

  static Saved save(const Audio& audio);
  /// False if no game could have brought it about.
  static bool restore(Saved saved, Audio& audio);
  static std::vector<Playback>& playbacks(Audio& audio) { return audio.playbacks_; }
  static Soundscape& soundscape(Audio& audio) { return audio.soundscape_; }
  static const Soundscape& soundscape(const Audio& audio) { return audio.soundscape_; }
};

}  // namespace gesso::detail
