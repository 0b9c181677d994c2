#pragma once

#include "screens.hpp"

#include <gesso/runner/options.hpp>

namespace platformer {

struct Game {
  Shared shared{};
  Screens screens{};
  GESSO_FIELDS(shared, screens)

  void start(Step& step);
  void update(Step& step);
  void draw(Canvas& canvas, const Frame& frame) const;
  int entityCount() const;
};

RunOptions runOptions();

}  // namespace platformer
