#pragma once

#include <gesso/sim/state/fields.hpp>

#include <cstdint>

namespace gesso {

/// Names one object of a `Pool`, an `ObjectList` or a `World`. It works in copies of its container too, and never
/// comes to name another object. The default handle is false and names nothing.
template <typename T>
struct Handle {
  std::uint32_t index = 0;
  std::uint64_t generation = 0;
  GESSO_FIELDS(index, generation)

  constexpr explicit operator bool() const { return generation != 0; }
  friend constexpr bool operator==(Handle, Handle) = default;
};

}  // namespace gesso
