#pragma once

// The flags that only an export has. A browser has none of them.

#include "engine/host/arguments.hpp"
#include "engine/runner/command_line.hpp"

namespace gesso {

void declareFilmFlags(std::vector<FlagRule>& rules, const RunOptions& options, CommandLine& line);
/// Refuses those that do not go with the format, and slows down a GIF.
Result<void> settleFilmFlags(CommandLine& line);

}  // namespace gesso
