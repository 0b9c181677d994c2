#pragma once

#include "engine/game/simulation.hpp"
#include "sim/rollback/peer.hpp"

namespace gesso::online {

/// It reads all of the game's assets.
rollback::GameIdentity identityOf(const RunSetup& setup, const Simulation& game);

/// Of the names and contents of the files at or below each part of `folder`, which is beside the program.
std::uint64_t hashAssets(const std::string& folder, std::string_view parts);

}  // namespace gesso::online
