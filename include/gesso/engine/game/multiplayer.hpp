#pragma once

#include <gesso/sim/input/input.hpp>

#include <string>
#include <utility>
#include <vector>

namespace gesso {

class MenuRows;
class Step;

/// No game has more players.
inline constexpr int maxPlayerSeats = 8;

/// A game with this member is for several players, on one couch or online.
///
///     static constexpr MultiplayerOptions multiplayer{.maxPlayers = 4};
struct MultiplayerOptions {
  int maxPlayers = 2;  ///< From 1 to 8.
  /// Online, a player's input takes effect this many steps late, so that less has to be taken back. From 0 to 30.
  int inputDelay = 2;
  /// Online, the game waits rather than guess more steps than this. From 1 to 60.
  int maxRollback = 15;
};

/// A match to open at `relay`, or else to join by its `code`.
struct MatchRequest {
  std::string relay{};  ///< HOST or HOST:PORT.
  int players = 2;      ///< How many it waits for. More may come later.
  /// Values for the game's own flags, by name, such as the arena that the host has chosen.
  std::vector<std::pair<std::string, std::string>> flags{};
  std::string code{};  ///< One that names no relay is at `relay`.
  bool watch = false;  ///< Whether to join as a spectator.
};

/// A shaking of pads that a game has asked for.
struct RumbleRequest {
  int player = -1;  ///< -1 for every pad.
  double strength = 0;
  double seconds = 0;

  friend bool operator==(const RumbleRequest&, const RumbleRequest&) = default;
};

/// One player's place in a game for several. It is `Step`'s: keep its `index`, not the seat.
///
///     for (PlayerSeat& player : step.players()) {
///       if (player.justJoined()) heroes[player.index()] = {};
///       heroes[player.index()].position += player.input().movement() * 200 * step.dt();
///     }
class PlayerSeat {
 public:
  /// From 0.
  int index() const { return index_; }
  /// Whether somebody has it.
  bool joined() const { return joined_; }
  /// True in the first update after they joined; also for those who were there in `start`.
  bool justJoined() const { return justJoined_; }
  /// True in the first update after they left.
  bool justLeft() const { return justLeft_; }
  /// False while their pad is unplugged or their network is down. They keep the seat.
  bool connected() const { return joined_ && !dropped_; }

  /// What this player alone is doing, with their pad as `pad(0)`. An empty seat reads as released.
  const Input& input() const { return input_; }
  /// Replaces the keys of one of the game's actions, for this player alone.
  void bind(std::string_view action, std::vector<Key> keys);
  /// As `Step::rumble`, for this player's pad.
  void rumble(double strength, double seconds = 0.2);
  /// Frees the seat. Online, this player's machine leaves the match.
  void leave();

 private:
  friend class detail::Party;
  friend class MenuRows;
  friend class Step;

  Input input_;
  RumbleRequest rumble_;  // Of this step, if it has a player.
  int index_ = 0;
  int pad_ = -1;
  unsigned halves_ = 0;  // Of the keyboard.
  bool joined_ = false;
  bool announced_ = false;  // Whether the latest update began with the seat taken.
  bool justJoined_ = false;
  bool justLeft_ = false;
  bool dropped_ = false;
  bool waiting_ = false;  // For joining to be allowed.
  bool typing_ = false;   // In a menu, and so in need of the whole keyboard.
  bool sentAway_ = false;
};

}  // namespace gesso
