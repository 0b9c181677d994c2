#include "engine/tweaks/game_tweaks.hpp"
#include "engine/tweaks/known_tweaks.hpp"
#include "engine/tweaks/tweak_file.hpp"

namespace gesso::detail {

/// Called before `main`, by a source file that `gesso_add_game` writes. Only then is the parser linked into a page.
bool noteGameTweaks(const char* name, const unsigned char* bytes, unsigned long size) {
  static const std::string_view text(reinterpret_cast<const char*>(bytes), size);
  static const char* const fileName = name;
  builtInTweaks = [] { return parseTweaks(text, tweakFileName = fileName); };
  return true;
}

}  // namespace gesso::detail
