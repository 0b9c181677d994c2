#pragma once

#include "engine/host/platform.hpp"

#include <gesso/engine/game/game.hpp>

namespace gesso {

/// All of a game's `main`: does what the command line asks, reports any failure, and returns the exit status.
int runProgram(int argc, const char* const* argv, const RunOptions& options, detail::GameFactory makeGame,
               OpenPlatform openPlatform, OpenDevice openDevice);

}  // namespace gesso
