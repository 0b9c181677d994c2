#pragma once

#include <gesso/engine.hpp>

namespace slingshot {
using namespace gesso;

inline constexpr Rect field{0, 0, 960, 540};
inline constexpr double groundY = 480;
inline constexpr Vec2 fork{140, 370};
inline constexpr double stoneRadius = 13;
inline constexpr int levelCount = 3;

/// What a body is: its `tag`.
enum Material { Earth, Wood, Ice, Rock, Imp, Stone };

/// Something that broke in the latest step.
struct Wreck {
  Vec2 at{};
  int material = Wood;
};

/// One try at a level.
struct Round {
  World world{{.gravity = 700, .restitution = 0.25}};
  int stones = 3;
  double sinceShot = 0;
  std::vector<Wreck> wrecks{};
  double loudestKnock = 0;

  static Round ofLevel(int level);
  int imps() const;
  void shoot(Vec2 velocity);
  void update(double dt);
};

void drawBackdrop(Canvas& canvas, double time);
void drawRound(Canvas& canvas, const Round& round, const Frame& frame);
/// `pouch` is where the stone is held.
void drawSling(Canvas& canvas, Vec2 pouch, bool loaded);
void drawStone(Canvas& canvas, Vec2 at, double radius = stoneRadius);
Color colorOf(int material);

}  // namespace slingshot
