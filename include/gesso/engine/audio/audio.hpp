#pragma once

#include <gesso/engine/audio/sound.hpp>
#include <gesso/sim/math/rect.hpp>

#include <array>
#include <optional>

namespace gesso {

class Camera;

namespace detail {
struct AudioAccess;
}

/// Sounds that are turned up, paused and filtered together.
enum class SoundGroup { Effects, Music, Speech, Interface };

/// A number out of range is brought into it. With a NaN, the call is reported and does nothing.
struct PlayOptions {
  double volume = 1;  ///< Multiplies the samples; from 0 to 16.
  double pitch = 1;   ///< Multiplies the speed, so 2 is an octave up; from 1/16 to 16.
  double pan = 0;     ///< From -1, only left, to 1, only right.
  bool loop = false;
  double fadeIn = 0;  ///< Seconds.
  SoundGroup group = SoundGroup::Effects;
  /// Seconds into the sound at which it starts. Past the end, a loop wraps and any other is silent.
  double offset = 0;
  int priority = 0;  ///< When there are too many, the lowest gives way. None cuts off a higher one.
  int limit = 64;    ///< The most voices of this sound at once, from 0 to 64. The oldest gives way.
  /// Where in the world it is, which pans it and fades it with distance. See `Audio::hearFrom`.
  std::optional<Vec2> place{};
  /// World pixels from a view's centre at which a placed sound has faded to nothing. If left out, it is heard in full
  /// anywhere in view, and fades over half a view's width beyond.
  std::optional<double> range{};

  /// Reads the saves of 0.1.
  static void migrate(SavedState& saved);
};

/// How `Audio::playMusic` plays.
struct MusicOptions {
  double volume = 1;
  double crossFade = 0;  ///< Seconds over which it comes in while the music before it goes out.
  bool loop = true;
  double offset = 0;  ///< As in `PlayOptions`. Music that is already playing is not moved.

  /// Reads the saves of 0.1.
  static void migrate(SavedState& saved);
};

/// The room that a group sounds in.
struct ReverbOptions {
  double volume = 0.4;  ///< Of the echoes, from 0, which is none, to 4. At 1 they have about the sound's own energy.
  double decay = 1.5;   ///< Seconds in which they fall by 60 dB; from 0.1 to 30.
  double treble = 0.5;  ///< The part of that time that they last at 4 kHz; from 0.1, soft walls, to 1, hard ones.
};

/// How a group makes way for another.
struct DuckingOptions {
  SoundGroup under = SoundGroup::Speech;  ///< It is turned down while any sound of this group is heard.
  double volume = 0.3;                    ///< What it is turned down to; from 0 to 1, which is no ducking.
  double attack = 0.1;                    ///< Seconds that it takes to go down.
  double release = 0.6;                   ///< Seconds that it takes to come back.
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
  double age = 0;                   ///< Game seconds since it was asked for, but for pauses.
  std::optional<double> fadeOut{};  ///< Once it is stopped: the seconds that it takes from full level to none.
  bool fresh = true;                ///< Whether it was asked for in the latest step.
  double level = 1;                 ///< What the fade-out has left of it.
  bool isMusic = false;             ///< Whether `playMusic` started it.
  bool paused = false;              ///< By itself. Its group may be paused too.
  std::uint32_t seeks = 0;          ///< How often it has been moved.
};

namespace detail {

inline constexpr int soundGroupCount = 4;
/// A low-pass filter at this many hertz is off.
inline constexpr double openCutoff = 20000;

struct SoundGroupSettings {
  bool paused = false;
  bool hasEffects = false;  ///< Whether any of the following has ever been set.
  double cutoff = openCutoff;
  ReverbOptions reverb{.volume = 0};
  DuckingOptions ducking{.volume = 1};
};

/// What matters to the ear of a camera.
struct SoundListener {
  Rect view{0, 0, 800, 600};  ///< On the screen.
  Vec2 center{400, 300};      ///< In the world.
  Vec2 right{1, 0};           ///< The direction in the world that is to the right on the screen.
  double zoom = 1;
  std::optional<int> player{};
};

/// How a game has its sounds heard. Unlike the volumes, it is the same for all the players of a match.
struct Soundscape {
  std::array<SoundGroupSettings, soundGroupCount> groups{};
  std::vector<SoundListener> listeners{};
  bool listenersAreFresh = false;  ///< Whether they were given in the latest step.
  Vec2 screen{800, 600};           ///< It stands in for a listener until there is one.
};

}  // namespace detail

/// What a game wants heard. It is a plain value on game time that makes no sound itself, so its answers are the same
/// with any device or none, and a rewound game resumes its music at the right bar. A `Mixer` follows it.
///
///     step.audio().hearFrom(camera);
///     step.audio().play(hit, {.limit = 6, .place = enemy.position});
///     step.audio().setLowPass(SoundGroup::Music, underWater ? 500 : 20000);
class Audio {
 public:
  /// With this many playing, the one that will be missed least gives way to a new one.
  static constexpr int maxVoices = 64;

  /// Starts a sound, over any others. An empty one plays nothing, nor does one that finds no room.
  Voice play(const Sound& sound, const PlayOptions& options = {});
  /// Ends a voice, at once or with a fade. A second call can only hasten that.
  void stop(Voice voice, double fadeOut = 0);
  /// False once it has ended or was stopped. A pause does not change it.
  bool playing(Voice voice) const;
  /// Changes a voice's volume as it plays.
  void setVolume(Voice voice, double volume);
  /// Changes a voice's pitch as it plays.
  void setPitch(Voice voice, double pitch);
  /// Changes a voice's pan as it plays.
  void setPan(Voice voice, double pan);
  /// Moves a voice in the world as it plays.
  void setPlace(Voice voice, Vec2 place);

  /// Holds a voice where it is.
  void pause(Voice voice);
  /// Lets it go on, once its group is not paused either.
  void resume(Voice voice);
  /// Whether it is playing, but held by its own pause or its group's.
  bool paused(Voice voice) const;
  /// Goes on from so many seconds into the sound. Past the end, a loop wraps and any other ends.
  void seek(Voice voice, double seconds);
  /// Seconds into the sound; 0 if it is not playing.
  double position(Voice voice) const;

  /// Holds every voice of a group. Those that are started meanwhile wait too.
  void pause(SoundGroup group) { settingsOf(group).paused = true; }
  /// Lets them go on, but for those that were paused one by one.
  void resume(SoundGroup group) { settingsOf(group).paused = false; }
  /// Whether the group as a whole is paused.
  bool paused(SoundGroup group) const { return soundscape_.groups[static_cast<int>(group)].paused; }
  /// Moves every voice that is playing in a group.
  void seek(SoundGroup group, double seconds);
  /// That of the newest voice that is playing in a group; 0 with none.
  double position(SoundGroup group) const;
  /// Ends every voice of a group, at once or with a fade.
  void stop(SoundGroup group, double fadeOut = 0);

  /// Placed sounds are heard as `camera` now sees them; until the first call, as the screen does. Call it on every
  /// step, once for each of up to 16 views: the calls of one step replace those of the steps before.
  /// Online, a camera that names its `player` is heard only on that player's machine.
  void hearFrom(const Camera& camera, std::optional<int> player = {});

  /// Muffles a group: it is 3 dB down at `cutoff` hertz, and falls by 12 dB an octave. From 20 to 20,000, which is off.
  void setLowPass(SoundGroup group, double cutoff);
  /// Adds a room's echoes to a group.
  void setReverb(SoundGroup group, const ReverbOptions& options = {});
  /// Turns a group down whenever another is heard. It replaces the group's earlier ducking.
  void setDucking(SoundGroup group, const DuckingOptions& options = {});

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
  const Playback* findPlaying(Voice voice) const;
  Voice start(const Sound& sound, const PlayOptions& options, bool isMusic);
  detail::SoundGroupSettings& settingsOf(SoundGroup group) { return soundscape_.groups[static_cast<int>(group)]; }

  std::vector<Playback> playbacks_;
  std::uint64_t lastId_ = 0;
  Voice music_;
  Sound playedOnce_;            ///< The music, if it does not loop and has been asked for without a break.
  bool askedForMusic_ = false;  ///< In the latest step.
  double groupVolumes_[detail::soundGroupCount] = {1, 1, 1, 1};
  double masterVolume_ = 1;
  detail::Soundscape soundscape_;
};

}  // namespace gesso
