#pragma once

#include "show.hpp"

namespace survivors {

enum class Screen { Loading, Title, Lobby, Muster, Playing, Paused, Ending };

/// The best night so far.
struct Record {
  double time = 0;
  int dawns = 0;
};

/// What a seat has chosen before the night, and its cards during it.
struct Place {
  int character = 0;
  bool taken = false;
  bool ready = false;
  double lean = 0;  ///< Left or right, in the step before.
  Menu cards{};
};

/// As in "9:05".
std::string clockText(double seconds);

struct Game {
  static constexpr MultiplayerOptions multiplayer{.maxPlayers = seatCount};

  Assets assets{};
  Font font = loadLetters();
  Graveyard yard{};
  Settings settings{};
  Record record{};
  Screen screen = Screen::Loading;
  double screenTime = 0;
  bool online = false;
  bool wasFullScreen = false;
  std::optional<double> savedTime{};                            ///< Of the night in the save, if there is one.
  bool resuming = false;                                        ///< Whether this night is that one.
  std::array<std::optional<int>, seatCount> savedCharacters{};  ///< Who each seat was in that night.
  std::string notice{};
  Night night{};
  Show show{};
  std::array<Place, seatCount> places{};
  Menu menu{};
  std::optional<Menu> settingsMenu{};  ///< Over the title or the pause, while it is open.
  int settingsTab = 0;
  int settingsSeat = 0;
  OnlineLobby lobby{{.menu = {.area = Rect{0, 110, 640, 230}, .width = 340, .rowHeight = 22, .gap = 3}}};

  static RunOptions options();
  static Font loadLetters();
  void start(Step& step);
  void update(Step& step);
  void draw(Canvas& canvas, const Frame& frame) const;
  int entityCount() const { return static_cast<int>(night.enemies.size()); }

  /// Whether the picture is the title's, and not a night that is being played.
  bool atVigil() const { return screen < Screen::Playing; }
  void open(Screen next, Step& step);
  void finishLoading(Step& step);
  void beginNight(Step& step);
  void saveNight(Step& step);
  void endNight(Step& step);
  void applySettings(Step& step) const;
  void updateTitle(Step& step);
  void updateMuster(Step& step);
  void updatePlay(Step& step);
  void updateSeats(Step& step);
  void updateCards(Step& step);
  void updatePause(Step& step);
  void updateEnding(Step& step);
  void openSettings();
  void updateSettings(Step& step);
  void updateMusic(Audio& audio) const;
};

}  // namespace survivors
