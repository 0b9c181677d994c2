#pragma once

#include <gesso/engine/audio/audio.hpp>
#include <gesso/engine/game/multiplayer.hpp>
#include <gesso/engine/game/window_control.hpp>
#include <gesso/sim/input/input.hpp>
#include <gesso/sim/math/random.hpp>
#include <gesso/sim/math/rect.hpp>
#include <gesso/sim/state/state.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace gesso {

class BackgroundWork;
class Step;

namespace detail {
class Simulation;
/// Notes that a menu is being updated, and returns the step in which one last was.
std::int64_t noteMenu(Step& step);
}  // namespace detail

/// All that enters a game and all that leaves it, for the length of one `update`.
/// A game that reads nothing else can be recorded, replayed and rewound.
class Step {
 public:
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;

  /// The game seconds that this step covers; 0 in `start`.
  double dt() const;
  /// How many steps came before this one.
  std::int64_t index() const;
  /// The game seconds before this step.
  double time() const;

  /// The logical size, which changes only with `Scaling::Resize`.
  Vec2 size() const;
  /// The logical size, as a rectangle from (0, 0).
  Rect bounds() const { return {0, 0, size().x, size().y}; }

  /// The game's random numbers, which `--seed` seeds.
  Random& random();

  /// What the player is doing; or all the players together.
  const Input& input() const;
  /// Creates an action or replaces its keys, for every player.
  void bind(std::string_view action, std::vector<Key> keys);
  /// Asks for typed and pasted text and auto-repeat to reach the next step. Call it on every step while a text field
  /// has the focus; otherwise the system's input method stays out of the way of the game's keys.
  void captureText();
  /// The same for a field in that part of the canvas, under which an input method then shows its text and candidates.
  void captureText(const Rect& field);
  /// Has `key` reach the next step even if the runner has a use for it, as it has for its pause key. A `Menu` asks for
  /// Escape in this way.
  void captureKey(Key key);
  /// Shakes every pad here, with a strength from 0 to 1, for up to 10 seconds. It replaces any shaking before it.
  void rumble(double strength, double seconds = 0.2);

  // Several players, in a game that has `static constexpr MultiplayerOptions multiplayer`.

  /// Every seat, taken or not.
  std::span<PlayerSeat> players();
  /// From 0 to `maxPlayers` - 1.
  PlayerSeat& player(int index);
  /// How many have joined.
  int playerCount() const;
  /// Whether a press takes a free seat, as it does at first. Online, a newcomer watches until this is true again.
  void allowJoining(bool allowed);
  /// Whether this game is a match: one that several machines play together.
  bool online() const;
  /// Puts this game aside after this step, and plays a new one online. When that match ends, this game goes on.
  /// It does nothing in a match, a replay or a headless run.
  void playOnline(MatchRequest request);

  // The game's own flags, from `RunOptions::flags`. An unknown name is reported once, and reads as empty, 0 or off.
  /// Its value, as text.
  std::string_view flagText(std::string_view name) const;
  /// Its value, as a number.
  double flagNumber(std::string_view name) const;
  /// Whether a switch was given.
  bool flagOn(std::string_view name) const { return flagText(name) == "true"; }

  /// How many items of `work` the game may treat as done. In a window this never waits. Headless it waits for them
  /// all, and a replay waits for the number that was recorded. Always 0 in `start`.
  int observe(const BackgroundWork& work);

  /// Full screen, size, title, cursor, focus and closing.
  WindowControl& window();

  /// Plays sounds and music.
  Audio& audio();

  // Saves. A slot is any name of 1 to 64 bytes. Headless runs, replays and tests keep their saves in memory.

  /// Replaces what the slot holds. A file that this run has not loaded whole is first kept as a backup.
  template <typename T>
  void save(std::string_view slot, const T& value) {
    writeSave(slot, detail::viewOf(value));
  }
  /// `fallback` if the slot is empty, and for any field that the save lacks. An error if the save is damaged.
  template <typename T>
  Result<T> load(std::string_view slot, T fallback = T{}) const {
    if (const Result<void> read = readSave(slot, detail::viewOf(fallback)); !read) return read.error();
    return fallback;
  }
  /// Whether the slot holds anything.
  bool hasSave(std::string_view slot) const;
  /// Empties the slot.
  void eraseSave(std::string_view slot);
  /// Whether the latest save to some slot was not made. For a value that cannot be saved, that is known at once; for a
  /// full or blocked disk, from the next step on. It stays true until a later save gets through.
  bool saveFailed() const;
  /// Whether another window or browser tab has changed the slot since this run last loaded or saved it. Ask on every
  /// step; when it is true, load the slot, merge it with what the game has, and save.
  bool saveChanged(std::string_view slot);

  // Recordings. Each holds the run from its beginning, in NAME.replay beside the saves. A name is 1 to 64 bytes.

  /// Writes the run so far, this step included: for a "report a bug" button. A web page offers it as a download.
  void keepRecording(std::string_view name);
  /// The same, and goes on writing each later step before it runs, so that the file holds a crash too.
  void startRecording(std::string_view name);

  /// Ends the run after this step.
  void quit();

 private:
  friend class detail::Simulation;
  friend std::int64_t detail::noteMenu(Step& step);
  explicit Step(detail::Simulation& simulation) : simulation_(simulation) {}
  std::int64_t noteMenu();
  void writeSave(std::string_view slot, detail::StateView value);
  Result<void> readSave(std::string_view slot, detail::StateView into) const;

  detail::Simulation& simulation_;
};

}  // namespace gesso
