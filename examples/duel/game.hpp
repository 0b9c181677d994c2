#pragma once

#include "show.hpp"

namespace duel {

inline constexpr Circle startingRing{{room.width / 2, 220}, 120};
inline constexpr double countdownSeconds = 1.8;
inline constexpr double secondsToLeave = 1;

enum class Screen { Title, Lobby, WarmUp, Match };
enum class Phase { Countdown, Fighting, RoundOver, MatchOver };
/// Who flies a seat's fighter. A bot stands in for a player who is `Away`.
enum class Pilot { Nobody, Bot, Person, Away };

struct Contestant {
  Pilot pilot = Pilot::Nobody;
  int wins = 0;
  double leaving = 0;  ///< For how long they have held the key that leaves.
  Bot bot{};

  bool seated() const { return pilot == Pilot::Person || pilot == Pilot::Away; }
};

struct Game {
  static constexpr MultiplayerOptions multiplayer{.maxPlayers = seatCount};

  Screen screen = Screen::Title;
  Phase phase = Phase::Countdown;
  double phaseTime = 0;  ///< In the warm-up: for how long all have been in the ring.
  int round = 0;
  int winner = -1;        ///< Of the latest round; -1 for a draw.
  int leastFighters = 2;  ///< Bots make up the number.
  int winsNeeded = 5;
  bool online = false;
  std::array<Contestant, seatCount> contestants{};
  Fight fight{};
  Show show{};
  Menu menu{{.area = Rect{0, 290, view.width, 200}, .width = 420}};
  OnlineLobby lobby{};

  static RunOptions options();
  void start(Step& step);
  void update(Step& step);
  void draw(Canvas& canvas, const Frame& frame) const;

  /// Behind the menus, bots play a match of their own.
  bool inMenus() const { return screen == Screen::Title || screen == Screen::Lobby; }
  void open(Screen next, Step& step);
  void updateMenus(Step& step);
  void updateSeats(Step& step);
  void updateWarmUp(Step& step);
  void updateMatch(Step& step);
  void beginRound(int arena);
  void enterPhase(Phase next);
  std::array<Orders, seatCount> takeOrders(Step& step);
};

}  // namespace duel
