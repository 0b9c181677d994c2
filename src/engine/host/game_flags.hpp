#pragma once

#include "engine/host/arguments.hpp"
#include "engine/runner/command_line.hpp"

namespace gesso {

#ifdef __EMSCRIPTEN__
inline constexpr FlagSource gameFlagSource = FlagSource::Address;
#else
inline constexpr FlagSource gameFlagSource = FlagSource::CommandLine;
#endif

/// An error is wrong usage.
Result<CommandLine> parseCommandLine(int argc, const char* const* argv, const RunOptions& options, int maxPlayers = 0,
                                     FlagSource source = gameFlagSource);

}  // namespace gesso
