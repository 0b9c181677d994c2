#pragma once

#include <gesso/audio/audio.hpp>
#include <gesso/input/input.hpp>
#include <gesso/math/random.hpp>
#include <gesso/math/rect.hpp>
#include <gesso/state/state.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace gesso {

class BackgroundWork;

namespace detail {
class Session;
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

  /// What the player is doing.
  const Input& input() const;
  /// Creates an action or replaces its keys.
  void bind(std::string_view action, std::vector<Key> keys);
  /// Asks for typed text and auto-repeat to reach the next step. Call it on every step while a text field has the
  /// focus; otherwise the system's input method stays out of the way of the game's keys.
  void captureText();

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

  /// Plays sounds and music.
  Audio& audio();

  // Saves. A slot is any name of 1 to 64 bytes. Headless runs, replays and tests keep their saves in memory.

  /// Replaces what the slot holds. A failure to write the file is reported, and leaves the old one whole.
  template <typename T>
  void save(std::string_view slot, const T& value) {
    static_assert(
        !std::is_aggregate_v<T> || detail::HasFields<T> || requires { std::size(value); },
        "gesso: add GESSO_FIELDS(...) to a struct that is saved, so that it can gain and lose fields later");
    setSave(slot, serializeState(value));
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
  void eraseSave(std::string_view slot) { setSave(slot, std::nullopt); }
  /// Whether the disk or the browser's storage is refusing a save, being full or blocked: true from the step after the
  /// failure until a later save gets everything through. The slots still hold their values until the run ends.
  bool saveFailed() const;

  /// Ends the run after this step.
  void quit();

 private:
  friend class detail::Session;
  explicit Step(detail::Session& session) : session_(session) {}
  void setSave(std::string_view slot, std::optional<std::string> text);
  Result<void> readSave(std::string_view slot, detail::StateView into) const;

  detail::Session& session_;
};

}  // namespace gesso
