#pragma once

// Where a game's tweaks come from.

#include "engine/tweaks/tweak_values.hpp"

#include <gesso/sim/core/result.hpp>

namespace gesso {

/// Reads the copy of the tweak file that `gesso_add_game` built into this program. Null if there was no such file.
inline Result<TweakValues> (*builtInTweaks)() = nullptr;

/// Those of the game that `gesso_add_game` knows by `name`: from its file if that is on this machine, or else built in.
Result<TweakValues> loadGameTweaks(std::string_view name);
/// For the end of a run that had no panel to show a misspelt name.
void reportUnusedTweaks(const TweakValues& values);

/// NAME.tweaks in the project that the program was built from, or else beside the program. It may not exist.
/// Neither of these is for the web.
std::string tweakFileOf(std::string_view name);
/// Empty if there is no such file.
Result<std::string> readTweakFile(const std::string& path);

}  // namespace gesso
