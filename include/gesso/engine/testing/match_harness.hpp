#pragma once

#include <gesso/engine/online/match_status.hpp>
#include <gesso/engine/testing/harness.hpp>
#include <gesso/sim/rollback/network_conditions.hpp>

namespace gesso {

/// The part of `MatchHarness` that does not depend on the game's type. Peers count from 0, the host.
class MatchHarnessBase {
 public:
  MatchHarnessBase(const MatchHarnessBase&) = delete;
  MatchHarnessBase& operator=(const MatchHarnessBase&) = delete;

  /// Presses on that peer's machine, and keeps it down until `release`.
  void hold(Control control, int peer);
  /// Lets go of what `hold` pressed.
  void release(Control control, int peer);
  /// Any other input.
  void send(const InputEvent& event, int peer);
  /// Lets the time of `count` steps pass, with one frame on every peer for each.
  void step(std::int64_t count = 1);
  /// Plays until every peer is at one confirmed step, and ends the match. Fails if any peer has, or if two differ.
  Result<void> finish();

  /// One more machine begins to join, with saves of its own. Returns its number.
  int join(const std::vector<std::pair<std::string, std::string>>& saves = {});
  /// The same for a spectator.
  int watch();
  /// That peer's player leaves.
  void leave(int peer);
  /// That peer stops without a word, as in a crash.
  void kill(int peer);
  /// No packet reaches or leaves that peer for so long.
  void cut(int peer, double seconds);
  /// The relay answers nothing from now on.
  void stopRelay();

  /// How that peer is doing.
  MatchStatus status(int peer) const;
  /// Of its confirmed game.
  std::uint64_t hash(int peer) const;
  /// The sounds that its speakers have begun since the last call.
  std::vector<Playback> takeSounds(int peer);
  /// What its speakers are playing.
  const Audio& audio(int peer) const;
  /// The shakings of its pads since the last call.
  std::vector<RumbleRequest> takeRumbles(int peer);
  /// The text of each save on its machine, by slot.
  std::vector<std::pair<std::string, std::string>> saves(int peer) const;
  /// What its window shows, with the waiting room or any notice.
  ImageData picture(int peer);
  /// Writes its recording of the match so far, for `Harness::verifyReplay`.
  Result<void> writeRecording(int peer, std::string_view path);

 protected:
  /// Opens a room, and steps until the match has begun for all.
  MatchHarnessBase(detail::GameFactory makeGame, const RunOptions& options, const HarnessOptions& harnessOptions,
                   const NetworkConditions& network);
  ~MatchHarnessBase();

  /// The game that a peer shows, without its type.
  detail::AnyGame& anyGame(int peer) const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Plays a match inside a test: several peers and a relay, on a simulated network that repeats exactly.
///
///     MatchHarness<Pong> match(options, {.players = 2}, {.roundTrip = 0.1, .loss = 0.05});
///     match.hold("up", 1);
///     match.step(600);
///     EXPECT_TRUE(match.finish());
template <typename Game>
class MatchHarness : public MatchHarnessBase {
  static_assert(detail::HasPlayers<Game>, "gesso: a match needs a `static constexpr MultiplayerOptions multiplayer`");

 public:
  /// The flags and saves are the host's. Unless told, there are two players.
  explicit MatchHarness(const RunOptions& options = {}, const HarnessOptions& harnessOptions = {},
                        const NetworkConditions& network = {})
      : MatchHarnessBase(detail::GameModel<Game>::factory(), options, harnessOptions, network) {}

  /// What that peer shows, which may rest on guesses until `finish`. The reference lasts until the next `step`.
  const Game& game(int peer) const { return static_cast<const detail::GameModel<Game>&>(anyGame(peer)).game; }
};

}  // namespace gesso
