#pragma once

#include <gesso/engine/audio/audio.hpp>

#include <array>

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
  };

  static Saved save(const Audio& audio);
  /// False if no game could have brought it about.
  static bool restore(Saved saved, Audio& audio);
  static std::vector<Playback>& playbacks(Audio& audio) { return audio.playbacks_; }
};

}  // namespace gesso::detail
