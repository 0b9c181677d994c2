#pragma once

#include <gesso/engine/game/game.hpp>
#include <gesso/engine/game/options.hpp>
#include <gesso/sim/state/state.hpp>

namespace gesso {

/// What the command line and the player's saves would give the game.
struct HarnessOptions {
  std::uint64_t seed = 1;
  std::vector<std::pair<std::string, std::string>> flags{};  ///< Values for the game's own flags, by name.
  /// The text of the saves that the game finds, by slot: from `serializeState`, a file, or another harness's `saves`.
  std::vector<std::pair<std::string, std::string>> saves{};
  int players = 0;  ///< How many have joined at the start, as with `--players`.
  /// The name that `gesso_add_game` was given, to play with that game's tweak file rather than the code's own values.
  /// The test must be built into the same folder as the game.
  std::string tweaksOf{};
};

/// How close a picture must be for `HarnessBase::matchGolden`.
struct GoldenOptions {
  int tolerance = 2;        ///< Levels by which a channel may differ. Processors differ by 1.
  int differentPixels = 0;  ///< How many pixels may be beyond the tolerance.
};

/// The part of `Harness` that does not depend on the game's type.
class HarnessBase {
 public:
  // Input reaches the next step. For an action these use its first key. In a game for several, `player` names the seat
  // that it is for; without one, it goes to whoever has that key.
  /// Presses, and keeps it down until `release`.
  void hold(Control control, int player = -1);
  /// Lets go of what `hold` pressed.
  void release(Control control, int player = -1);
  /// Presses, runs one step, and releases.
  void tap(Control control, int player = -1);
  /// Any other input.
  void send(const InputEvent& event);
  /// Changes a tweak to `text`, as its file would have it. Empty text gives it the code's value again.
  void setTweak(std::string_view name, std::string_view text);

  /// Runs `count` steps, or fewer if the game quits. Loading completes as it does headless.
  void step(std::int64_t count = 1);
  /// How many steps have run.
  std::int64_t steps() const;
  /// Whether the game has called `Step::quit`.
  bool hasQuit() const;

  /// The sounds that the game has asked for since the last call, as they were asked for.
  std::vector<Playback> takeSounds();
  /// The shakings of pads that the game has asked for since the last call.
  std::vector<RumbleRequest> takeRumbles();
  /// What the latest step gave to `Step::playOnline`; null if it did not call that.
  const MatchRequest* matchRequest() const;
  /// What is playing now.
  const Audio& audio() const;
  /// Runs steps like `step`, and returns what the speakers would get: left and right pairs at `Mixer::rate`.
  std::vector<float> listen(std::int64_t count);
  /// What the game has asked of its window.
  const WindowRequests& window() const;
  /// The text of each save, by slot.
  std::vector<std::pair<std::string, std::string>> saves() const;
  /// Changes a slot as another window would. From the next step, `Step::saveChanged` tells the game.
  void changeSave(std::string_view slot, std::string text);

  /// What `--hash` would give.
  std::uint64_t hash() const;
  /// What `--dump` would give.
  std::string dump() const;

  /// What `--screenshot` would give.
  ImageData picture();
  /// Compares the picture with a PNG file. If they differ, writes NAME.actual.png and NAME.diff.png beside it.
  /// With the environment variable GESSO_UPDATE_GOLDEN set to 1, it writes the file instead.
  Result<void> matchGolden(std::string_view path, const GoldenOptions& options = {});

  /// Starts afresh and plays a recording, to its end or for `steps` steps, failing at the first hash that differs.
  /// The test may then look at the game and play on. Of a recording from another release, only the input is played.
  Result<void> verifyReplay(std::string_view path, std::optional<std::int64_t> steps = {});
  /// The same without the hashes, for a recording made before a fix changed what the game does.
  Result<void> playReplay(std::string_view path, std::optional<std::int64_t> steps = {});

 protected:
  /// Makes the game and starts it.
  HarnessBase(detail::GameFactory makeGame, const RunOptions& options, const HarnessOptions& harnessOptions);
  HarnessBase(const HarnessBase& other);
  HarnessBase(HarnessBase&& other) noexcept;
  HarnessBase& operator=(const HarnessBase& other);
  HarnessBase& operator=(HarnessBase&& other) noexcept;
  ~HarnessBase();

  /// The game, without its type.
  detail::AnyGame& anyGame() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Runs a game inside a test, in any framework, with no window. It needs only gesso::engine.
/// A copy is a snapshot that plays on by itself; the game must be copyable for that.
template <typename Game>
class Harness : public HarnessBase {
 public:
  /// Give it the options that `main` gives to `run`.
  explicit Harness(const RunOptions& options = {}, const HarnessOptions& harnessOptions = {})
      : HarnessBase(detail::GameModel<Game>::factory(), options, harnessOptions) {}

  /// The reference lasts until the harness is assigned to or plays a replay.
  Game& game() { return static_cast<detail::GameModel<Game>&>(anyGame()).game; }
  const Game& game() const { return static_cast<const detail::GameModel<Game>&>(anyGame()).game; }

  /// Steps until `done(game)` holds. False if the game quit or `maxSteps` passed first.
  template <typename Predicate>
  [[nodiscard]] bool stepUntil(Predicate done, std::int64_t maxSteps = 3600) {
    for (; !done(std::as_const(game())); --maxSteps) {
      if (maxSteps <= 0 || hasQuit()) return false;
      step();
    }
    return true;
  }
};

}  // namespace gesso
