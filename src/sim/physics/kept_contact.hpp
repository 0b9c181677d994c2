#pragma once

#include "sim/physics/scene.hpp"

namespace gesso {

/// `Sunk` parts came to overlap without pressing on each other.
enum class Grasp : std::uint8_t { Apart, Touching, Sunk };

/// What is known of a contact from one step to the next. A world's are in the order of `order`.
struct KeptContact {
  std::uint32_t a = 0;  ///< A body's slot.
  std::uint32_t b = 0;  ///< A slot, an edge or a cell.
  std::uint16_t partOfA = 0;
  std::uint16_t partOfB = 0;
  ThingKind kind = ThingKind::Body;
  Grasp grasp = Grasp::Apart;
  std::uint8_t ids[2] = {};
  float pressing[2] = {};
  float rubbing[2] = {};

  bool touching() const { return grasp != Grasp::Apart; }
  std::pair<std::uint64_t, std::uint64_t> order() const {
    return {std::uint64_t{a} << 32 | std::uint64_t{partOfA} << 16 | std::uint64_t{static_cast<std::uint8_t>(kind)} << 8,
            std::uint64_t{b} << 32 | std::uint64_t{partOfB} << 16};
  }

  void storeIn(detail::StoredContact& stored) const {
    stored.first = order().first | static_cast<std::uint8_t>(grasp);
    stored.second = order().second | std::uint64_t{ids[0]} << 8 | ids[1];
    for (const int k : {0, 1}) stored.forces[k] = pressing[k], stored.forces[2 + k] = rubbing[k];
  }
  void takeFrom(const detail::StoredContact& stored) {
    a = static_cast<std::uint32_t>(stored.first >> 32);
    b = static_cast<std::uint32_t>(stored.second >> 32);
    partOfA = static_cast<std::uint16_t>(stored.first >> 16);
    partOfB = static_cast<std::uint16_t>(stored.second >> 16);
    kind = static_cast<ThingKind>(static_cast<std::uint8_t>(stored.first >> 8));
    grasp = static_cast<Grasp>(static_cast<std::uint8_t>(stored.first));
    ids[0] = static_cast<std::uint8_t>(stored.second >> 8);
    ids[1] = static_cast<std::uint8_t>(stored.second);
    for (const int k : {0, 1}) pressing[k] = stored.forces[k], rubbing[k] = stored.forces[2 + k];
  }
};

}  // namespace gesso
