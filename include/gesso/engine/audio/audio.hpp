#pragma once

#include <gesso/engine/audio/sound.hpp>

#include <optional>

namespace gesso {

namespace detail {
struct AudioAccess;
}

/// Sounds whose volume the player sets together.
enum class SoundGroup { Effects, Music, Speech, Interface };

/// A number out of range is brought into it. With a NaN, the call is reported and does nothing.
struct PlayOptions {
  double volume = 1;  ///< Multiplies the samples; from 0 to 16.
  double pitch = 1;   ///< Multiplies the speed, so 2 is an octave up; from 1/16 to 16.
  double pan = 0;     ///< From -1, only left, to 1, only right.
  bool loop = false;
  double fadeIn = 0;  ///< Seconds.
  SoundGroup group = SoundGroup::Effects;
  double offset =
      0;  ///< Seconds into the sound at which it starts. Past the end, a loop wraps and any other is silent.
};

/// How `Audio::playMusic` plays.
struct MusicOptions {
  double volume = 1;
  double crossFade = 0;  ///< Seconds over which it comes in while the music before it goes out.
  bool loop = true;
  double offset = 0;  ///< As in `PlayOptions`. Music that is already playing is not moved.
};

/// Names one playing of a sound. It is safe to use after that has ended.
struct Voice {
  std::uint64_t id = 0;
  GESSO_FIELDS(id)

  friend bool operator==(Voice, Voice) = default;
};

/// A sound that a game has asked for.
struct Playback {
  Sound sound{};
  PlayOptions options{};
  Voice voice{};
  double position = 0;              ///< Seconds into the sound.
  double age = 0;                   ///< Game seconds since it was asked for.
  std::optional<double> fadeOut{};  ///< Once it is stopped: the seconds that it takes from full level to none.
  bool fresh = true;                ///< Whether it was asked for in the latest step.
  double level = 1;                 ///< What the fade-out has left of it.
  bool isMusic = false;             ///< Whether `playMusic` started it.
};

/// What a game wants heard. It is a plain value on game time that makes no sound itself, so its answers are the same
/// with any device or none, and a rewound game resumes its music at the right bar. A `Mixer` follows it.
class Audio {
 public:
  /// With this many playing, the oldest gives way to a new one; loops and music go last.
  static constexpr int maxVoices = 64;

  /// Starts a sound, over any others. An empty one plays nothing.
  Voice play(const Sound& sound, const PlayOptions& options = {});
  /// Ends a voice, at once or with a fade. A second call can only hasten that.
  void stop(Voice voice, double fadeOut = 0);
  /// False once it has ended or was stopped.
  bool playing(Voice voice) const;
  /// Changes a voice's volume as it plays.
  void setVolume(Voice voice, double volume);
  /// Changes a voice's pitch as it plays.
  void setPitch(Voice voice, double pitch);
  /// Changes a voice's pan as it plays.
  void setPan(Voice voice, double pan);

  /// Replaces the music. If that sound is already the music, it plays on at the new volume. Music that does not loop
  /// plays once for as long as it is asked for on every step.
  Voice playMusic(const Sound& music, const MusicOptions& options = {});
  /// Ends the music, and any that is still fading out, at once or with a fade.
  void stopMusic(double fadeOut = 0);

  /// Multiplies the volume of every sound in `group`.
  void setVolume(SoundGroup group, double volume);
  double volume(SoundGroup group) const { return groupVolumes_[static_cast<int>(group)]; }
  /// Multiplies the volume of every sound.
  void setMasterVolume(double volume);
  double masterVolume() const { return masterVolume_; }

  // For a loop of your own: advance, update the game, let the mixer follow.

  /// Moves on by the step that has passed, and forgets the sounds that have ended or faded out.
  void advance(double dt);
  /// What should be heard now.
  std::span<const Playback> playbacks() const { return playbacks_; }

 private:
  friend struct detail::AudioAccess;

  Playback* find(Voice voice);

  std::vector<Playback> playbacks_;
  std::uint64_t lastId_ = 0;
  Voice music_;
  Sound playedOnce_;            ///< The music, if it does not loop and has been asked for without a break.
  bool askedForMusic_ = false;  ///< In the latest step.
  double groupVolumes_[4] = {1, 1, 1, 1};
  double masterVolume_ = 1;
};

}  // namespace gesso
