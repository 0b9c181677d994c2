#pragma once

#include "round.hpp"

namespace slingshot {

struct Game {
  int level = 0;
  Round round{};
  std::vector<Round> beforeShots{};
  Vec2 pull{-70, 36};  ///< From the fork to the pouch.
  std::optional<Vec2> grabbedAt{};
  double wonFor = 0;
  double flash = 0;  ///< Of a rewind.
  Particles debris{};

  static RunOptions options();
  void start(Step& step);
  void update(Step& step);
  void draw(Canvas& canvas, const Frame& frame) const;

  bool loaded() const { return round.stones > 0 && round.sinceShot > 0.7 && wonFor == 0; }
  void begin(int next);
  void aim(Step& step);
  void showWrecks(Step& step);
  void drawAim(Canvas& canvas) const;
};

}  // namespace slingshot
