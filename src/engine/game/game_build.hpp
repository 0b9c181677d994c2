#pragma once

namespace gesso::detail {

/// What `gesso_add_game` knows of this program. All is empty in one that was built without it.
struct GameBuild {
  const char* name = "";
  const char* sources = "";  ///< Differs between builds of different code.
  const char* assets = "";   ///< The folder beside the program.
  const char* parts = "";    ///< Those of that folder that the game uses, each ended by a newline; empty for all.
};

inline GameBuild gameBuild;

}  // namespace gesso::detail
