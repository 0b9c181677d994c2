#pragma once

#include <string>

namespace gesso {

/// `gesso dev` gives a game the folder of its run in this variable of its environment.
inline constexpr const char* devRunVariable = "GESSO_DEV_RUN";
/// And in this one, unless it is to use the player's, a folder for its saves.
inline constexpr const char* devSavesVariable = "GESSO_DEV_SAVES";

/// Empty if there is none.
std::string devSaveFolder();

}  // namespace gesso
