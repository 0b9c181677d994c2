#pragma once

// What is only seen and heard. None of it changes the night, and none is saved.

#include "night.hpp"

namespace survivors {

struct Settings {
  double volume = 0.8;
  double music = 0.8;
  double effects = 0.7;
  bool fullScreen = false;
  bool shake = true;
  bool damageNumbers = true;
  std::array<std::vector<Action>, seatCount> controls{usualControls(), usualControls(), usualControls(),
                                                      usualControls()};

  static std::vector<Action> usualControls();
};

struct Puff {
  Vec2 position{};
  double age = 0;
};

struct Show {
  std::array<Camera, seatCount> cameras{};
  Particles debris{};
  Particles sparks{};
  std::vector<Puff> puffs{};
  Popups numbers{90};
  std::string banner{};
  double bannerAge = 99;
  int gemStreak = 0;
  double sinceGem = 0;

  /// Gives each hero a part of the screen, if it is to be `split`, or else all of it.
  void arrange(const Night& night, const Graveyard& yard, bool split);
  /// Lets what is in the air move on, and the fires throw sparks.
  void drift(Step& step, const Night& night);
  void update(Step& step, const Night& night, const Settings& settings);
  void react(Step& step, const Happening& happening, const Settings& settings);
  void announce(std::string text);
};

/// What there is to draw with.
struct Art {
  const SpriteSheet& sheet;
  const TileMap& map;
  const Font& font;

  /// The frame of a looping tag after so many frames' time.
  int frame(std::string_view tag, double count = 0) const { return frame(sheet.findTag(tag), count); }
  static int frame(const SheetTag* tag, double count);
};

/// The graveyard and all in it, through each camera.
void drawNight(Canvas& canvas, const Frame& frame, const Art& art, const Graveyard& yard, const Night& night,
               const Show& show, std::span<const int> seats);

}  // namespace survivors
