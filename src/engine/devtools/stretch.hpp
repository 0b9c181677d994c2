#pragma once

#include <cstdint>

namespace gesso {

/// The moments from one step to a later one.
struct Stretch {
  std::int64_t first = 0;
  std::int64_t last = 0;

  friend bool operator==(const Stretch&, const Stretch&) = default;
};

}  // namespace gesso
