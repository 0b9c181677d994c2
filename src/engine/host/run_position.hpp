#pragma once

#include "engine/devtools/stretch.hpp"

#include <optional>

namespace gesso {

/// Where in its past a watched run is, and how it moves.
struct RunPosition {
  std::int64_t step = 0;
  bool paused = false;
  double speed = 1;
  std::optional<Stretch> marked{};
  bool looping = false;  ///< Whether that stretch plays again and again, in place of the player.

  friend bool operator==(const RunPosition&, const RunPosition&) = default;
};

}  // namespace gesso
