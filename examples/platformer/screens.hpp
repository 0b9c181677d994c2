#pragma once

#include "level_view.hpp"
#include "options_page.hpp"

#include <gesso/engine/assets/assets.hpp>
#include <gesso/sim/scenes/scenes.hpp>

namespace platformer {

inline constexpr std::string_view levelNames[] = {"meadow", "ridge", "peaks"};
inline constexpr int levelCount = std::size(levelNames);
inline constexpr Transition iris{.duration = 0.8, .style = TransitionStyle::Iris, .color = {24, 20, 38}};

/// What every screen uses.
struct Shared {
  Assets assets{};
  Profile profile{};

  const SpriteSheet& sheet() const { return *assets.find<SpriteSheet>("sprites"); }
  const TileMap& map(int level) const { return *assets.find<TileMap>(levelNames[level]); }
};

struct Title;
struct Play;
struct Pause;
struct Ending;
using Screens = Scenes<Title, Play, Pause, Ending>;

struct Title {
  Menu menu{{.area = Rect{0, 384, 1152, 164}, .width = 300}};
  std::optional<OptionsPage> options{};

  void update(Step& step, Shared& shared, Screens& screens);
  void draw(Canvas& canvas, const Frame& frame, const Shared& shared) const;
};

struct Play {
  int number = 0;  ///< Of the level, from 0.
  int scoreBefore = 0;
  Level level{};
  LevelView view{};
  double sinceEnd = 0;

  /// Changes to a level, or stays where it is if the level's map cannot be played.
  static void begin(int number, int scoreBefore, const Shared& shared, Screens& screens);
  void update(Step& step, Shared& shared, Screens& screens);
  void draw(Canvas& canvas, const Frame& frame, const Shared& shared) const;

  int score() const { return scoreBefore + level.score; }
};

struct Pause {
  Menu menu{{.area = Rect{0, 260, 1152, 220}, .width = 320}};
  std::optional<OptionsPage> options{};

  void update(Step& step, Shared& shared, Screens& screens);
  void draw(Canvas& canvas, const Frame& frame, const Shared& shared) const;
};

/// Game over, or the end of the last level.
struct Ending {
  bool won = false;
  int score = 0;
  bool isBest = false;
  Menu menu{{.area = Rect{0, 340, 1152, 164}, .width = 400}};

  void update(Step& step, Shared& shared, Screens& screens);
  void draw(Canvas& canvas, const Frame& frame, const Shared& shared) const;
};

}  // namespace platformer
