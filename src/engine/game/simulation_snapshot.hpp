#pragma once

#include "engine/game/simulation.hpp"
#include "sim/core/bytes.hpp"

namespace gesso::detail {

/// A run between two steps, as bytes for another machine or another build.
struct SimulationSnapshot {
  /// Fails if the game holds something that only this process has.
  static Result<Bytes> take(const Simulation& simulation);
  /// `started` is the same match before its first step. Any bytes are safe: they can name no file outside the assets.
  static Result<Simulation> restore(ByteSpan bytes, const Simulation& started);
  /// The same two for another build on this machine: the game's members go by name, as in a save.
  static Result<Bytes> takeByName(const Simulation& simulation);
  static Result<Simulation> restoreByName(ByteSpan bytes, const Simulation& started);
  /// A copy whose game has been through both.
  static Result<Simulation> withGameHandedOver(const Simulation& simulation, const Simulation& started);

 private:
  struct Saved;
  static Saved save(const Simulation::Surroundings& now);
  /// False if it holds an impossible value.
  static bool restore(Saved saved, Simulation::Surroundings& now);
};

}  // namespace gesso::detail
