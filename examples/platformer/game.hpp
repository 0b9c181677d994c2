#pragma once

#include "screens.hpp"

#include <gesso/engine/game/options.hpp>

namespace platformer {

struct Game {
  Shared shared{};
  Screens screens{};

  void start(Step& step);
  void update(Step& step);
  void draw(Canvas& canvas, const Frame& frame) const;
  int entityCount() const;
};

RunOptions runOptions();

}  // namespace platformer
