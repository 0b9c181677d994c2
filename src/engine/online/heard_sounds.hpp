#pragma once

#include "engine/game/simulation.hpp"

namespace gesso::online {

/// What the speakers play of a game whose steps are run more than once. A sound that a step asks for again is the one
/// that is already playing, even if it has moved by a few steps; one that is no longer asked for stops.
class HeardSounds {
 public:
  /// The volumes stay those of `own`: they are the player's, not the match's.
  explicit HeardSounds(Audio own);

  /// The steps after the first `steps` are about to be run again.
  void rollBack(std::int64_t steps);
  /// Call it after each step. One that has been heard, and not rolled back, is passed over.
  void hear(const Simulation& simulation);
  /// Makes `audio` from all that was heard since the last call. Nothing begins while the game is catching up.
  /// `player` is this machine's seat, or -1.
  void settle(const Simulation& shown, std::int64_t confirmed, bool catchingUp, int player);
  /// For a `Mixer` to follow.
  const Audio& audio() const { return audio_; }

 private:
  struct Heard {
    Playback latest;  ///< As the game last had it, under the game's voice.
    std::int64_t step = 0;
    std::int64_t lastSeen = 0;
    Voice voice{};  ///< The speakers', once it has begun.
    bool doubted = false;
    bool stopped = false;
  };

  Heard* find(Voice inGame);
  void follow(const Playback& playback, std::int64_t step);

  std::vector<Heard> heard_;
  std::int64_t heardSteps_ = 0;
  std::uint64_t lastVoice_ = 0;
  Audio audio_;
};

}  // namespace gesso::online
