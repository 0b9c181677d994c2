#pragma once

// What the player sees of the events of a match: flashes, sparks, numbers, shaking and announcements.

#include "match.hpp"

#include <gesso/sim/anim/interpolate.hpp>
#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/particles/particles.hpp>

#include <string>

namespace pinball {

inline constexpr Color cyan{54, 226, 255};
inline constexpr Color pink{255, 70, 170};
inline constexpr Color gold{255, 200, 70};
inline constexpr Color green{90, 255, 160};
inline constexpr Color violet{160, 110, 255};
inline constexpr Color white{255, 255, 255};
inline constexpr std::array<Color, 3> bumperColors{cyan, pink, gold};

/// With commas between the thousands.
std::string formatScore(std::int64_t score);

struct Popup {
  Vec2 at{};
  std::int64_t points = 0;
  double age = 0;
};

struct Announcement {
  std::string text{};
  double age = 0;
};

struct Show {
  static constexpr double popupLife = 1;

  Particles sparks;
  Camera camera{{.size = canvasSize}};
  std::vector<Popup> popups;
  std::vector<Announcement> announcements;  ///< The first is showing, and the rest wait.
  // Each of these is set to 1 and dies away.
  std::array<double, 3> bumperFlash{};
  std::array<double, 2> slingFlash{};
  double fanfare = 0;

  void update(double dt, const Match& match, Random& random);
  void announce(std::string text) { announcements.push_back({std::move(text)}); }

 private:
  void react(const Event& event, Random& random);
};

}  // namespace pinball
