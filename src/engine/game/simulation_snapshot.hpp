#pragma once

#include "engine/game/simulation.hpp"
#include "sim/core/bytes.hpp"

namespace gesso::detail {

/// A match between two steps, as bytes for another machine.
struct SimulationSnapshot {
  /// Fails if the game holds something that only this process has.
  static Result<Bytes> take(const Simulation& simulation);
  /// `started` is the same match before its first step. Any bytes are safe: they can name no file outside the assets.
  static Result<Simulation> restore(ByteSpan bytes, const Simulation& started);
  /// A copy whose game has been through both.
  static Result<Simulation> withGameHandedOver(const Simulation& simulation, const Simulation& started);
};

}  // namespace gesso::detail
