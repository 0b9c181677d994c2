#pragma once

#include <gesso/sim/state/fields.hpp>

namespace gesso {

/// A place in a grid of tiles or of sprites, from its top-left corner.
struct GridCell {
  int column = 0;
  int row = 0;
  GESSO_FIELDS(column, row)

  friend constexpr bool operator==(GridCell, GridCell) = default;
};

}  // namespace gesso
